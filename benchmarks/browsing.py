"""Browsing a class in the page: the time from a key press to the next member on screen."""

import json
import statistics
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Page

from benchmarks.browser import chromium, serving, visit
from benchmarks.table import Row, duration
from grace_dash import Graph, Members, Problem, Result, Settings, simulate, solve, undersample, write

_TARGET = 0.15

_NEXT = """() => new Promise((resolve) => {
    const start = performance.now();
    const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    const watcher = new MutationObserver(() => (watcher.disconnect(), painted()));
    watcher.observe(document.getElementById("members"), { attributeFilter: ["data-row"] });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
})"""

_EXPOSED_POINT = """([view, edge]) => {
    for (const path of document.querySelectorAll(`#${view} [data-edge]`)) {
        if (JSON.stringify(JSON.parse(path.dataset.edge)) !== JSON.stringify(edge)) continue;
        for (const along of [0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9]) {
            const point = path.getPointAtLength(along * path.getTotalLength());
            const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(path.getScreenCTM());
            if (grace.drawings.at(Math.round(x), Math.round(y)) === path) return [x, y];
        }
    }
}"""


def click_edge(page: Page, view: str, source: str, target: str, bidirected: bool = False) -> None:
    """Click an edge of a drawing with the mouse, once it is there, where nothing covers it."""
    point = page.wait_for_function(_EXPOSED_POINT, arg=[view, [source, target, bidirected]]).json_value()
    page.mouse.click(*map(round, point))


def edges_in(page: Page, view: str, having: str = "") -> set[tuple[str, str, bool]]:
    """The edges that a drawing shows now, or those of them with a class."""
    paths = page.locator(f"#{view} [data-edge]{'.' * bool(having)}{having}")
    return {tuple(json.loads(edge)) for edge in paths.evaluate_all("all => all.map(one => one.dataset.edge)")}


def open_result(page: Page, result: Result) -> None:
    """Open a result's file in Explore, and wait until its first member is on screen."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "class.result.json"
        write(result, path)
        with page.expect_file_chooser() as chooser:
            page.click("#open")
        chooser.value.set_files(path)
        shown = "([headline]) => document.getElementById('results-headline').textContent === headline"
        page.wait_for_function(shown, arg=[result.headline()], timeout=120_000)
    page.wait_for_selector("#results:not([aria-busy])")


def _large_class(size: int, seed: int) -> Result:
    """`size` members of a class at 30 nodes: six unconnected parts, each with seven to choose from."""
    measured = (undersample(simulate.random_component(5, attempt, degree=1.8), 3) for attempt in count(seed))
    classes = (solve(Problem(graph, rates=(3, 3)), exact=True, limit=7).members for graph in measured)
    parts = islice((members for members in classes if len(members) == 7), 6)
    stack = np.zeros((size, 30, 30), bool)
    for start, part, rows in zip(range(0, 30, 5), parts, np.unravel_index(range(size), [7] * 6), strict=True):
        stack[:, start : start + 5, start : start + 5] = np.array([one.graph.directed for one in part])[rows]
    first = Graph((f"X{row + 1}" for row in range(30)), stack[0])
    members = Members.from_rows(first.nodes, ((np.flatnonzero(matrix), [3], 0) for matrix in stack))
    return Result(
        Problem(undersample(first, 3), rates=(3, 3)), "capped", True, members, settings=Settings(limit=size)
    )


def _times(page: Page, steps: int) -> Iterator[float]:
    for step in range(steps):
        if step % 9 == 0:  # nine steps stay within ten members, and include one new strip of thumbnails
            page.keyboard.press("Home")
        page.wait_for_selector("#results:not([aria-busy])")
        yield page.evaluate(_NEXT) / 1000


def run(seed: int, quick: bool) -> list[Row]:
    sizes = (10, 1_000) if quick else (10, 10_000, 100_000)
    whole, rows, medians = _large_class(sizes[-1], seed), [], []
    with serving() as address, chromium() as browser:
        page = visit(browser.new_page(viewport={"width": 1440, "height": 900}), address)
        page.wait_for_selector("#members[data-state=shown]")
        for size in sizes:
            open_result(page, replace(whole, members=whole.members.take(slice(size))))
            times = list(_times(page, 9 if quick else 36))
            medians.append(median := statistics.median(times))
            measured = f"median {duration(median)}, slowest {duration(max(times))}"
            rows.append(Row(f"next member of {size:,}, 30 nodes", measured, "150 ms", median <= _TARGET))
    ratio = medians[1] / medians[0]
    return [*rows, Row(f"{sizes[1]:,} members against 10", f"{ratio:.2f}×", "1.25×", ratio <= 1.25)]
