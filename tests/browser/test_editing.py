from playwright.sync_api import expect

from benchmarks.browser import drag, edge_point, load_problem, node_point, problem_on
from grace_dash import Problem, simulate, undersample

RICH = {
    "nodes": ["A", "B", "C"],
    "directed": [["A", "B"], ["B", "C"], ["C", "A"]],
    "bidirected": [["A", "C"]],
    "weights": {"directed": [["A", "B", 2.5], ["B", "A", 0]], "bidirected": [["A", "C", 7]]},
    "known": {"present": [["A", "A"]], "absent": [["C", "B"]]},
    "priors": [["B", "A", -1.5]],
    "positions": {"A": [0, -100], "B": [100, 60], "C": [-100, 60]},
    "marks": [{"edges": [["A", "B"]], "verdict": "starred", "note": "plausible"}],
}


def current(page):
    """The problem on screen, which must always be a sound one."""
    return Problem.from_dict(problem_on(page))


def renamed(document, old, new):
    if isinstance(document, dict):
        return {renamed(key, old, new): renamed(value, old, new) for key, value in document.items()}
    if isinstance(document, list):
        return [renamed(item, old, new) for item in document]
    return new if document == old else document


def view(page, name):
    page.locator("#explore-editor").get_by_text(name, exact=True).first.click()


def type_into(page, label, text):
    page.locator("#explore-editor").get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def drawn(page, selector):
    return page.evaluate("selector => grace.editor('explore').canvas.cy.$(selector).length", selector)


def test_every_gesture_and_its_undo(page):
    load_problem(page, {"nodes": []})
    stage = page.locator("#explore-canvas")
    page.keyboard.press("v")
    stage.dblclick(position={"x": 120, "y": 120})
    page.keyboard.press("n")
    stage.click(position={"x": 400, "y": 120})
    stage.click(position={"x": 260, "y": 340})
    a, b, c = (node_point(page, name) for name in "ABC")

    page.get_by_role("button", name="Directed edge", exact=True).click()
    drag(page, a, b)
    page.mouse.click(*b)
    page.mouse.click(*a)
    drag(page, c, (c[0], c[1] + 60), c)
    drag(page, c, (c[0] + 90, c[1]))
    page.keyboard.press("b")
    drag(page, b, a)
    page.keyboard.press("k")
    drag(page, a, c)
    page.keyboard.press("x")
    drag(page, c, b)
    problem = current(page)
    assert problem.graph.directed_edges == [("A", "B"), ("B", "A"), ("C", "C")]
    assert problem.graph.bidirected_edges == [("A", "B")]
    assert (problem.known_present, problem.known_absent) == ({("A", "C")}, {("C", "B")})
    expect(page.locator("#explore-editor .legend-entry")).to_have_text(["A, B · period 2", "C · period 1"])

    page.keyboard.press("v")
    drag(page, c, (c[0] + 50, c[1] - 20))
    assert current(page).positions["C"] == (problem.positions["C"][0] + 50, problem.positions["C"][1] - 20)
    page.mouse.click(*edge_point(page, "B", "A"))
    page.keyboard.press("Delete")
    assert current(page).graph.directed_edges == [("A", "B"), ("C", "C")]
    page.mouse.click(*edge_point(page, "A", "C"))
    page.keyboard.press("Delete")
    assert current(page).known_present == set()
    page.mouse.click(*b)
    assert drawn(page, "edge.faded") == 1
    page.get_by_role("button", name="Delete").click()
    last = current(page)
    assert (last.nodes, last.known_present, last.known_absent) == (("A", "C"), set(), set())

    for _ in range(4):
        page.keyboard.press("Control+z")
    assert current(page) == problem
    for _ in range(4):
        page.locator(".header").get_by_label("Redo").click()
    assert current(page) == last


def test_a_rename_keeps_everything_and_names_stay_text(page):
    load_problem(page, RICH)
    page.mouse.dblclick(*node_point(page, "A"))
    type_into(page, "New name", "B")
    expect(page.locator(".message-error")).to_contain_text("already a node named “B”")
    for name in ("<b>x</b>", "__proto__"):
        type_into(page, "Name of the node", name)
        assert current(page) == Problem.from_dict(renamed(RICH, "A", name))
        expect(page.locator(".chip-present")).to_contain_text(f"{name} → {name}")
        node_point(page, name)


