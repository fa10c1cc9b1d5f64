import pytest
from playwright.sync_api import expect

from benchmarks.browser import drag, node_point, problem_on, visit
from grace_dash import Problem, parse, solve
from grace_dash.learn import challenge, lesson_files, read_lesson
from grace_dash.ui import links
from tests.oracle import brute

PROJECTOR = {"width": 1280, "height": 720}


@pytest.fixture
def learn(open_page):
    return ready(open_page("/learn", viewport=PROJECTOR))


def ready(page):
    expect(page.locator("#learn[data-mode]")).to_be_visible()
    return page


def choose(page, words):
    page.locator("#learn-mode, #learn-view").get_by_text(words, exact=True).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def join(page, editor, source, target):
    start = node_point(page, source, editor)
    drag(page, start, (start[0] + 45, start[1] + 45), node_point(page, target, editor))


def type_graph(page, editor, text):
    page.locator(f"#{editor}-view").get_by_text("Text").click()
    page.locator(f"#{editor}-editor textarea").fill(text)


def expect_measured(page, words):
    expect(page.locator("#learn-measured svg")).to_have_attribute("aria-label", words)


def copied_link(page):
    """Press Copy link, and give what it writes to the clipboard."""
    page.evaluate("() => { window.copied = new Promise((give) => (navigator.clipboard.writeText = give)); }")
    press(page, "Copy link")
    return page.evaluate("copied")


def click_edge(page, edge):
    script = """line => {
        const middle = line.getPointAtLength(line.getTotalLength() / 2);
        const { x, y } = middle.matrixTransform(line.getScreenCTM());
        return [x, y];
    }"""
    page.locator("#learn-measured svg").hover()
    page.mouse.click(*page.locator(f"[data-edge='{edge}']").evaluate(script))


def test_the_slider_changes_the_edges_as_the_definition_says(learn):
    causal = parse("A -> A -> B -> C -> D -> B; D -> C").graph
    code = sum(1 << place for place, edge in enumerate(causal.directed.flat) if edge)
    choose(learn, "Lab")
    type_graph(learn, "lab", "A -> A -> B -> C -> D -> B; D -> C")
    box = learn.get_by_role("slider", name="Rate").bounding_box()
    for rate in (1, 2, 3, 4, 5, 12):
        learn.mouse.click(box["x"] + 8 + (box["width"] - 16) * (rate - 1) / 11, box["y"] + box["height"] / 2)
        truth = brute.measured_document(4, code, rate)
        directed, bidirected = ({*map(tuple, truth[kind])} for kind in ("directed", "bidirected"))
        words = [" → ".join(pair) for pair in sorted(directed)] + [
            " ↔ ".join(pair) for pair in sorted(bidirected)
        ]
        expect_measured(learn, ", ".join(words))
        edges = set(causal.directed_edges)
        counts = [len(directed & edges), len(directed - edges) + len(bidirected), len(edges - directed)]
        expect(learn.locator("#learn-real, #learn-spurious, #learn-vanished")).to_have_text(
            [*map(str, counts)]
        )
        lines = learn.locator("#learn-measured g > path:first-child")
        strokes = "".join(lines.evaluate_all("all => all.map(line => line.getAttribute('d'))"))
        assert strokes.count("M") == len(directed | edges) + len(bidirected)


def test_a_lecturer_does_every_task_by_hand(learn):
    slider = learn.get_by_role("slider", name="Rate")
    tasks = [
        lambda: slider.fill("1"),
        lambda: (expect_measured(learn, "B ↔ C"), click_edge(learn, "B <-> C")),
        lambda: press(learn, "Rate 2"),
        lambda: join(learn, "lessons", "A", "A"),
        lambda: join(learn, "lessons", "A", "C"),
        lambda: learn.get_by_role("slider", name="Weight of the errors").press("ArrowLeft"),
        lambda: learn.get_by_label("Add a known edge").select_option("A -> C"),
    ]
    shown = [
        ("#learn-recurrence", "Settles at rate 3"),
        ("#learn-caption", "because A drives both"),
        ("#learn-recurrence", "Repeats every 3 rates, from rate 1"),
        ("#lessons-editor .editor-legend", "period 1"),
        ("#learn-headline", "2 graphs fit exactly"),
        ("#learn-headline", "1 graph fits best, at rate 2 (cost 0.5)"),
        ("#learn-headline", "1 graph fits exactly"),
    ]
    for path, task, (place, words) in zip(lesson_files(), tasks, shown, strict=True):
        lesson = read_lesson(path)
        expect(learn.locator("#learn-title")).to_have_text(lesson.title)
        expect(learn.locator("#learn-outcome")).to_be_hidden()
        assert fits(learn)
        task()
        expect(learn.locator("#learn-outcome")).to_be_visible()
        expect(learn.locator("#learn-outcome")).to_have_text(lesson.end.text)
        expect(learn.locator(place)).to_contain_text(words)
        assert fits(learn)
        press(learn, "Next")
    expect(learn.locator("#learn-challenge-title")).to_have_text("Challenge 1 (easy)")
    expect(learn.locator(".learn-verdict")).to_contain_text("Only one graph fits")
    learn.keyboard.press("PageUp")
    expect(learn.locator("#learn-outcome")).to_be_visible()


