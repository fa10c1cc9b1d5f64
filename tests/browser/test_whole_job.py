"""From a drawing or a file to a class that can be browsed."""

from playwright.sync_api import expect

from benchmarks.browser import drag, edge_point, node_point, problem_on
from benchmarks.browsing import edges_in
from grace_dash import Problem, parse, read_result, solve, undersample, write
from grace_dash.examples import example


def edges_of(graph):
    return {(*pair, False) for pair in graph.directed_edges} | {
        (*pair, True) for pair in graph.bidirected_edges
    }


def test_draw_weigh_solve_and_page_through_the_four_views(page):
    expect(page.locator("#results-headline")).to_have_text("3 graphs fit exactly, at rate 2")
    page.click("#examples")
    page.click("[data-files=clear]")
    for x, y in (120, 120), (440, 120), (440, 360), (120, 360):
        page.locator("#explore-canvas").click(position={"x": x, "y": y})
    measured = parse("A; B; C; D; A -> B -> C -> A; B -> A; C -> D; A <-> D").graph
    for key, pairs in ("e", measured.directed_edges), ("b", measured.bidirected_edges), ("k", ["BC"]):
        page.keyboard.press(key)
        for pair in pairs:
            drag(page, *(node_point(page, name) for name in pair))
    page.keyboard.press("v")
    page.mouse.click(*edge_point(page, "C", "D"))
    page.get_by_label("Reliability", exact=True).fill("0")
    page.click("#solve")

    problem = Problem.from_dict(problem_on(page))
    assert (problem.graph, problem.known_present) == (measured, {("B", "C")})
    assert problem.weights.directed == {("C", "D"): 0}
    result = solve(problem)
    assert len(result.members) > 1
    expect(page.locator("#solve-status")).to_have_attribute("data-state", "done")
    expect(page.locator("#results-headline")).to_have_text(result.headline())
    expect(page.locator("#member-causal [data-node]")).to_have_count(4)
    for row, member in enumerate(list(result.members)[:3]):
        expect(page.locator("#members")).to_have_attribute("data-row", str(row))
        seen = undersample(member.graph, member.rates[0])
        for suffix in "", "-unrolled":
            assert edges_in(page, f"member-causal{suffix}") == edges_of(member.graph)
            view = f"member-measured{suffix}"
            assert edges_in(page, view) - edges_in(page, view, "dropped") == edges_of(seen)
        page.keyboard.press("ArrowRight")


def test_the_uploaded_fmri_graph_gives_its_six_members_which_are_saved_and_opened(page, open_page, tmp_path):
    write(example("fmri"), tmp_path / "measured.json")
    headline = "6 graphs fit best, at rate 2 (cost 12)"
    with page.expect_file_chooser() as chooser:
        page.click("#open")
    chooser.value.set_files(tmp_path / "measured.json")
    expect(page.locator("#results-headline")).to_have_text(headline, timeout=120_000)
    expect(page.locator("#solve-status")).to_have_attribute("data-state", "done")

    page.click("#member-starred")
    page.click("#save")
    with page.expect_download() as download:
        page.click("[data-files=saveResult]")
    download.value.save_as(tmp_path / "saved.json")
    saved = read_result(tmp_path / "saved.json")
    assert (saved.cost, saved.rates, len(saved.members)) == (12, [2], 6)
    assert [mark.verdict for mark in saved.problem.marks] == ["starred"]

    colleague = open_page()
    with colleague.expect_file_chooser() as chooser:
        colleague.click("#open")
    chooser.value.set_files(tmp_path / "saved.json")
    expect(colleague.locator("#results-headline")).to_have_text(headline)
    expect(colleague.locator("#member-starred")).to_have_attribute("aria-pressed", "true")
