import numpy as np
import pytest

from grace_dash import Graph
from grace_dash.formats import parse
from grace_dash.learn import appearance, recurrence
from tests.oracle import brute


def measured_by_definition(code, rate):
    document = brute.measured_document(3, code, rate)
    return {*map(tuple, document["directed"])}, {*map(tuple, document["bidirected"])}


@pytest.mark.parametrize("rate", [1, 2, 3])
def test_every_edge_is_real_spurious_or_vanished(rate):
    for code, matrix in enumerate(brute.every_graph(3)):
        causal = Graph("ABC", matrix)
        truth, (directed, bidirected) = set(causal.directed_edges), measured_by_definition(code, rate)
        seen = appearance(causal, rate)
        assert set(seen.real.directed_edges) == directed & truth
        assert set(seen.spurious.directed_edges) == directed - truth
        assert set(seen.spurious.bidirected_edges) == bidirected
        assert set(seen.vanished.directed_edges) == truth - directed


def test_the_recurrence_is_the_earliest_and_shortest_that_lasts():
    for code, matrix in enumerate(brute.every_graph(3)):
        graphs = [measured_by_definition(code, rate) for rate in range(1, 19)]
        lasting = [
            (start, every)
            for start in range(1, 9)
            for every in range(1, 5)
            if graphs[start - 1 : -every] == graphs[start - 1 + every :]
        ]
        found = recurrence(Graph("ABC", matrix))
        assert (found.start, found.every) == min(lasting)


def test_a_recurrence_reads_as_words():
    assert str(recurrence(parse("A -> B -> C").graph)) == "Settles at rate 3"
    assert str(recurrence(parse("A -> B -> A").graph)) == "Repeats every 2 rates, from rate 1"


def test_a_cycle_past_the_highest_rate_is_not_guessed():
    rings = np.eye(15, dtype=bool)[[1, 2, 0, 4, 5, 6, 7, 3, 9, 10, 11, 12, 13, 14, 8]]  # 3 × 5 × 7 = 105
    assert recurrence(Graph("ABCDEFGHIJKLMNO", rings)) is None
