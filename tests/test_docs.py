"""Every example in the manual runs, in order, in an empty folder.

A `python` block runs in its page's namespace; a line of an `sh` block that starts with `grace-dash` must exit
0; a block with a `title` is first saved under that name. `console` blocks start servers or need a cluster.
"""

import re
import shlex
from pathlib import Path

import pytest

from grace_dash.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def has_examples(page):
    return any(language in ("python", "sh") for language, _, _ in blocks(page))


@pytest.mark.parametrize("page", [*filter(has_examples, PAGES)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch, request):
    if page.name == "tutorial.md":
        for scan in (request.getfixturevalue("data") / "mtl").glob("S*_L.txt"):
            (tmp_path / scan.name).write_bytes(scan.read_bytes())
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for language, title, body in blocks(page):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(compile(body, page.name, "exec"), namespace)
        elif language == "sh":
            for line in body.replace("\\\n", " ").splitlines():
                if line.startswith("grace-dash"):
                    assert main(expanded(line)) == 0, line


def expanded(line):
    words = shlex.split(line, comments=True)[1:]
    return [
        name for word in words for name in (sorted(map(str, Path().glob(word))) if "*" in word else [word])
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
