import subprocess
import sys

import clingo
import pytest

from grace_dash import Graph, Problem
from grace_dash.solver.program import logic_program
from tests.oracle import brute
from tests.oracle.noisy import noisy_document


def optimal_models(program):
    solver = clingo.Control(["--models=0", "--opt-mode=optN"])
    solver.add("base", [], program)
    solver.ground([("base", [])])
    with solver.solve(yield_=True) as models:
        shown = [model.symbols(shown=True) for model in models if model.optimality_proven or not model.cost]
    return {
        (
            frozenset(
                tuple(name.string for name in atom.arguments) for atom in atoms if atom.name == "causes"
            ),
            next(atom.arguments[0].number for atom in atoms if atom.name == "rate"),
        )
        for atoms in shown
    }


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("seed", [0, 1, 2, 5, 6, 7, 8, 11, 12, 13])
def test_optimal_models_are_the_members(seed, exact):
    document = noisy_document(3, seed)[0]
    if exact and seed % 2:
        document |= brute.measured_document(3, 37 * seed, document["rates"][0])
    assert optimal_models(logic_program(Problem.from_dict(document), exact)) == {
        (frozenset(map(tuple, member["edges"])), rate)
        for member in brute.members(document, exact)
        for rate in member["rates"]
    }


@pytest.mark.parametrize(
    "name", ['a"). :- . %', "back\\slash", "two\nlines", "%* Précunéus", "#include <x>."]
)
def test_names_stay_text(name):
    problem = Problem(Graph.from_edges([name, "B"], [(name, "B")]), rates=(1, 1))
    assert optimal_models(logic_program(problem)) == {(frozenset({(name, "B")}), 1)}


def test_the_command_in_its_first_line_runs_and_pays_both_penalties_of_a_pair(tmp_path):
    document = {"nodes": ["A", "B"], "directed": [["A", "B"]], "bidirected": [["A", "B"]], "rates": [1, 1]}
    program = logic_program(Problem.from_dict(document | {"known": {"absent": [["A", "B"]]}}))
    (tmp_path / "FILE").write_text(program, encoding="utf-8")
    command = program.splitlines()[0].split(": ")[1].split()
    run = subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, capture_output=True, text=True)
    assert "OPTIMUM FOUND" in run.stdout
    assert "Optimization : 2" in run.stdout
    assert not run.stderr
