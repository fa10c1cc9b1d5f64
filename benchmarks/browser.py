"""A real server and a real browser, for the browser tests and the browser benchmarks."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[1]
Point = tuple[float, float]


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path()) as browser,
    ):
        yield browser


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(port: int | None = None, **environment: str) -> Iterator[str]:
    """Serve the app from a process of its own, and give its address."""
    port = port or free_port()
    command = [sys.executable, "-m", "grace_dash", "serve", "--no-browser", f"--port={port}"]
    folder = TemporaryDirectory(ignore_cleanup_errors=True)
    environment = {"GRACE_DASH_DATA": folder.name} | environment
    process = psutil.Popen(command, cwd=ROOT, env=os.environ | environment, stdout=subprocess.DEVNULL)
    try:
        while not _listening(port):
            if process.poll() is not None:
                raise RuntimeError("The server stopped as it started.")
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}"
    finally:
        with suppress(psutil.NoSuchProcess):
            for member in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
        process.wait()
        folder.cleanup()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def visit(page: Page, address: str) -> Page:
    """Load a page of the app, and wait until the problem is in it."""
    page.goto(address)
    page.wait_for_function("window.grace?.problem?.get()")
    return page


def problem_on(page: Page) -> dict[str, Any]:
    """The document that Explore holds."""
    return json.loads(page.evaluate("JSON.stringify(grace.problem.get())"))


def load_problem(page: Page, document: dict[str, Any]) -> None:
    """Put a document into Explore, as another page would."""
    page.evaluate("text => grace.problem.replace(JSON.parse(text))", json.dumps(document))


def node_point(page: Page, name: str, editor: str = "explore") -> Point:
    """Where a node is on the screen, once it is drawn."""
    return _point(
        page, editor, "cy.nodes().filter(node => node.data('name') === what)[0]?.renderedPosition()", name
    )


def edge_point(
    page: Page, source: str, target: str, kind: str = "directed", editor: str = "explore"
) -> Point:
    """The middle of an edge on the screen, once it is drawn."""
    found = "cy.edges().filter(edge => String(edge.data('pair')) === String(what))[0]?.renderedMidpoint()"
    return _point(page, editor, found, [kind, source, target])


def _point(page: Page, editor: str, found: str, what: object) -> Point:
    script = f"""([editor, what]) => {{
        const cy = grace.editor(editor)?.canvas.cy, point = cy && {found};
        const box = cy?.container().getBoundingClientRect();
        return point && [box.x + point.x, box.y + point.y];
    }}"""
    return tuple(page.wait_for_function(script, arg=[editor, what]).json_value())


def drag(page: Page, *points: Point) -> None:
    """Press at the first point, move through the others, and let go."""
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=3)
    page.mouse.up()
