import subprocess
import sys

import numpy as np
import pytest

from grace_dash import Graph, InputError, Problem, Result, Weights, parse, simulate, solve, undersample

ENDLESS = Problem(Graph(f"X{number}" for number in range(12)))  # every long enough chain or in-tree fits


def test_members_arrive_while_it_runs_and_a_stop_keeps_them():
    reports = []
    result = solve(
        ENDLESS,
        limit=1_000_000,
        progress=lambda progress: reports.append((progress.members, progress.result())),
        stop=lambda: reports[-1][0] > 500,
    )
    count, interim = reports[-1]
    assert 500 < count <= len(interim.members) <= len(result.members)
    assert interim.status == result.status == "cancelled"
    assert result.certain is result.possible is None


def test_a_time_limit_gives_a_partial_list_that_says_so():
    result = solve(ENDLESS, limit=1_000_000, time_limit=0.3)
    assert result.status == "timeout"
    assert "may be missing" in result.caveats()[-1]


def test_a_class_of_just_the_limit_is_complete():
    problem = parse("1 -> 3 -> 1; 2 -> 4 -> 2")
    assert [solve(problem, limit=limit).status for limit in (2, 3)] == ["capped", "complete"]


def test_an_exact_solve_ignores_weights_and_priors_and_may_be_empty():
    document = {"nodes": ["A", "B"], "bidirected": [["A", "B"]], "weights": {"present": 0}}
    result = solve(Problem.from_dict(document | {"priors": [["A", "B", 3]]}), exact=True)
    assert (result.status, result.cost, len(result.members)) == ("complete", None, 0)
    assert result.problem.priors == {("A", "B"): 3}


def test_heavy_real_weights_lose_no_exact_member():
    measured = undersample(simulate.random_modular(10, 4, seed=2), 4)
    rng = np.random.default_rng(0)
    heavy = Weights(directed={edge: round(rng.uniform(1e5, 9e5), 3) for edge in measured.directed_edges})
    plain, weighted = solve(measured, limit=1e5), solve(Problem(measured, heavy), limit=1e5)
    assert plain.status == weighted.status == "complete"
    assert len(plain.members) > 20
    assert weighted.members.to_dicts() == plain.members.to_dicts()


def test_a_result_reopens_as_it_was_saved():
    document = solve(parse("A -> B -> C; A -> A; D")).to_dict()
    assert len(document["members"]) > 0
    assert Result.from_dict(document).to_dict() == document


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"limit": 0}, "limit"), ({"time_limit": -1}, "time limit"), ({"tolerance": float("nan")}, "tolerance")],
)
def test_bad_settings_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        solve(parse("A -> B"), **options)


def test_an_exact_class_loads_no_heavy_library():
    script = (
        "import sys, grace_dash as g; g.solve(g.parse('A -> B -> A'));"
        "print({'dash', 'numba', 'pandas', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
