from dataclasses import replace

import pytest

from grace_dash import Graph, Problem, curation, solve, undersample

NAMES = ["<b>x</b>", "=1+1", "a_b & c", "Précunéus"]


@pytest.fixture(scope="session")
def result():
    """A complete class at several rates, with awkward names, a star and a rejection."""
    causal = Graph(NAMES, [[1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 1], [0, 0, 1, 1]])
    found = solve(Problem(undersample(causal, 3), rates=(1, 4), title="<i>T</i>", notes="<script>1</script>"))
    assert len(found.members) > 3
    assert len(found.rates) > 1
    problem = curation.with_mark(
        found.problem, found.members[1].edges, "starred", '=SUM(A1), "so"\n<img src=x>'
    )
    problem = curation.with_mark(problem, found.members[2].edges, "rejected")
    return replace(found, problem=problem)


@pytest.fixture(scope="session")
def capped(result):
    return solve(result.problem, limit=2)
