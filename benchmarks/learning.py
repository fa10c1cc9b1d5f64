"""The Learn page in a real browser: from a key press or an edit to the frame that shows it."""

from statistics import median

from playwright.sync_api import Page

from benchmarks.browser import chromium, serving, visit
from benchmarks.table import Row, duration
from grace_dash import Problem, simulate
from grace_dash.figures import placed

_STEP_TARGET = 0.1
_ALL_RATES = "#learn-strip[aria-busy=false]"

# A message posted from an animation frame is delivered once that frame has been painted.
_TIMER = """() => {
    window.painted = (selector, since) => new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(() => {
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => resolve((performance.now() - since()) / 1000);
                port2.postMessage(null);
            });
        });
        const changes = { childList: true, subtree: true, attributeFilter: ["src"] };
        watcher.observe(document.querySelector(selector), changes);
    });
    addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
}"""


def _press(page: Page, key: str, changes: str) -> float:
    page.evaluate("selector => void (window.timing = painted(selector, () => pressed))", changes)
    page.keyboard.press(key)
    return page.evaluate("timing")


def _edit(page: Page, problem: Problem) -> list[float]:
    """The time until the rate on show is drawn, and until every rate is."""
    script = """problem => {
        const start = performance.now(), since = () => start;
        const times = ["#learn-measured", "#learn-strip > :last-child"].map((part) => painted(part, since));
        grace.model("lab-document").replace(problem);
        return Promise.all(times);
    }"""
    times = page.evaluate(script, problem.to_dict())
    page.wait_for_selector(_ALL_RATES)
    return times


def _placed(size: int, seed: int, degree: float) -> Problem:
    graph = simulate.random_component(size, seed, degree)
    return Problem(graph, positions=placed(graph, {}))


def run(seed: int, quick: bool) -> list[Row]:
    rows = []
    with serving() as address, chromium() as browser:
        page = visit(browser.new_page(viewport={"width": 1280, "height": 720}), f"{address}/learn")
        page.wait_for_selector(_ALL_RATES)
        page.evaluate(_TIMER)
        page.locator("#learn-mode").get_by_text("Lab").click()
        page.wait_for_selector("#learn-recurrence:has-text('Repeats')")
        page.wait_for_selector(_ALL_RATES)
        slider = page.get_by_role("slider", name="Rate")
        for size, degree in ((4, 1.4), (12, 1.4), (12, 3), (20, 2)):
            edits, steps = [], []
            for case in range(1 if quick else 5):
                slider.fill("0")
                edits.append(_edit(page, _placed(size, seed + case, degree)))
                slider.focus()
                steps += [
                    _press(page, key, "#learn-measured") for key in ["ArrowRight"] * 11 + ["ArrowLeft"] * 11
                ]
            graph = f"{size} nodes, {round(size * degree)} edges"
            target = (duration(_STEP_TARGET), max(steps) <= _STEP_TARGET) if size == 12 else ()
            first, every = (duration(median(times)) for times in zip(*edits, strict=True))
            rows += [
                Row(
                    f"Learn: a step of the slider, {graph}",
                    f"median {duration(median(steps))}, worst {duration(max(steps))}",
                    *target,
                ),
                Row(f"Learn: an edit, {graph}", f"{first}; all 12 rates in {every}"),
            ]
        _edit(page, _placed(12, seed, 1.4))
        for view, changes in (("Work back", "#learn-class"), ("See it in data", "#learn-inferred")):
            slider.fill("0")
            page.locator("#learn-view").get_by_text(view).click()
            page.wait_for_selector(f"{changes} img")
            slider.focus()
            steps = [_press(page, "ArrowRight", changes) for _ in range(3)]
            rows.append(
                Row(
                    f"Learn: “{view}” at the next rate, 12 nodes, rates 2–4",
                    f"median {duration(median(steps))}",
                )
            )
    return rows
