"""Work goes in and out of Explore, and is never lost."""

import json
from dataclasses import replace

import numpy as np
from playwright.sync_api import expect

from benchmarks.browser import drag, load_problem, node_point, problem_on, visit
from grace_dash import Graph, Problem, Weights, read
from grace_dash.examples import example


def current(page):
    return Problem.from_dict(problem_on(page))


def upload(page, button, name, text):
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def open_file(page, name, text):
    upload(page, page.locator("#open"), name, text)


def drop(page, texts):
    files = page.evaluate_handle(
        """texts => {
            const transfer = new DataTransfer();
            for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
            return transfer;
        }""",
        texts,
    )
    page.dispatch_event("#explore-canvas", "drop", {"dataTransfer": files})


def expect_title(page, title):
    expect(page.locator("#explore-editor .editor-title")).to_have_text(title)


def test_files_of_every_kind_open_and_a_bad_one_changes_nothing(page):
    open_file(page, "broken.txt", "A -> B\nB -> ;")
    expect(page.locator(".message-error")).to_contain_text("Line 2")
    assert current(page) == example("first")

    drop(page, {"dropped.txt": 'dag { A [pos="0,0"] B [pos="1,0"] A -> B B -- C }'})
    expect(page.locator(".message-warning")).to_contain_text("B -- C")
    assert node_point(page, "B")[0] - node_point(page, "A")[0] > 60

    chain, hidden = ",P,Q,R\nP,0,1,0\nQ,0,0,1\nR,0,0,0\n", ",P,Q,R\nP,0,0,1\nQ,0,0,0\nR,1,0,0\n"
    drop(page, {"hidden.csv": hidden, "chain.csv": chain})
    page.get_by_role("button", name="chain.csv").click()
    page.get_by_role("button", name="P drives Q").click()
    expect_title(page, "chain")
    assert current(page).graph == Graph.from_edges("PQR", ["PQ", "QR"], ["PR"])

    open_file(page, "matrix.csv", chain)
    page.get_by_role("button", name="Q drives P").click()
    second = page.get_by_role("button", name="Yes, in a second matrix")
    upload(page, second, "hidden.csv", hidden)
    expect_title(page, "matrix")
    graph = Graph.from_edges("PQR", ["QP", "RQ"], ["PR"])
    assert current(page).graph == graph

    open_file(page, "knowledge.txt", "/knowledge\nforbiddirect\nP Q\nrequiredirect\nR P\n")
    expect(page.locator(".chip")).to_have_text(["+ R → P×", "− P → Q×"])
    assert current(page).graph == graph

    node_point(page, "P")
    page.click("#save")
    with page.expect_download() as download:
        page.click("[data-files=saveProblem]")
    assert download.value.suggested_filename == "matrix.json"
    assert Problem.from_dict(json.loads(download.value.path().read_text("utf-8"))) == current(page)


def test_a_reload_keeps_each_tabs_own_work(page, server):
    start = node_point(page, "A")
    drag(page, start, (start[0], start[1] + 40))
    first = current(page)
    assert first != example("first")

    other = visit(page.context.new_page(), server)
    assert current(other) == first
    other.get_by_role("button", name="Every node drives itself").click()
    second = current(other)

    assert current(visit(page, server)) == first
    assert current(visit(other, server)) == second != first
    page.click("#examples")
    page.click("[data-files=recover]")
    page.locator(".dialog .choice").first.click()
    expect(page.locator(".chip")).to_have_count(1)


def test_a_problem_too_large_for_a_link_is_offered_as_a_file_and_outlasts_a_reload(page, server, tmp_path):
    names = [f"region {number}" for number in range(80)]
    numbers = iter(np.random.default_rng(0).random(len(names) ** 2).round(6).tolist())
    weights = Weights(directed={(source, target): next(numbers) for source in names for target in names})
    load_problem(page, Problem(Graph(names), weights).to_dict())
    node_point(page, names[-1])
    large = current(page)
    page.click("#copy-link")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the file").click()
    download.value.save_as(tmp_path / "large.json")
    assert read(tmp_path / "large.json") == large
    assert current(visit(page, server)) == large


def test_a_link_reopens_the_problem_in_a_new_browser(page, new_browser, server):
    shared = replace(example("periodic"), title="Précunéus <b>", known_absent=frozenset({("A", "B")}))
    load_problem(page, shared.to_dict())
    page.click("#copy-link")
    expect(page.locator(".message-success")).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")

    student = visit(new_browser(), link)
    assert current(student) == shared
    assert student.url == f"{server}/"
    student.locator(".header").get_by_label("Undo").click()
    assert current(student) == example("first")

    student.goto(link[:-12])
    expect(student.locator(".message-error")).to_contain_text("This link is damaged")
    assert current(student) == example("first")


def test_an_error_in_any_callback_is_shown_as_a_message(page):
    page.evaluate("grace.set('problem', {data: {nodes: ['A', 'A']}})")
    page.click("#copy-link")
    expect(page.locator(".message-error")).to_contain_text("'A' is listed more than once")


def test_pages_and_the_colour_scheme(open_page):
    page = open_page("/learn", color_scheme="dark")
    expect(page.locator("#page-explore")).to_be_hidden()
    assert page.evaluate("grace.get('theme')") == "dark"
    page.click("#colour-scheme")
    page.wait_for_function("grace.get('theme') === 'light'")
    expect(page.locator("#page-data > *")).to_have_count(0)

    page.evaluate("problem => grace.set('incoming', {data: {problem}})", example("periodic").to_dict())
    expect(page.locator("#nav-explore")).to_have_attribute("aria-current", "page")
    box = page.locator("#explore-canvas").bounding_box()
    page.wait_for_function("grace.editor('explore').canvas.cy.width() > 0")
    for name in "ABCDEF":
        x, y = node_point(page, name)
        assert 0 < x - box["x"] < box["width"]
        assert 0 < y - box["y"] < box["height"]
    expect(page.locator("#page-learn > *").first).to_be_attached()
