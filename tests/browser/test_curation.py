import json
import re

from playwright.sync_api import expect

from benchmarks.browser import drag, node_point, problem_on
from benchmarks.browsing import click_edge
from grace_dash import Graph, Problem, curation, solve
from grace_dash.examples import example

NAMES = ["<b>x</b>", "=1+1", "a_b & c", "Précunéus", "__proto__"]


def show(page, tab):
    page.get_by_role("tab", name=tab).click()


def solved(page, problem):
    """Put a problem on the page, wait for its answer, and give that answer as the API has it."""
    result = solve(problem)
    expect(page.locator("#solve-status")).to_have_attribute("data-state", "done")
    page.evaluate("problem => grace.files.adopt({problem, solve: true})", problem.to_dict())
    expect_headline(page, result.headline())
    return result


def expect_headline(page, text):
    expect(page.locator("#results-headline")).to_contain_text(text)


def click_cell(page, row, column, size):
    area = page.locator("#consensus-map .nsewdrag")
    box = area.bounding_box()
    area.click(position={"x": box["width"] * (column + 0.5) / size, "y": box["height"] * (row + 0.5) / size})


def test_questions_narrow_hundreds_to_one_graph_that_is_found_again_in_a_new_browser(
    page, open_page, tmp_path
):
    result = solved(page, example("narrowing"))
    assert len(result.members) == 300
    show(page, "Questions")
    expect(page.locator("#questions-choices")).to_contain_text("300 graphs = 4 × 75")
    while asked := curation.questions(result):
        best, card = asked[0], page.locator(".curation-question").first
        expect(card).to_contain_text(f"Yes{best.yes}No{best.no}")
        expect(card).to_contain_text(f"Does {best.source} drive")
        word, side = ("Yes", "present") if best.yes <= best.no else ("No", "absent")
        card.get_by_role("button", name=word).click()
        known = curation.with_known(result.problem, **{side: [(best.source, best.target)]})
        result = curation.narrow(result, known)
        expect_headline(page, result.headline())
    expect(page.locator("#questions-list")).to_contain_text("One graph is left")
    assert solve(result.problem).to_dict()["members"] == result.to_dict()["members"]

    show(page, "Members")
    page.click("#member-starred")
    page.fill("#member-note", "<i>Fits</i> the anatomy")
    page.click("#save")
    with page.expect_download() as download:
        page.click("[data-files=saveResult]")
    download.value.save_as(saved := tmp_path / "decided.json")
    assert json.loads(saved.read_text("utf-8"))["members"] == result.to_dict()["members"]

    other = open_page()
    with other.expect_file_chooser() as chooser:
        other.click("#open")
    chooser.value.set_files(saved)
    expect_headline(other, result.headline())
    expect(other.locator("#member-starred")).to_have_attribute("aria-pressed", "true")
    expect(other.locator("#member-note")).to_have_value("<i>Fits</i> the anatomy")
    reopened = Problem.from_dict(problem_on(other))
    assert reopened.fingerprint == result.problem.fingerprint
    mark = curation.mark_of(reopened, result.members[0].edges)
    assert (mark.verdict, mark.note) == ("starred", "<i>Fits</i> the anatomy")


