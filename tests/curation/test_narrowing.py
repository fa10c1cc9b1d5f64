from dataclasses import replace

import pytest

from grace_dash import Graph, InputError, Problem, Weights, solve
from grace_dash.curation import mark_of, marked_rows, narrow, row_of, select, with_known, with_mark
from tests.curation.cases import brute_result, knowing, noisy, reachable, table_result
from tests.oracle import brute

ANSWER = ("problem", "status", "cost", "optimal", "members", "certain", "possible")


@pytest.mark.parametrize(
    ("make", "settings"),
    [(reachable, {"exact": True}), (reachable, {}), (noisy, {}), (noisy, {"tolerance": 1})],
)
def test_narrowing_equals_a_new_solve_or_is_refused(make, settings):
    exact, narrowed_count, refused_count = settings.get("exact", False), 0, 0
    for seed in range(6):
        result = solve(Problem.from_dict(make(seed)), **settings)
        for count in (1, 2, 3):
            document = knowing(make(seed), seed, count)
            problem, expected = Problem.from_dict(document), brute.members(document, **settings)
            narrowed = narrow(result, problem)
            assert (narrowed is None) == (not exact and expected[0]["cost"] > result.cost)
            if narrowed is None:
                refused_count += 1
                continue
            narrowed_count += 1
            found, solved = narrowed.to_dict(), solve(problem, **settings).to_dict()
            assert found["members"] == expected
            assert {key: found[key] for key in ANSWER} == {key: solved[key] for key in ANSWER}
            assert_true_at_each_rate(narrowed, document, exact)
    assert narrowed_count and (exact or refused_count)


def assert_true_at_each_rate(result, document, exact):
    rates, table = brute.cost_table(document, exact)
    for outcome in result.by_rate:
        costs = table[rates.index(outcome.rate)]
        assert outcome.cost is None or outcome.cost in costs
        assert costs.min() > 0 if outcome.bound is None else outcome.bound <= costs.min()


def test_any_other_change_needs_a_new_solve():
    result = table_result([[1, 0], [0, 1]])
    known = with_known(result.problem, present=[("A", "A")])
    assert len(narrow(result, known).members) == 1
    assert narrow(replace(result, status="capped"), known) is None
    assert narrow(narrow(result, known), result.problem) is None
    for change in (
        {"rates": (1, 5)},
        {"weights": Weights(absent=2)},
        {"weights": Weights(bidirected={("A", "B"): 2})},
        {"priors": {("A", "B"): 1}},
        {"graph": Graph.from_edges("ABCD", ["AB"])},
        {"graph": Graph("AB")},
    ):
        assert narrow(result, replace(known, **change)) is None


def test_notes_and_positions_keep_even_a_partial_result():
    result = table_result([[1, 0], [0, 1]], "timeout")
    kept = narrow(result, replace(result.problem, notes="later", positions={"A": (1, 2)}))
    assert (kept.problem.notes, kept.status, len(kept.members)) == ("later", "timeout", 2)


def test_a_new_answer_replaces_the_old():
    problem = with_known(with_known(Problem(Graph("AB")), present=[("A", "B")]), absent=[("A", "B")])
    assert (problem.known_present, problem.known_absent) == (set(), {("A", "B")})


def test_filters_and_orders_agree_with_plain_lists():
    result = brute_result(noisy(3), tolerance=2)
    members, ceiling = list(result.members), result.cost + 1.5
    passing = [
        row
        for row, member in enumerate(members)
        if {1, 3} & set(member.rates) and member.cost <= ceiling and 3 <= len(member.edges) <= 5
    ]
    assert 5 < len(passing) < len(members)
    keys = {"cost": lambda m: m.cost, "rate": lambda m: m.rates[0], "edges": lambda m: len(m.edges)}
    for sort, key in keys.items():
        for descending in (False, True):
            rows = select(
                result,
                rates=[1, 3],
                max_cost=ceiling,
                min_edges=3,
                max_edges=5,
                sort=sort,
                descending=descending,
            )
            assert rows.tolist() == sorted(passing, key=lambda row: key(members[row]), reverse=descending)
    assert len(select(result, rates=[9], sort="rate")) == 0
    with pytest.raises(InputError, match="Did you mean 'edges'"):
        select(result, sort="edge")


def test_marks_follow_the_graph():
    result = brute_result(noisy(3), tolerance=2)
    assert [row_of(result.members, member.edges) for member in result.members] == list(
        range(len(result.members))
    )
    liked, disliked = result.members[7].edges, result.members[2].edges
    problem = with_mark(with_mark(result.problem, liked, "starred", "plausible"), disliked, "rejected")
    marked = narrow(result, problem)
    assert mark_of(problem, reversed(liked)).note == "plausible"
    assert select(marked, show="starred").tolist() == [7]
    assert select(marked, show="rejected").tolist() == [2]
    assert set(range(len(result.members))) - set(select(marked, show="unrejected")) == {2}
    assert list(marked_rows(result.members.take(slice(5, None)), problem.marks)) == [2]
    assert [mark.verdict for mark in with_mark(problem, liked).marks] == ["rejected"]


def test_a_graph_that_is_not_listed_has_no_row():
    members = table_result([[1, 1, 0], [1, 0, 1]]).members
    for edges in (["AB"], ["AA"], ["AA", "AB", "DD"], ["AA", "AZ"], ["AB", "DD"]):
        assert row_of(members, map(tuple, edges)) is None
