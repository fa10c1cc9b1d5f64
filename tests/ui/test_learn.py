import json
import re

import pytest
from plotly.io.json import to_json_plotly

from grace_dash import InputError, Problem, parse
from grace_dash.figures.series import series_figure
from grace_dash.learn import lesson_files
from grace_dash.runs import Config
from grace_dash.ui.learn import backwards, challenge, frames, parts, sharing, simulation
from grace_dash.ui.server import build


def question(text, **setup):
    return {"problem": parse(text).to_dict(), "setup": setup, "theme": "light"}


def words(components):
    return json.dumps(json.loads(to_json_plotly(components)), ensure_ascii=False)


@pytest.mark.parametrize(
    ("text", "selected", "caption"),
    [
        (
            "A -> B -> C",
            "A -> C",
            "Spurious: A → C is measured because a walk of 2 steps joins them: A → B → C.",
        ),
        ("A -> A -> B", "A -> B", "Real: A → B is measured because a walk of 2 steps joins them: A → A → B."),
        ("A -> B -> C", "A -> B", "A → B is a true edge, but it has vanished: no walk of exactly 2 steps"),
        ("A -> B -> C", "C -> A", "Click a measured edge"),
        ("A -> B -> A", "", "A component of period 2 falls into 2 pieces: {A} {B}."),
        ("A -> B", "", "Nothing is left to measure"),
        ("A; B", "", "Draw an edge"),
    ],
)
def test_the_caption_at_rate_2(text, selected, caption):
    frame = frames.frames(question(text, selected=selected) | {"rates": [2]})["frames"][2]
    assert " ".join(frame["caption"].split()).startswith(caption)


def test_real_spurious_and_vanished_edges_differ_in_more_than_colour():
    picture = frames.frames(question("A -> A -> B -> C") | {"rates": [2]})["frames"][2]["measured"]
    lines = set(re.findall(r'fill="none" (stroke-width[^/]*)/><path', picture))
    assert len(lines) == 4  # a spurious edge is directed or bidirected


def test_the_nodes_stay_put_as_the_rate_moves():
    drawn = frames.frames(question("A -> B -> C -> A") | {"rates": [1, 2, 3]})["frames"]
    assert len({re.search('viewBox="[^"]*"', frame["measured"])[0] for frame in drawn.values()}) == 1


def test_working_back_says_when_the_truth_is_lost_or_not_all_is_drawn():
    lost = words(backwards.answer(question("A -> B -> C", errors=["A -> B"])))
    assert "The true graph is not among them." in lost
    many = words(backwards.answer(question("A -> B -> A; A -> C -> A; A -> D", rate=2)))
    assert all(part in many for part in ("10 graphs fit exactly", "6 are drawn here", "The truth"))


@pytest.mark.parametrize("panel", [backwards, simulation])
@pytest.mark.parametrize(("size", "message"), [(0, "no node yet"), (21, "the limit is 20")])
def test_a_view_says_in_place_why_it_is_empty(panel, size, message):
    asked = question("A") | {"problem": {"nodes": [f"N{number}" for number in range(size)]}}
    assert message in words(panel.answer(asked))


def test_feedback_names_what_is_unexplained_and_what_is_too_much():
    # The first easy challenge is measured as A → A, B → A, C → A, C → B, C → C and B ↔ C.
    asked = question("A -> A; B -> B; C -> C -> B") | {"challenge": {"level": "easy", "seed": 1}}
    verdict = challenge.feedback(asked)[-1].children
    assert [line.children[1] for line in verdict] == ["B → A, C → A", "B → B"]


def test_explore_gets_the_measurement_with_its_errors_and_known_edges():
    asked = question("A -> B -> C", rate=2, errors=["B -> A"], weight=0.5, known=["A -> B"]) | {"mode": "lab"}
    asked["problem"]["positions"] = {"A": [20, 40]}
    problem = Problem.from_dict(sharing.for_explore(asked)["problem"])
    assert problem.graph.directed_edges == [("A", "C"), ("B", "A")]
    assert (problem.weights.directed, problem.known_present) == ({("B", "A"): 0.5}, {("A", "B")})
    assert problem.positions["A"] == pytest.approx((20 / parts._PACKED, 40 / parts._PACKED), abs=0.5)


def test_a_link_to_a_measured_graph_is_not_taken_for_a_causal_one():
    with pytest.raises(InputError, match="directed edges only"):
        sharing.opened({"problem": parse("A <-> B").to_dict()})


def test_a_series_is_plotted_with_its_samples_marked_and_its_gaps_open():
    values = [[0, 5], [1, 5], [float("nan"), 5], [2, 5], [4, 5]]
    figure = series_figure(values, ["<b>x</b>", "flat"], rate=2)
    line, samples, flat, _ = (trace["y"] for trace in figure["data"])
    assert line == [-0.45, -0.225, None, 0, 0.45]
    assert (samples, figure["data"][1]["dx"]) == ([-0.45, None, 0.45], 2)
    assert flat == [-1] * 5
    assert "<" not in figure["layout"]["yaxis"]["ticktext"][0]


def test_a_teacher_adds_lessons_from_a_folder_while_the_server_runs(tmp_path):
    folder = tmp_path / "lessons"
    client = build(Config(folder=tmp_path / "data", lessons=folder)).server.test_client()

    def offered():
        answer = client.post("/ask/lessons", json={}).json["answer"]
        return [lesson["texts"]["title"] for lesson in answer["lessons"]], answer["faults"]

    titles, faults = offered()
    assert (len(titles), faults) == (7, [f"There is no folder of lessons at {folder}."])
    text = lesson_files()[0].read_text(encoding="utf-8")
    folder.mkdir()
    (folder / "mine.toml").write_text(text.replace("An indirect", "My"), encoding="utf-8")
    (folder / "broken.toml").write_text(text.replace("graph =", "grpah ="), encoding="utf-8")
    assert offered() == (
        [*titles, "My cause looks direct"],
        ["broken.toml: Unknown key 'grpah'. Did you mean 'graph'?"],
    )
