"""Installed outside the checkout, the package serves its page and solves. Dependencies are not fetched."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from benchmarks.cluster import short_problem, started
from benchmarks.load import Visitor
from grace_dash import Settings

ROOT = Path(__file__).parents[1]
SOURCES = ["grace_dash", "assets", "encodings", "pyproject.toml", "README.md", ".gitignore"]
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def call(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def wheel(source):
    call(sys.executable, *PIP, "wheel", *OFFLINE, ".", "--wheel-dir=dist", cwd=source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("there is no git on PATH")
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], ["commit", "--message=Sources"]):
        call("git", *author, *words, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_serves_the_page_and_solves(package, tmp_path):
    source, home = tmp_path / "source", tmp_path / "an environment"
    shutil.copytree(ROOT, source, ignore=lambda folder, names: _not_sources(Path(folder), names))
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python = shutil.which("python", path=paths["scripts"])
    # This brings in the libraries but not the checkout: .pth files in a folder that one names are not read.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    call(
        python, *PIP, "install", *OFFLINE, "--ignore-installed", "--no-compile", package(source), cwd=tmp_path
    )
    source.rename(tmp_path / "gone")

    where = call(python, "-c", "from grace_dash.resources import ASSETS; print(ASSETS)", cwd=tmp_path)
    assert Path(where.strip()).resolve().is_relative_to(home.resolve())
    command = shutil.which("grace-dash", path=paths["scripts"])
    (tmp_path / "h.txt").write_text("1 -> 3 -> 1; 2 -> 4 -> 2")
    assert len(json.loads(call(command, "solve", "h.txt", "--json", cwd=tmp_path))["members"]) == 3
    with started([command, "--port=0", "--no-browser"]) as process:
        visitor = Visitor(process.stdout.readline().split()[-1])
        assets = re.findall(r'"/(assets/[^"?]+)', visitor.get("").text)
        assert {"assets/style.css", "assets/solve.js"} <= set(assets) and all(map(visitor.get, assets))
        assert visitor.ask("example", "fmri")["nodes"]
        *_, report = visitor.solve(short_problem(1), Settings())
        assert report["state"] == "done" and report["run"]


def _not_sources(folder, names):
    return [name for name in names if name == "__pycache__" or (folder == ROOT and name not in SOURCES)]
