"""One solve through the API, the command line and the page: small, of usual size, and ten times that."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Page

from benchmarks.browser import chromium, load_problem, serving, visit
from benchmarks.measure import timed
from benchmarks.table import Row, duration
from grace_dash import Problem, simulate, undersample, write
from grace_dash.examples import example

_WATCH = """() => void (window.drawn = new Promise((resolve) => {
    const results = document.getElementById("results"), before = results.dataset.run;
    let clicked;
    addEventListener("mouseup", (event) => (clicked = event.timeStamp), { capture: true, once: true });
    const shown = () =>
        results.dataset.run !== before && results.dataset.status !== "searching" && !results.ariaBusy;
    const look = () =>
        shown() ? setTimeout(() => resolve(performance.now() - clicked)) : requestAnimationFrame(look);
    look();
}))"""


def run(seed: int, quick: bool) -> list[Row]:
    rng, count = np.random.default_rng(seed), 2 if quick else 7

    def fresh(modules: int, size: int) -> list[Problem]:
        return [Problem(undersample(simulate.random_modular(modules, size, rng), 2)) for _ in range(count)]

    works = {
        "8 nodes": fresh(1, 8),
        "100 nodes": fresh(10, 10),
        "1,000 nodes": fresh(100, 10)[:3],
        "the fMRI graph, with its proofs": [example("fmri")] * min(count, 3),
    }
    api = {name: [timed(problem).seconds for problem in some] for name, some in works.items()}
    command = {name: [_command(problem) for problem in some] for name, some in works.items()}
    imports = median(_process("-c", "import numpy, networkx, clingo") for _ in range(count))
    with serving() as address, chromium() as browser:
        page = visit(browser.new_page(viewport={"width": 1440, "height": 900}), address)
        page.wait_for_selector("#members[data-state=shown]")
        clicks = {name: [_click(page, problem) for problem in some] for name, some in works.items()}
    ways = {"API": api, "command": command, "page": clicks}
    rows = [
        Row(
            f"Solve {name}",
            "; ".join(f"{way} {duration(median(times[name]))}" for way, times in ways.items()),
        )
        for name in works
    ]
    click, ratio = median(clicks["8 nodes"]), median(command["8 nodes"]) / imports
    return [
        *rows,
        Row("A small solve, from click to drawn result", duration(click), "500 ms", click <= 0.5),
        Row(
            "A small `grace-dash solve`, against importing numpy, networkx and clingo",
            f"{ratio:.2f}× ({duration(imports)} for the imports)",
            "3×",
            ratio <= 3,
        ),
    ]


def _process(*arguments: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - began


def _command(problem: Problem) -> float:
    with TemporaryDirectory() as folder:
        write(problem, path := Path(folder, "problem.json"))
        return _process("-m", "grace_dash", "solve", str(path))


def _click(page: Page, problem: Problem) -> float:
    load_problem(page, problem.to_dict())
    page.wait_for_function(f"grace.editor('explore').structure.nodes.size === {len(problem.nodes)}")
    page.wait_for_selector("#results:not([aria-busy])")
    page.evaluate(_WATCH)
    page.click("#solve")
    return page.evaluate("window.drawn") / 1000
