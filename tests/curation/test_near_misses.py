from itertools import product

import pytest

from grace_dash import Problem, solve
from grace_dash.curation import rate_profile, survival
from tests.curation.cases import brute_result, noisy, reachable, table_result
from tests.oracle import brute


@pytest.mark.parametrize("seed", range(12))
def test_each_conclusion_falls_at_the_least_cost_that_overturns_it(seed):
    listed = brute.members(noisy(seed), tolerance=1)
    always, sometimes = brute.consensus(brute.members(noisy(seed)))
    certain, possible = brute.consensus(listed)
    expected = {}
    for pair in product("ABC", repeat=2):
        against = [member["cost"] for member in listed if (list(pair) in member["edges"]) != (pair in always)]
        if against and pair not in sometimes - always:
            expected[pair] = (pair in always, min(against) - listed[0]["cost"])
    found = survival(brute_result(noisy(seed), tolerance=1))
    assert {(edge.source, edge.target): (edge.present, edge.margin) for edge in found.overturned} == expected
    assert (set(found.kept), found.kept_absent, found.established) == (certain, 9 - len(possible), True)
    assert sum(found.levels.values()) == len(listed)


def test_a_capped_list_keeps_only_what_holds_for_the_unlisted_too():
    certain, _ = brute.consensus(brute.members(noisy(1), tolerance=1))
    found = survival(solve(Problem.from_dict(noisy(1)), tolerance=1, limit=1))
    assert set(found.kept) == certain
    assert {edge.margin for edge in found.overturned} == {None}
    assert not survival(table_result([[1]], "timeout")).established


@pytest.mark.parametrize(
    ("document", "exact"),
    [(reachable(seed), seed % 2 == 0) for seed in range(8)] + [(noisy(s), False) for s in range(6)],
)
def test_what_is_marked_proven_at_a_rate_is_true(document, exact):
    result = solve(Problem.from_dict(document), exact=exact)
    rates, table = brute.cost_table(document, exact)
    profile = rate_profile(result)
    assert [entry.rate for entry in profile] == list(rates)
    for entry, least in zip(profile, table.min(axis=1), strict=True):
        if entry.proof == "no fit":
            assert exact and least > 0
        else:
            assert result.cost <= entry.bound <= least
            assert (
                entry.cost == least if entry.proof == "least" else entry.cost is None or entry.cost >= least
            )
        assert entry.proof == "least" or entry.rate not in result.rates


def test_an_unfinished_search_proves_no_rate_that_it_did_not_settle():
    result = brute_result(noisy(1))
    unfinished = type(result)(result.problem, "timeout", False, result.members)
    assert result.cost > 0
    assert {entry.proof for entry in rate_profile(unfinished)} == {"unproven"}
