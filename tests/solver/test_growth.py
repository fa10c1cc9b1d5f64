import numpy as np

from grace_dash import Graph, undersample
from grace_dash.solver.growth import highest_rate
from grace_dash.solver.relations import Relations
from tests.oracle import brute


def bound(measured):
    return highest_rate(Relations.of(measured), 20)


def test_no_graph_of_four_nodes_is_measured_above_its_bound():
    """That takes in every periodic and every acyclic graph of this size."""
    bounded = 0
    for rate in range(2, 7):
        both = np.stack([brute.walks(4, rate), brute.common_causes(4, rate) * ~np.eye(4, dtype=bool)], axis=1)
        for directed, bidirected in np.unique(both, axis=0) == 1:
            highest = bound(Graph("ABCD", directed, bidirected))
            assert highest >= rate
            bounded += highest < 20
    assert bounded > 20


def test_larger_graphs_are_not_either_and_many_meet_it():
    rng, met = np.random.default_rng(0), 0
    for _ in range(1500):
        size, rate = int(rng.integers(5, 40)), int(rng.integers(2, 5))
        # Every node has a few children, which is when the bound says most.
        causal = np.zeros((size, size), bool)
        causal[np.arange(size)[:, None], rng.integers(size, size=(size, rng.integers(2, 4)))] = True
        if rng.random() < 0.3:
            causal &= (np.arange(size)[:, None] + 1 - np.arange(size)) % 2 == 0  # period 2
        elif rng.random() < 0.2:
            causal = np.triu(causal | causal.T, 1)
        highest = bound(undersample(Graph(map(str, range(size)), causal), rate))
        assert highest >= rate
        met += highest == rate
    assert met > 20
