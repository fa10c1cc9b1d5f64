"""Explanations, disagreements and hypotheses."""

from itertools import product

import numpy as np
import pytest

from grace_dash import Graph, InputError, Problem, parse
from grace_dash.curation import assess, disagreement, explain
from tests.curation.cases import brute_result, knowing, noisy
from tests.oracle import brute


@pytest.mark.parametrize("code", np.random.default_rng(0).integers(2**16, size=25).tolist())
def test_every_measured_edge_and_no_other_is_explained_by_real_walks(code):
    causal = Graph("ABCD", brute.every_graph(4)[code])
    for rate, (source, target) in product((1, 2, 4), product("ABCD", repeat=2)):
        measured = brute.measured_document(4, code, rate)
        walk, cause = (explain(causal, rate, source, target, bidirected) for bidirected in (False, True))
        assert (walk is not None) == ([source, target] in measured["directed"])
        assert (cause is not None) == (sorted([source, target]) in measured["bidirected"])
        if walk:
            assert [time for *_, time in walk.steps] == list(range(rate))
            assert (walk.walks[0][0], walk.walks[0][-1]) == (source, target)
            assert walk.edges <= set(causal.directed_edges)
        if cause:
            one, other = cause.walks
            assert (one[0], len(one), one[-1], other[-1]) == (other[0], len(other), source, target)
            assert 0 < cause.start < rate and cause.steps[-1][2] == rate - 1
            assert cause.edges <= set(causal.directed_edges)


@pytest.mark.parametrize("seed", range(20))
def test_a_hypothesis_costs_what_brute_force_says_and_the_parts_add_up(seed):
    code, document = seed * 97 % 512, noisy(seed) | {"rates": [2, 5]}
    known = knowing(document, seed, 2)
    problem, causal = Problem.from_dict(known), Graph("ABC", brute.every_graph(3)[code])
    rates, table = brute.cost_table(document)
    found = assess(problem, causal)
    assert found.costs == dict(zip(rates, table[:, code], strict=True))
    assert bool(found.contradicted) == np.isinf(brute.cost_table(known)[1][0, code])
    for rate in rates:
        detail, seen = disagreement(problem, causal, rate), brute.measured_document(3, code, rate)
        assert (
            detail.cost
            == found.costs[rate]
            == sum(p.cost for p in detail.added + detail.dropped + detail.priors)
        )
        for penalties, one, other in ((detail.added, seen, document), (detail.dropped, document, seen)):
            assert {(p.kind, p.source, p.target) for p in penalties} == {
                (kind, *pair)
                for kind in ("directed", "bidirected")
                for pair in one[kind]
                if pair not in other[kind]
            }
        literal = disagreement(problem, causal, rate, exact=True)
        assert literal.cost == len(detail.added + detail.dropped)


def test_a_hypothesis_is_matched_by_name():
    problem = parse("Aa -> Bb; Cc")
    assert assess(problem, parse("Bb; Aa -> Bb").graph).rates == [1]
    with pytest.raises(InputError, match=r"no node 'bb'\. Did you mean 'Bb'"):
        assess(problem, parse("Aa -> bb").graph)
    with pytest.raises(InputError, match="directed edges only"):
        assess(problem, parse("Aa <-> Bb").graph)


def test_the_verdict_compares_with_the_best():
    result = brute_result(noisy(1), tolerance=1)
    best, worst = result.members[0], result.members[len(result.members) - 1]
    assert assess(result.problem, best.graph).verdict(result).endswith("as good as the best graph.")
    assert f"{worst.cost - best.cost:g} more than the best graph." in assess(
        result.problem, worst.graph
    ).verdict(result)
