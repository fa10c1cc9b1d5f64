import json
import subprocess
import sys

import pytest

from grace_dash import parse, read
from grace_dash.cli import main


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_arrow_text_to_a_file_and_to_standard_output(capsys):
    assert main(["convert", "A -> B; B <-> C", "h.graphml"]) == 0
    assert main(["convert", "h.graphml", "-"]) == 0
    assert json.loads(capsys.readouterr().out)["bidirected"] == [["B", "C"]]


def test_an_ambiguous_file_asks_for_a_flag(tmp_path, capsys):
    (tmp_path / "m.csv").write_text(",CA1,ERC\nCA1,0,1\nERC,0,0\n")
    (tmp_path / "b.csv").write_text("0,1\n1,0\n")
    assert main(["convert", "m.csv", "h.json"]) == 2
    assert "--sources columns  ERC drives CA1" in capsys.readouterr().err
    assert not (tmp_path / "h.json").exists()
    assert main(["convert", "m.csv", "h.json", "--sources", "columns", "--bidirected", "b.csv"]) == 0
    assert read("h.json").graph == parse("CA1 <- ERC <-> CA1").graph


def test_notices_go_to_standard_error(capsys):
    assert main(["convert", "A -> B -- C", "-", "--to", "gunfolds"]) == 0
    output = capsys.readouterr()
    assert json.loads(output.out) == {"1": {"2": 1}, "2": {}, "3": {}}
    assert "B -- C" in output.err
    assert "names of the nodes" in output.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.txt", "h.json"], "Cannot read missing.txt"),
        (["A -> B", "h.doc"], "ending '.doc'"),
        (["A -> B", "h.json", "--bidirected", "b.csv"], "no file 'b.csv'"),
    ],
)
def test_bad_input_exits_2(words, message, capsys):
    assert main(["convert", *words]) == 2
    assert message in capsys.readouterr().err


def test_text_formats_load_no_heavy_library():
    script = (
        "import sys; from grace_dash.cli import main; main(['convert', '-', 'h.csv']); "
        "main(['convert', 'h.csv', 'h.lp']); "
        "print({'scipy', 'pandas', 'openpyxl', 'dash'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], input="A -> B", text=True, capture_output=True)
    assert done.stdout.strip() == "set()"
    assert read("h.lp").graph == parse("A -> B").graph
