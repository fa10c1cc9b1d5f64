import re

import pytest

from grace_dash import InputError
from grace_dash.cli import main
from grace_dash.learn import lesson_files, read_lesson
from grace_dash.learn.claims import false_claims
from grace_dash.learn.lab import edge_texts
from tests.oracle import brute

OWN = """
title = "Two take turns"
graph = "A -> B -> A"
text = "They alternate."
claims = { periods = [2] }

[try]
text = "Move the rate to 2."
setup = { rate = 2 }
outcome = "Each seems to drive itself."
claims = { measured = "A -> A; B -> B" }
"""


@pytest.fixture(scope="module", params=lesson_files(), ids=lambda path: path.stem)
def lesson(request):
    return read_lesson(request.param)


@pytest.fixture
def own(tmp_path):
    def write(text=OWN):
        (tmp_path / "turns.toml").write_text(text, encoding="utf-8")
        return tmp_path / "turns.toml"

    return write


def test_there_are_seven_lessons():
    assert len(lesson_files()) == 7


def test_every_claim_holds_before_and_after_the_task(lesson):
    assert lesson.start.claims
    assert lesson.end.claims
    assert lesson.false_claims() == []


def test_every_claim_can_fail(lesson):
    for stage in (lesson.start, lesson.end):
        for name, value in stage.claims.items():
            other = f"{value}; C -> C" if isinstance(value, str) else [value]
            assert len(false_claims(stage.lab, {name: other})) == 1


def test_the_classes_are_those_of_brute_force(lesson):
    for stage in (lesson.start, lesson.end):
        if "members" in stage.claims:
            members = brute.members(stage.lab.problem.to_dict())
            assert (len(members), members[0]["cost"]) == (
                stage.claims["members"],
                stage.claims.get("cost", 0),
            )


def test_the_prose_gives_no_number_or_edge_that_is_not_checked(lesson):
    for stage, text in ((lesson.start, lesson.start.text), (lesson.end, f"{lesson.task} {lesson.end.text}")):
        setup = stage.lab.setup
        stated = f"{stage.claims} {setup.rate} {setup.weight:g}"
        number = r"\d+(?:\.\d+)?"
        assert set(re.findall(number, text)) <= set(re.findall(number, stated))
        claimed = stage.lab.edges(*(value for value in stage.claims.values() if isinstance(value, str)))
        named = {edge.replace("→", "->").replace("↔", "<->") for edge in re.findall(r"\w [→↔] \w", text)}
        assert named <= {*edge_texts(claimed), *edge_texts(stage.lab.causal)}


def test_a_task_is_done_at_its_end_and_not_at_its_start(lesson):
    assert lesson.is_done(lesson.end.lab)
    assert not lesson.is_done(lesson.start.lab)


def test_a_teacher_checks_a_folder_of_lessons(own, capsys):
    assert main(["lessons", str(own().parent)]) == 0
    assert capsys.readouterr().out == "turns.toml: 2 of 2 claims hold\n"
    assert main(["lessons", str(own(OWN.replace("A -> A; B -> B", "A -> A")))]) == 1
    assert (
        "In try.claims: measured is claimed to be 'A -> A', but it is 'A -> A; B -> B'."
        in capsys.readouterr().out
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("periods", "period", "no claim called 'period'. Did you mean 'periods'"),
        ("rate = 2", "rat = 2", "In try: Unknown key 'rat'. Did you mean 'rate'"),
        ("rate = 2", "rate = 40", "In try: .* 12 in rate"),
        ("rate = 2", 'known = ["A -> Z"]', "In try: .*no node 'Z'"),
        ("[try]", '[try]\nadd = "A <-> B"', "In try: .*directed edges only"),
        ("A -> B -> A", "A -> -> B", "In graph: Line 1"),
        ('title = "Two take turns"', "", "missing required field 'title'"),
        ('"They alternate."', "They alternate.", "not TOML.*line 4"),
        ("title", 'format = "grace-dash-lesson/2"\ntitle', "upgrade grace-dash"),
    ],
)
def test_a_faulty_lesson_names_its_file_and_its_fault(own, old, new, message):
    with pytest.raises(InputError, match=f"^turns.toml: .*{message}"):
        read_lesson(own(OWN.replace(old, new)))


def test_a_lesson_saved_on_windows_reads_the_same(own):
    path = own()
    clean = read_lesson(path)
    path.write_text(OWN, encoding="utf-8-sig", newline="\r\n")
    assert read_lesson(path) == clean
