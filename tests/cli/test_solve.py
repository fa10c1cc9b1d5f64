import io
import json
import os
import subprocess
import sys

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
        ([TWO_CYCLES, "--limit", "1"], "more were found"),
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


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_a_console_with_a_code_page_gets_the_answer(monkeypatch, encoding):
    def printed(*words):
        monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), encoding))
        assert main(["solve", "Ж -> Ж", *words]) == 0
        return console.buffer.getvalue()

    assert rb"\u0416 -> \u0416" in printed()
    assert json.loads(printed("--json"))["certain"] == [["Ж", "Ж"]]


def test_a_closed_pipe_ends_quietly_and_the_result_is_saved(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-u", "-m", "grace_dash", "solve", TWO_CYCLES, "-o", tmp_path / "result.json"]
    with os.fdopen(writing, "wb") as pipe:
        ended = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert len(read_result(tmp_path / "result.json").members) == 3
    assert os.name == "nt" or (ended.returncode == 141 and b"pipe" not in ended.stderr)


def test_the_answer_is_printed_when_it_cannot_be_saved(capsys, tmp_path):
    assert main(["solve", TWO_CYCLES, "-o", str(tmp_path / "nowhere" / "result.json")]) == 2
    printed = capsys.readouterr()
    assert "3 graphs fit exactly" in printed.out
    assert "nowhere" in printed.err
