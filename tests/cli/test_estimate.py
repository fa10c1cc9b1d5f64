import json

import numpy as np
import pytest

from grace_dash import parse, read, simulate
from grace_dash.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for seed in range(2):
        values = simulate.linear_series(parse("A -> B; C; D").graph, 300, seed=0)[seed * 150 :][:150]
        np.savetxt(f"run{seed}.csv", np.c_[values, np.zeros(150)], delimiter=",", header="A,B,C,D,flat one")
    return tmp_path


def test_regions_interval_and_priors_reach_the_problem(folder, capsys):
    words = "estimate run*.csv --signal bold --regions A,Second=B --regions CD=C+D --interval 2 -o p.json"
    assert main([*words.split(), "--threshold", "0.001", "--no-skew-priors", "--prior", "CD", "A", "-3"]) == 0
    problem = read("p.json")
    assert problem.graph.directed_edges == [("A", "Second")]
    assert (problem.interval, problem.priors) == (2, {("CD", "A"): -3})
    assert problem.provenance["regions"] == {"A": ["A"], "Second": ["B"], "CD": ["C", "D"]}
    assert problem.provenance["files"] == ["run0.csv", "run1.csv"]
    out, notes = capsys.readouterr()
    assert "from 2 runs. Wrote p.json" in out and "skew" in notes


def test_a_constant_column_is_named_with_the_flag_that_drops_it(folder, capsys):
    words = ["estimate", "run0.csv", "--signal", "generic"]
    assert main(words) == 2
    assert '--drop "flat one"' in capsys.readouterr().err
    assert main([*words, "--drop", "flat one"]) == 0
    assert json.loads(capsys.readouterr().out)["nodes"] == ["A", "B", "C", "D"]


def test_the_columns_can_be_listed(folder, capsys):
    assert main(["estimate", "run0.csv", "--list", "--subject", "D"]) == 0
    assert capsys.readouterr().out.splitlines()[2:4] == ["C: a region", "D: tells the runs apart"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run0.csv -o p.json", "Say what the signal is"),
        ("run0.csv --signal generic -o run0.csv", "would replace the series"),
        ("run9.csv --signal generic", "Cannot read run9.csv"),
        ("square.npy --signal generic", "--orientation region-by-time"),
        ("run0.csv --signal generic --regions A,A=B", "'A' is listed more than once"),
        ("run0.csv --signal generic --regions A,B --interval 0", "positive number of seconds"),
        ("run0.csv --signal generic --regions A,B --prior A C 1", "no node 'C'"),
        ("run0.csv --signal generic --regions A,B --prior A B high", "--prior takes"),
    ],
)
def test_bad_input_exits_2_with_its_cause(folder, capsys, words, message):
    np.save("square.npy", np.eye(4))
    assert main(["estimate", *words.split()]) == 2
    assert message in capsys.readouterr().err


def test_the_raw_scans_give_the_published_measured_graph(data, tmp_path):
    files = [str(data / f"mtl/S{subject}_L.txt") for subject in range(2, 12)]
    regions = "CA1,CA23DG=CA2+CA3+DG,SUB,ERC,BA35,BA36,PHC"
    assert (
        main(
            ["estimate", *files, "--signal", "generic", "--regions", regions, "-o", str(tmp_path / "p.json")]
        )
        == 0
    )
    assert read(tmp_path / "p.json").graph == read(data / "mtl/measured.json").graph