def test_every_tab_works_and_keeps_names_as_text(page):
    first = example("first").graph
    result = solved(page, Problem(Graph(NAMES[::-1], first.directed, first.bidirected)))
    pane = page.locator(".explore-right")

    def no_markup():
        assert pane.locator("b, tspan").filter(has_text=re.compile("^x$")).count() == 0

    show(page, "Consensus")
    expect(page.locator("#consensus-scope")).to_contain_text("whole class (3 graphs), not probabilities")
    expect(page.locator("#consensus-map .ytick")).to_have_text(NAMES[::-1])
    click_edge(page, "consensus-graph", "=1+1", "<b>x</b>")
    expect(page.locator("#consensus-edge")).to_contain_text("=1+1 → <b>x</b> is in 3 of 3 graphs")
    click_cell(page, 4, 4, size=5)
    expect(page.locator("#consensus-edge")).to_contain_text("<b>x</b> → <b>x</b> is in 2 of 3 graphs (67%)")
    no_markup()
    page.locator("#consensus-edge").get_by_role("button", name="Rule out").click()
    expect_headline(page, "1 graph fits exactly")
    page.get_by_role("button", name="Reopen").click()
    expect_headline(page, result.headline())

    show(page, "Questions")
    expect(page.locator("#questions-list")).to_contain_text("Does <b>x</b> drive itself?")
    no_markup()
    page.locator("#questions-choices").get_by_role("button", name="=1+1 → =1+1", exact=True).click()
    expect_headline(page, "1 graph fits exactly")
    page.keyboard.press("Control+z")
    expect_headline(page, result.headline())

    show(page, "Compare")
    expect(page.locator("#compare-second-edges")).to_have_text("Only here: <b>x</b> → <b>x</b>")
    page.fill("#compare-second", "3")
    expect(page.locator("#compare-first-edges")).to_have_text("Only here: no edge")
    no_markup()

    show(page, "Near misses")
    page.fill("#near-tolerance", "1")
    page.keyboard.press("Enter")
    near = solve(result.problem, tolerance=1)
    expect_headline(page, near.headline())
    lost = curation.survival(near).overturned
    expect(page.locator("#near-lost li")).to_have_count(len(lost))
    expect(page.locator("#near-rates")).to_contain_text("least cost, proven")
    no_markup()

    show(page, "Hypothesis")
    page.click("#hypothesis-member")
    expect(page.locator("#hypothesis-verdict")).to_have_text("It fits exactly, at rate 2.")
    page.locator("#hypothesis-costs [data-rate='1']").click()
    expect(page.locator("#hypothesis-details")).to_contain_text("=1+1 ↔ <b>x</b>")
    no_markup()

    solved(page, example("periodic"))  # the tolerance was for the other graph
    assert page.evaluate("grace.get('solve-tolerance', 'value')") == 0


def test_a_hypothesis_needs_no_solve_and_outlasts_a_reload(page, tmp_path):
    problem = Problem(Graph.from_edges("ABC", ["AA", "BB"]), known_absent=frozenset({("C", "A")}))
    page.evaluate("problem => grace.files.adopt({problem})", problem.to_dict())
    verdict, details = page.locator("#hypothesis-verdict"), page.locator("#hypothesis-details")
    show(page, "Hypothesis")
    expect(verdict).to_contain_text("Draw the causal graph")
    drag(page, node_point(page, "A", editor="hypothesis"), node_point(page, "B", editor="hypothesis"))
    expect(details).to_contain_text("Measured, but not explained")
    drag(page, node_point(page, "B", editor="hypothesis"), node_point(page, "A", editor="hypothesis"))
    expect(verdict).to_contain_text("It fits exactly, at rates 2, 4")

    page.reload()
    show(page, "Hypothesis")
    expect(verdict).to_contain_text("It fits exactly, at rates 2, 4")

    def open_file(text):
        (path := tmp_path / "mine.txt").write_text(text)
        with page.expect_file_chooser() as chooser:
            page.click("[data-hypothesis=open]")
        chooser.value.set_files(path)

    open_file("A -> Z")
    expect(page.locator(".message-error")).to_contain_text("there is no node 'Z'")
    expect(verdict).to_contain_text("It fits exactly")
    open_file("C -> A")
    expect(details).to_contain_text("C → Aknown to be absent")

    page.evaluate("grace.problem.edit(grace.edits.removeNodes(['C']))")
    expect(details).to_contain_text("Set aside")
    page.evaluate("grace.problem.undo()")
    page.evaluate("grace.problem.edit(grace.edits.rename([['C', 'Q']]))")
    expect(details).to_contain_text("Q → Aknown to be absent")


def test_a_large_class_is_shown_around_its_open_edge(page):
    result = solved(page, example("modular"))
    (question,) = curation.questions(result)
    show(page, "Consensus")
    expect(page.locator("#consensus-scope")).to_contain_text("of 98 nodes are drawn")
    click_edge(page, "consensus-graph", question.source, question.target)
    expect(page.locator("#consensus-edge")).to_contain_text("is in 1 of 2 graphs")
    page.check("#consensus-whole")
    expect(page.locator("#consensus-graph [data-node]")).to_have_count(98)
