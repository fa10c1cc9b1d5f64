from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.browser import drag, node_point, problem_on
from benchmarks.browsing import click_edge, edges_in, open_result
from grace_dash import Graph, Problem, curation, parse, solve, undersample
from grace_dash.examples import example

CAUSAL, MEASURED = (
    ("member-causal", "member-causal-unrolled"),
    ("member-measured", "member-measured-unrolled"),
)


@pytest.fixture
def page(page):
    page.wait_for_selector("#solve-status[data-state=done]")
    page.wait_for_selector("#members[data-state=shown]")
    return page


def settled(page):
    page.wait_for_selector("#results:not([aria-busy])")


def drawn(graph):
    return {(*pair, False) for pair in graph.directed_edges} | {
        (*pair, True) for pair in graph.bidirected_edges
    }


def assert_shows(page, member, rate=None):
    settled(page)
    for view in CAUSAL:
        assert edges_in(page, view) == drawn(member.graph)
    for view in MEASURED:
        assert edges_in(page, view) == drawn(undersample(member.graph, rate or member.rates[0]))


def test_paging_marking_filtering_and_narrowing_a_class(page):
    result = solve(example("narrowing"))
    members, count = result.members, page.locator("#member-count")
    open_result(page, result)
    assert_shows(page, members[0])
    page.click("#member-next")
    page.keyboard.press("ArrowRight")
    assert_shows(page, members[2])
    page.keyboard.press("End")
    assert_shows(page, members[len(members) - 1])
    page.keyboard.press("Home")
    page.get_by_role("button", name="Graph 6", exact=True).click()
    assert_shows(page, chosen := members[5])

    page.click("#member-starred")
    page.locator("#member-note").press_sequentially("<b>likely</b>")
    page.keyboard.press("Enter")
    (mark,) = Problem.from_dict(problem_on(page)).marks
    assert (mark.edges, mark.verdict, mark.note) == (set(chosen.edges), "starred", "<b>likely</b>")
    page.click("#member-filter")
    page.select_option("#member-filter-show", "rejected")
    page.get_by_role("button", name="Clear the filters").click()
    page.select_option("#member-filter-sort", "-edges")
    assert_shows(page, members[int(members.edge_counts.argmax())])
    page.select_option("#member-filter-show", "starred")
    expect(count).to_have_text("of 1")
    page.select_option("#member-filter-show", "all")
    page.select_option("#member-filter-sort", "cost")
    expect(page.locator("#results")).to_have_attribute("data-stale", "false")

    pair = next(pair for pair in members[0].edges if pair not in result.certain.directed_edges)
    assert_shows(page, members[0])
    click_edge(page, "member-causal", *pair)
    page.locator("#member-remark").get_by_role("button", name="Rule out").click()
    expect(count).to_have_text(f"of {sum(pair not in member.edges for member in members)}")
    page.keyboard.press("Control+z")
    expect(count).to_have_text(f"of {len(members)}")


def test_rates_explanations_export_and_going_out_of_date(page):
    names = ["<b>x</b>", "a_b & c", "Précunéus"]
    causal = Graph(names, parse("A -> B -> C -> A").graph.directed)
    known = frozenset(causal.directed_edges)
    result = solve(Problem(undersample(causal, 2), known_present=known, interval=1), exact=True)
    open_result(page, result)
    expect(page.locator("#member-rate option:checked")).to_have_text("rate 2 (a step of 500 ms)")
    page.select_option("#member-rate", "20")
    expect(page.locator("#member-measured figcaption")).to_have_text("Measured at rate 20")
    assert set(names) <= set(page.locator("#member-causal text").all_text_contents())
    page.select_option("#member-rate", "2")
    settled(page)

    click_edge(page, "member-measured-unrolled", names[0], names[2])
    expect(page.locator("#member-remark")).to_have_text(
        curation.explain(causal, 2, names[0], names[2]).sentence()
    )
    for view in CAUSAL:
        assert edges_in(page, view, "highlighted") == {(*names[:2], False), (*names[1:], False)}

    for word, start in (("SVG", b"<svg"), ("PNG", b"\x89PNG"), ("TikZ", b"%")):
        with page.expect_download() as download:
            page.locator("#member-causal").get_by_label(f"Save as {word}").click()
        assert download.value.path().read_bytes().startswith(start)

    x, y = node_point(page, names[0])
    drag(page, (x, y), (x + 40, y + 20))
    settled(page)
    expect(page.locator("#results-stale")).to_be_hidden()
    page.evaluate("grace.problem.edit(() => ({ rates: [1, 5] }))")
    expect(page.locator("#results-stale")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(page.locator("#results-stale")).to_be_hidden()


def test_a_known_edge_that_the_list_cannot_answer_solves_again_and_names_the_conflict(page):
    problem = Problem(undersample(parse("A -> A -> B -> C -> A").graph, 2), rates=(2, 2))
    result = solve(problem)
    pair = result.certain.directed_edges[-1]
    open_result(page, result)
    click_edge(page, "member-causal", *pair)
    page.locator("#member-remark").get_by_role("button", name="Rule out").click()
    nearest = solve(replace(problem, known_absent=frozenset([pair])))
    expect(page.locator("#results-headline")).to_have_text(nearest.headline())
    expect(page.locator("#results-conflict")).to_contain_text(f"{' → '.join(pair)} absent")
    settled(page)
    member = nearest.members[int(page.get_attribute("#members", "data-row"))]
    seen, measured = drawn(undersample(member.graph, 2)), drawn(problem.graph)
    assert edges_in(page, "member-measured", "added") == seen - measured
    assert edges_in(page, "member-measured", "dropped") == measured - seen
    page.locator("#results-conflict").get_by_role("button").click()
    expect(page.locator("#results-headline")).to_have_text(result.headline())


def test_a_large_graph_is_shown_around_the_component_chosen(page):
    result = solve(example("modular"), limit=3)
    open_result(page, result)
    nodes = page.locator("#member-causal [data-node]")
    expect(page.locator("#member-causal figcaption")).to_contain_text(", near ")
    assert 7 <= nodes.count() <= 14
    page.select_option("#member-focus", label="Whole graph")
    expect(nodes).to_have_count(98)
    page.select_option("#member-focus", label="Component 3")
    expect(nodes).not_to_have_count(98)
    expect(page.locator("#explore-editor .legend-entry[aria-pressed=true]")).to_have_text("3")
    focus = set(page.evaluate("grace.editor('explore').nodes"))
    assert len(focus) == 7
    assert edges_in(page, "member-causal") - edges_in(page, "member-causal", "faded") == {
        e for e in drawn(result.members[0].graph) if focus & set(e)
    }
