"""The solve panel, and each fault that it must survive."""

import errno
import os
import threading
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from benchmarks import cluster
from benchmarks.browser import load_problem, problem_on, visit
from benchmarks.cluster import long_problem, short_problem
from grace_dash.runs import Config
from grace_dash.ui import session
from grace_dash.ui.server import build


@pytest.fixture(scope="module")
def one_core(browser):
    with cluster.server("--workers=1") as served:
        yield served


@pytest.fixture
def page(new_browser, one_core):
    return solved(visit(new_browser(), one_core[0]))


def state(page, name):
    expect(page.locator("#solve-status")).to_have_attribute("data-state", name)
    return page


def solved(page):
    return state(page, "done")


def run_on(page):
    return page.evaluate("grace.get('run')")


def solve_at_length(page):
    """Start a long solve with the mouse, and wait until its first graphs are on screen."""
    load_problem(page, long_problem().to_dict())
    page.click("#solve-options")
    page.get_by_label("Exact fits only").check()
    page.get_by_label("Most graphs to list").fill("1000000")
    page.get_by_label("Time limit").fill("")
    page.keyboard.press("Escape")
    page.click("#solve")
    page.wait_for_function("grace.get('run').live")
    return run_on(page)["id"]


def stop(page):
    page.click("#stop")
    state(page, "stopped")
    expect(page.locator("#solve-detail")).to_have_text("What was found is kept.")


def earlier_runs(page):
    page.click("#solve-history")
    return page.locator("#solve-runs [data-run]")


def test_a_long_run_shows_its_progress_survives_a_second_click_and_a_reload_and_stops(page):
    run = solve_at_length(page)
    expect(page.locator("#solve-detail")).to_contain_text(" graphs · best cost 0")
    page.dblclick("#solve")
    state(page, "running")
    page.reload()
    state(page, "running")
    stop(page)
    expect(page.locator("#stop")).to_be_hidden()
    assert run_on(page)["id"] == run and not run_on(page)["live"]
    expect(page.locator(".explore-right")).to_contain_text("At least")
    expect(earlier_runs(page)).to_contain_text(["stopped", "3 graphs fit"])
    expect(page.locator("#solve-runs [data-run]")).to_have_count(2)


def test_a_second_browser_waits_in_the_queue_and_cannot_touch_the_first(page, new_browser, one_core):
    run = solve_at_length(page)
    other = state(visit(new_browser(), one_core[0]), "queued")
    expect(other.locator("#solve-detail")).to_have_text("Number 1 in the queue")
    expect(earlier_runs(other)).to_have_count(1)
    other.evaluate("id => grace.set('run', {data: {id, revision: 1}})", run)
    state(other, "idle")
    other.evaluate("grace.solve.stop()")
    expect(other.locator("#solve-title")).to_be_empty()
    expect(other.locator(".explore-right")).not_to_contain_text("At least")
    state(page, "running")
    stop(page)


def test_a_killed_solver_is_reported_and_its_graphs_stay(page, one_core):
    run = solve_at_length(page)
    for solver in psutil.Process(one_core[1].pid).children(recursive=True):
        solver.kill()
    state(page, "failed")
    expect(page.locator(".message-warning")).to_contain_text(
        "was killed, perhaps for lack of memory. What was"
    )
    assert run_on(page)["id"] == run
    load_problem(page, short_problem(1).to_dict())
    page.keyboard.press("Control+Enter")
    solved(page)


def test_an_earlier_run_comes_back_with_its_problem_and_its_marks(page):
    first, run = problem_on(page), run_on(page)["id"]
    marks = [{"edges": [first["nodes"][:2]], "verdict": "starred", "note": "<b>mine</b>"}]
    with page.expect_response(lambda response: "solve-notes" in (response.request.post_data or "")):
        page.evaluate("marks => grace.problem.edit(() => ({marks}))", marks)
    load_problem(page, short_problem(1).to_dict())
    page.click("#solve")
    solved(page)
    expect(earlier_runs(page)).to_have_count(2)
    page.locator("#solve-runs [data-run]").last.click()
    page.wait_for_function("id => grace.get('run').id === id && grace.problem.get().marks", arg=run)
    assert problem_on(page)["marks"] == marks and problem_on(page)["directed"] == first["directed"]


def test_a_page_behind_a_token_and_a_prefix_outlasts_a_restart(new_browser, console_errors, tmp_path):
    options = ["--prefix=/lab/grace", "--proxy-host=lab.example", f"--data={tmp_path}"]
    with cluster.server(*options, GRACE_DASH_TOKEN="sesame") as (address, _):
        page = new_browser()
        page.goto(address.partition("?")[0])
        page.get_by_label("Access token").fill("sesame")
        page.keyboard.press("Enter")
        assert "403" in console_errors.pop()
        run = solve_at_length(solved(page))
        assert page.url == address.partition("?")[0] and console_errors == []
    state(page, "lost")
    with cluster.server(*options, f"--port={urlsplit(address).port}", GRACE_DASH_TOKEN="sesame"):
        state(page, "interrupted")
        expect(page.locator(".message-warning")).to_contain_text(
            "shut down during this solve. What was found"
        )
        page.reload()
        expect(page.locator(".explore-right")).to_contain_text("At least")
        assert run_on(page)["id"] == run and problem_on(page)["title"] == long_problem().title
        page.close()
    console_errors[:] = [
        error for error in console_errors if "net::ERR_" not in error and "not respond" not in error
    ]


def test_with_a_full_disk_the_answer_is_shown_with_a_warning(new_browser, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    app = build(Config(folder=tmp_path))
    server = make_server("127.0.0.1", 0, app.server, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with closing(session.runs(app.server)), closing(new_browser()) as page:
        solved(visit(page, f"http://127.0.0.1:{server.port}"))
        expect(page.locator(".message-warning")).to_contain_text("No space left on device")
        expect(page.locator(".explore-right")).to_contain_text("3 graphs fit")
    server.shutdown()
