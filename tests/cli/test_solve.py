import json

import pytest

from grace_dash import parse, read_result
from grace_dash.cli import main

TWO_CYCLES = "1 -> 3 -> 1; 2 -> 4 -> 2"


def test_json_is_the_result_alone(capsys, tmp_path):
    saved = tmp_path / "result.json"
    assert main(["solve", TWO_CYCLES, "--json", "--min-rate", "2", "--max-rate", "2", "-o", str(saved)]) == 0
    document = json.loads(capsys.readouterr().out)
    assert [member["rates"] for member in document["members"]] == [[2], [2]]
    assert read_result(saved).to_dict() == document


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([TWO_CYCLES], "3 graphs fit exactly"),
        ([TWO_CYCLES, "--limit", "1"], "there are more"),
        (["A <-> B", "--exact"], "No graph fits exactly"),
    ],
)
def test_any_answer_exits_0(capsys, words, said):
    assert main(["solve", *words]) == 0
    assert said in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["solve", "nowhere.json"], "nowhere.json"),
        (["solve", "A -> B\nC ->"], "ine 2"),
        (["solve", "A -> B", "--max-rate", "0"], "found 1 to 0"),
        (["undersample", "A <-> B", "--rate", "2"], "directed edges only"),
    ],
)
def test_bad_input_exits_2_with_its_cause(capsys, words, said):
    assert main(words) == 2
    printed = capsys.readouterr()
    assert said in printed.err
    assert not printed.out


def test_undersample_prints_a_graph_that_reads_again(capsys):
    assert main(["undersample", "A -> A -> B -> C", "--rate", "2"]) == 0
    assert parse(capsys.readouterr().out).graph == parse("A -> A -> B; A -> C; A <-> B").graph


def test_the_fmri_graph(capsys, data):
    assert main(["solve", str(data / "mtl/measured.json"), "--json"]) == 0
    document = json.loads(capsys.readouterr().out)
    assert document["cost"] == 12
    assert [member["rates"] for member in document["members"]] == [[2]] * 6