def fits(page):
    """Nothing on the page needs scrolling."""
    parts = page.locator("#page-learn, .learn-card, .learn-stage, .learn-caption")
    return parts.evaluate_all(
        "all => all.every(it => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth)"
    )


def test_it_works_from_the_keyboard_in_the_dark(open_page):
    page = ready(open_page("/learn", viewport=PROJECTOR, color_scheme="dark"))
    keys = page.keyboard
    expect_measured(page, "A → B, B → C")
    keys.press("ArrowRight")
    expect_measured(page, "A → C")
    expect(page.locator("#learn-outcome")).to_be_visible()
    keys.press("PageDown")
    expect_measured(page, "B ↔ C")
    for _ in range(40):
        keys.press("Tab")
        if page.evaluate("document.activeElement.ariaLabel") == "Explain an edge":
            break
    keys.press("ArrowDown")
    expect(page.locator("#learn-caption")).to_contain_text("A drives both")
    expect(page.locator("#learn-outcome")).to_be_visible()
    keys.press("PageDown")  # a remote works while a menu has the focus
    keys.press("Tab")
    expect(page.locator("#learn-title")).to_contain_text("backwards")
    keys.press("p")
    expect_measured(page, "A → A, B → B, C → C")
    keys.press("p")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_challenge_is_won_with_a_graph_other_than_the_hidden_one(learn):
    task = challenge("medium", 6)
    other = next(member for member in solve(task.problem).members if member.graph != task.hidden)
    choose(learn, "Challenge")
    press(learn, "Medium")
    expect(learn.locator("#learn-challenge-title")).to_have_text("Challenge 1 (medium)")
    learn.get_by_label("The challenge's number").fill("6")
    learn.keyboard.press("Enter")
    expect(learn.locator("#learn-challenge-title")).to_have_text("Challenge 6 (medium)")
    join(learn, "challenge", *other.edges[0])
    expect(learn.locator(".learn-verdict")).to_contain_text("Still unexplained")
    for edge in other.edges[1:]:
        join(learn, "challenge", *edge)
    expect(learn.locator(".learn-won")).to_contain_text("not the graph that we hid")
    expect(learn.locator(".learn-won")).to_contain_text(f"{len(solve(task.problem).members)} graphs fit")
    learn.reload()
    expect(learn.locator(".learn-won")).to_contain_text("not the graph that we hid")
    press(learn, "Show an answer")
    expect(learn.locator(".learn-won")).to_contain_text("the very graph that we hid")


def test_the_lab_outlasts_a_lesson_and_a_reload_and_travels_by_link_and_to_explore(learn, new_browser):
    words = "<b>x</b> → __proto__"
    choose(learn, "Lab")
    type_graph(learn, "lab", '"<b>x</b>" -> Précunéus -> "a & b" -> __proto__')
    press(learn, "Rate 3")
    expect_measured(learn, words)
    choose(learn, "Lessons")
    expect_measured(learn, "A → B, B → C")
    choose(learn, "Lab")
    expect_measured(learn, words)
    learn.reload()
    expect_measured(learn, words)

    student = visit(new_browser(), copied_link(learn))
    expect_measured(student, words)
    expect(student.locator("#learn-rate-name")).to_have_text("Rate 3")
    held = "grace.model('lab-document').get()"
    assert Problem.from_dict(student.evaluate(held)) == Problem.from_dict(learn.evaluate(held))

    press(student, "Solve in Explore")
    expect(student.locator("#page-explore")).to_be_visible()
    assert problem_on(student)["directed"] == [["<b>x</b>", "__proto__"]]


def test_data_shows_what_theory_predicts_and_a_link_reopens_a_lesson_or_a_challenge(learn, new_browser):
    choose(learn, "See it in data")
    granger = learn.locator("#learn-inferred img").last
    expect(granger).to_have_attribute("alt", "A → B, B → C")
    learn.get_by_role("slider", name="Rate").fill("1")
    expect(granger).to_have_attribute("alt", "A → C")
    expect(learn.locator("#learn-series .point")).to_have_count(3 * 25)

    learn.get_by_role("button", name="Lesson 6").click()
    student = visit(new_browser(), copied_link(learn))
    expect(student.locator("#learn-title")).to_have_text("Noise and weights")
    expect(student.locator("#learn-headline")).to_contain_text("4 graphs fit best")

    choose(learn, "Challenge")
    press(learn, "Hard")
    expect(learn.locator("#learn-challenge-title")).to_have_text("Challenge 1 (hard)")
    press(learn, "Show an answer")
    expect(learn.locator(".learn-won")).to_be_visible()
    student.goto(copied_link(learn))
    measured = learn.locator("#learn-feedback img").first.get_attribute("alt")
    expect(student.locator("#learn-feedback img").first).to_have_attribute("alt", measured)
    assert student.evaluate("grace.model('challenge-document').get().directed") == []


def test_a_damaged_link_gets_a_clear_message_and_changes_nothing(open_page, server):
    problem = {"nodes": ["P", "Q"], "directed": [["P", "Q"]]}
    page = open_page(f"/learn#{links.encode({'problem': problem})[:-9]}")
    expect(page.locator(".message-error")).to_contain_text("This link is damaged")
    page.goto(f"{server}/learn#{links.encode({'problem': problem, 'learn': {'setup': {'rate': 50}}})}")
    expect(page.locator(".message-error").last).to_contain_text("setup.rate")
    expect_measured(page, "A → B, B → C")
