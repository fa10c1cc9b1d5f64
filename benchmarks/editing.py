"""How soon the page is usable, and how soon an edit shows, in a real browser."""

import json
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.browser import chromium, drag, node_point, serving, visit
from benchmarks.table import Row, duration
from grace_dash import Problem, Weights, simulate, undersample
from grace_dash.examples import example

_VIEWPORT = {"viewport": {"width": 1440, "height": 900}}
_EDITOR = "grace.editor('explore')"
_NODES = f"{_EDITOR}.canvas.cy.nodes('[name]').length"

# Gives the time of the first painted frame at which a condition holds.
_WHEN = """() => new Promise((resolve) => {
    const look = () => (%s) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
    requestAnimationFrame(look);
})"""


def _shown(page: Page, act: Callable[[], object], condition: str) -> float:
    """Seconds from the last input event of `act`, or else its start, to a frame that meets a condition."""
    page.evaluate(f"() => {{ window.since = performance.now(); window.shown = ({_WHEN % condition})(); }}")
    act()
    return page.evaluate("async () => await window.shown - window.since") / 1000


def _page(browser: Browser, address: str) -> Page:
    page = visit(browser.new_page(**_VIEWPORT), address)
    page.evaluate(
        """for (const type of ["mouseup", "keydown"])
            addEventListener(type, (event) => (window.since = event.timeStamp), true)"""
    )
    page.wait_for_selector("#solve-status[data-state=done]")
    return page


def _opening(browser: Browser, address: str) -> float:
    with browser.new_context(**_VIEWPORT) as context:
        page = context.new_page()
        page.goto(address, wait_until="commit")
        return (
            page.evaluate(_WHEN % f"window.grace?.editor?.('explore')?.structure.nodes.size && {_NODES}")
            / 1000
        )


def _load(page: Page, problem: Problem) -> float:
    page.evaluate("text => void (window.next = JSON.parse(text))", json.dumps(problem.to_dict()))
    size = len(problem.nodes)
    drawn = f"{_NODES} === {size} && {_EDITOR}.structure.nodes.size === {size}"
    return _shown(page, lambda: page.evaluate("grace.problem.replace(next)"), drawn)


def _typing(page: Page, label: str, text: str, condition: str) -> float:
    page.locator("#explore-editor").get_by_label(label, exact=True).fill(text)
    return _shown(page, partial(page.keyboard.press, "Enter"), condition)


def _drawing(page: Page, problem: Problem, rng: np.random.Generator, count: int) -> list[float]:
    page.locator("#explore-editor [data-with=directed]").click()
    free = problem.graph.pairs(~problem.graph.directed & ~np.eye(len(problem.nodes), dtype=bool))
    times = []
    for at in rng.choice(len(free), count, replace=False):
        edges = page.evaluate(f"{_EDITOR}.canvas.cy.edges().length")
        draw = partial(drag, page, *(node_point(page, name) for name in free[at]))
        times.append(_shown(page, draw, f"{_EDITOR}.canvas.cy.edges().length > {edges}"))
    return times


def _weighing(page: Page, count: int) -> list[float]:
    page.evaluate(f"{_EDITOR}.choose({{pairs: [['directed', ...grace.problem.get().directed[0]]]}})")
    weight = "grace.read.weight(grace.problem.get(), 'directed', grace.problem.get().directed[0])"
    return [
        _typing(page, "Reliability", str(value), f"{weight} === {value}") for value in range(2, 2 + count)
    ]


def _row(work: str, times: list[float], target: float | None = None) -> Row:
    typical = median(times)
    measured = duration(typical) + (f" (worst {duration(max(times))})" if len(times) > 1 else "")
    return Row(work, measured, duration(target), typical <= target) if target else Row(work, measured)


def run(seed: int, quick: bool) -> list[Row]:
    rng, count = np.random.default_rng(seed), 2 if quick else 9
    thirty = Problem(undersample(simulate.random_modular(3, 10, rng), 2))
    large = undersample(simulate.random_modular(40, 10, rng), 3)
    everywhere = {
        (source, target): round(rng.random(), 3) for source in large.nodes for target in large.nodes
    }
    with serving() as address, chromium() as browser:
        page = _page(browser, address)
        rows = [
            _row(
                "Open the page, with an empty cache",
                [_opening(browser, address) for _ in range(count // 2)],
                2,
            )
        ]
        _load(page, thirty)
        rows.append(_row("Draw an edge, 30 nodes", _drawing(page, thirty, rng, count), 0.1))
        rows.append(_row("Set a weight, 30 nodes", _weighing(page, count), 0.1))
        page.keyboard.press("Escape")
        rows.append(_row("Show the 98-node example", [_load(page, example("modular"))]))
        rows.append(_row("Lay out and show 400 nodes", [_load(page, Problem(large))]))
        rows.append(
            _row(
                "Find a node's neighbourhood, 400 nodes",
                [_typing(page, "Find a node", "X200", f"{_NODES} < 400")],
            )
        )
        _load(page, Problem(large, Weights(directed=everywhere)))
        rows.append(_row("Set a weight, 400 nodes with one on every pair", _weighing(page, count)))
        matrix = page.locator("#explore-editor").get_by_text("Matrix", exact=True)
        cells = "document.querySelector('#explore-grid .ag-cell')"
        rows.append(_row("Show that matrix for the first time", [_shown(page, matrix.click, cells)]))
    return rows
