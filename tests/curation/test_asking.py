from itertools import combinations, product
from math import prod

import numpy as np
import pytest

from grace_dash import Problem, solve
from grace_dash.curation import choices, narrow, questions, with_known
from tests.curation.cases import brute_result, edge_sets, noisy, table_result
from tests.oracle import brute


@pytest.mark.parametrize("seed", range(12))
def test_questions_are_ranked_and_counted_truly(seed):
    result = brute_result(noisy(seed), tolerance=seed % 3 / 2)
    graphs = edge_sets(result.members)
    holders = {
        edge: frozenset(graph for graph in graphs if edge in graph)
        for edge in frozenset.union(*graphs) - frozenset.intersection(*graphs)
    }
    asked = questions(result, count=9)
    assert len(asked) == len({frozenset([side, frozenset(graphs) - side]) for side in holders.values()})
    worst = [max(question.yes, question.no) for question in asked]
    assert worst == sorted(worst)
    for question in asked:
        edge = (question.source, question.target)
        assert (question.yes, question.no) == (len(holders[edge]), len(graphs) - len(holders[edge]))
        assert {edge, *question.together} == {other for other in holders if holders[other] == holders[edge]}
        assert set(question.excludes) == {other for other in holders if not holders[other] & holders[edge]}


def test_a_capped_list_claims_no_relations_and_still_asks_of_every_open_edge():
    document = brute.measured_document(3, 511, 2) | {"rates": [2, 2]}
    result = solve(Problem.from_dict(document), limit=1)
    certain, possible = brute.consensus(brute.members(document))
    asked = questions(result)
    assert {(question.source, question.target) for question in asked} == possible - certain
    for question in asked:
        assert (
            question.yes == 1 - question.no == ((question.source, question.target) in result.members[0].edges)
        )
    assert choices(result) is None
    (question,) = questions(table_result([[1, 1, 0], [0, 0, 1]], "capped"))
    assert question.together == question.excludes == []


def finest_split(graphs):
    """Every set of edges that is independent of the rest is tried; the smallest ones are the factors."""
    edges = frozenset.union(*graphs) - frozenset.intersection(*graphs)
    subsets = (frozenset(part) for size in range(len(edges)) for part in combinations(edges, size + 1))
    free = [
        part
        for part in subsets
        if len({graph & part for graph in graphs}) * len({graph - part for graph in graphs}) == len(graphs)
    ]
    return {part for part in free if not any(other < part for other in free)}


def random_product(rng):
    """Rows that are a product of random tables and parity checks, with shuffled columns."""
    parts = []
    for width in rng.integers(1, 4, 3):
        rows = np.array(list(product([0, 1], repeat=width)))
        keep = rows.sum(axis=1) % 2 == 0 if rng.random() < 0.5 else rng.random(len(rows)) < 0.7
        parts.append(rows[keep] if keep.any() else rows)
    table = np.array([np.concatenate(rows) for rows in product(*parts)])
    return rng.permutation(rng.permutation(table, axis=1))


@pytest.mark.parametrize("seed", range(60))
def test_choices_are_the_finest_true_product(seed):
    result = table_result(random_product(np.random.default_rng(seed)))
    graphs, found = edge_sets(result.members), choices(result)
    assert {frozenset(choice.edges) for choice in found} == finest_split(graphs)
    options = [[choice.option(row) for row in range(len(choice))] for choice in found]
    certain = frozenset.intersection(*graphs)
    assert {certain.union(*picked) for picked in product(*options)} == set(graphs)
    assert prod(map(len, found)) == len(graphs)
    for choice in found:
        for row in range(len(choice)):
            left = narrow(result, with_known(result.problem, *choice.answer(row))).members
            assert len(left) * len(choice) == len(graphs)
            assert {graph & set(choice.edges) for graph in edge_sets(left)} == {frozenset(choice.option(row))}


def test_edges_independent_in_pairs_are_not_taken_for_independent():
    parity = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
    found = choices(
        table_result([[*one, free, *other] for one in parity for free in (0, 1) for other in parity])
    )
    assert [(len(choice.edges), len(choice)) for choice in found] == [(3, 4), (1, 2), (3, 4)]


def test_choices_at_one_rate():
    result = brute_result(noisy(3), tolerance=1)
    for rate in result.rates:
        graphs = edge_sets(member for member in result.members if rate in member.rates)
        assert {frozenset(choice.edges) for choice in choices(result, rate)} == finest_split(graphs)


@pytest.mark.parametrize("rows", [[], [[1, 0]]])
def test_nothing_is_open_in_a_class_of_one_or_none(rows):
    assert questions(table_result(rows)) == choices(table_result(rows)) == []
