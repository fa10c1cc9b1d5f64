import os

import pytest
from playwright.sync_api import expect

from benchmarks.browser import chromium, chromium_path, serving, visit

PATIENCE = 30_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    """The address of the app, served through waitress."""
    with serving() as address:
        yield address


@pytest.fixture
def console_errors():
    """What the test's pages logged as errors. Any that the test leaves here fail it."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_browser(browser, console_errors):
    """Call it for a blank page with cookies and storage of its own. Keywords go to `new_context`."""
    contexts = []

    def start(**options):
        defaults = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | options)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.set_default_timeout(PATIENCE)
        context.on("console", lambda line: line.type == "error" and console_errors.append(line.text))
        context.on("weberror", lambda failure: console_errors.append(failure.error.stack))
        contexts.append(context)
        return context.new_page()

    yield start
    for context in contexts:
        context.close()


@pytest.fixture
def open_page(new_browser, server):
    """Call it with a path to open that page in a new browser."""
    return lambda path="/", **options: visit(new_browser(**options), server + path)


@pytest.fixture
def page(open_page):
    """Explore, as a first visitor finds it."""
    return open_page()