def test_weights_known_edges_priors_and_rates(page):
    load_problem(page, RICH)
    page.mouse.click(*edge_point(page, "B", "C"))
    type_into(page, "Reliability", "0,8")
    type_into(page, "Reliability", "-3")
    expect(page.locator(".message-error")).to_contain_text("from 0 to 1,000,000")
    page.get_by_label("To", exact=True).select_option("B")
    type_into(page, "Reliability", "4")
    type_into(page, "Prior", "2")
    page.get_by_label("Known causal edge").select_option("absent")
    problem = current(page)
    assert problem.weights.directed == {("A", "B"): 2.5, ("B", "A"): 0, ("B", "C"): 0.8, ("B", "B"): 4}
    assert problem.priors["B", "B"] == 2
    assert ("B", "B") in problem.known_absent

    page.get_by_label("Remove − C → B").click()
    assert current(page).known_absent == {("B", "B")}
    page.get_by_role("button", name="Choose many").click()
    page.get_by_role("menuitem", name="Absent bidirected edges").click()
    type_into(page, "Reliability", "0")
    page.get_by_role("button", name="Every node drives itself").click()
    type_into(page, "The highest rate", "4")
    type_into(page, "The lowest rate", "2")
    type_into(page, "The sampling interval", "1.5")
    problem = current(page)
    assert problem.bidirected_weights.tolist() == [[0, 0, 7], [0, 0, 0], [7, 0, 0]]
    assert problem.known_present == {(name, name) for name in "ABC"}
    assert (problem.rates, problem.interval) == ((2, 4), 1.5)


def test_the_text_is_a_view_of_the_same_problem(page):
    load_problem(page, RICH)
    view(page, "Text")
    text, verdict = page.get_by_label("Arrows").first, page.locator("#explore-editor .editor-verdict")
    expect(text).to_have_value("A -> B\nB -> C\nC -> A\nA <-> C")

    text.fill("A -> B\nB -> -> C")
    expect(verdict).to_contain_text("Line 2")
    assert current(page) == Problem.from_dict(RICH)
    text.fill("B -> C")
    expect(verdict).to_contain_text("Removing A also removed")
    text.fill("Z -> B -> C -> Z <-> C")
    expect(verdict).to_have_text("A is now Z.")
    assert current(page) == Problem.from_dict(renamed(RICH, "A", "Z"))

    text.fill("Z -> B -> C -> Z; C -> D [weight=3]")
    page.wait_for_function("grace.problem.get().positions.D")
    problem = current(page)
    assert (problem.weights.directed["C", "D"], problem.weights.directed["Z", "B"]) == (3, 2.5)
    assert problem.graph.bidirected_edges == []
    page.locator(".header").get_by_label("Undo").click()
    assert current(page) == Problem.from_dict(RICH)
    expect(text).to_have_value("A -> B\nB -> C\nC -> A\nA <-> C")


def test_the_matrix_is_a_view_of_the_same_problem(page):
    assert page.evaluate("[window.dash_ag_grid, window.Plotly]") == [None, None]
    load_problem(page, RICH)
    view(page, "Matrix")

    def cell(row, column):
        return page.locator(f"#explore-grid [row-index='{row}'] [col-id='{column}']")

    expect(cell(0, 1)).to_have_text("2.5")
    cell(0, 2).dblclick()
    page.keyboard.type("12\n")
    expect(cell(0, 2)).to_have_text("12")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    assert current(page).graph.directed_edges == [("A", "B"), ("A", "C"), ("C", "A")]

    cell(1, 0).click()
    cell(2, 1).click(modifiers=["Shift"])
    page.keyboard.type("5\n")
    assert current(page).directed_weights.tolist() == [[1, 2.5, 12], [5, 5, 1], [5, 5, 1]]
    view(page, "Priors")
    expect(cell(1, 0)).to_have_text("−1.5")
    view(page, "Known")
    cell(1, 2).dblclick()
    expect(cell(1, 2)).to_have_text("+")
    assert ("B", "C") in current(page).known_present

    page.locator(".editor-matrix").get_by_label("Save a picture").click()
    with page.expect_download() as download:
        page.get_by_label("Known edges as SVG").click()
    assert download.value.path().read_text("utf-8").count(">+</text>") == len(current(page).known_present)


def test_a_large_graph_is_read_one_neighbourhood_at_a_time(page):
    graph = undersample(simulate.random_modular(40, 10, seed=0), 2)
    load_problem(page, Problem(graph).to_dict())
    node_point(page, "X400")
    type_into(page, "Find a node", "X77")
    row = graph.index["X77"]
    joined = graph.directed[row] | graph.directed[:, row] | graph.bidirected[row]
    near = {"X77", *(name for name, is_near in zip(graph.nodes, joined, strict=True) if is_near)}
    page.wait_for_function(
        "count => grace.editor('explore').canvas.cy.nodes().length === count", arg=len(near)
    )
    assert page.evaluate("grace.get('focus')") == ["X77"]
    assert page.evaluate("grace.editor('explore').canvas.cy.zoom()") > 0.7

    before = current(page).positions
    page.get_by_role("button", name="Layout").click()
    page.get_by_role("menuitem", name="Circle").click()
    page.wait_for_function("grace.editor('explore').canvas.cy.nodes('[name]').length === 400")
    assert current(page).positions != before
