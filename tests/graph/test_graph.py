from math import gcd

import networkx as nx
import numpy as np
import pytest

from grace_dash import Graph, InputError, components, parse, undersample
from grace_dash.graph.matrices import product
from tests.oracle import brute


def test_undersampling_equals_the_definition():
    for code in np.random.default_rng(0).integers(2**16, size=200):
        for rate in (1, 2, 3, 6):
            expected = brute.measured_document(4, code, rate)
            assert undersample(Graph("ABCD", brute.every_graph(4)[code]), rate) == Graph.from_edges(
                **expected
            )


@pytest.mark.parametrize("size", [64, 70, 131])
@pytest.mark.parametrize("density", [0, 0.02, 0.5])
def test_the_sparse_product_equals_the_plain_one(size, density):
    left, right = np.random.default_rng(size).random((2, size, size)) < density
    assert np.array_equal(product(~left, right), ~left @ right)
    assert np.array_equal(product(left.T, right.T), left.T @ right.T)
    assert np.array_equal(product(left[:5], right[:, :9]), left[:5] @ right[:, :9])


def test_a_period_is_the_gcd_of_the_cycles():
    rng = np.random.default_rng(1)
    periods = set()
    for _ in range(200):
        graph = Graph("ABCDEFG", rng.random((7, 7)) < 0.18)
        for component in components(graph):
            cycles = nx.simple_cycles(nx.DiGraph(graph.directed_edges).subgraph(component.nodes))
            assert component.period == gcd(*map(len, cycles))
            periods.add(component.period)
    assert periods >= {0, 1, 2, 3}


def test_a_graph_cannot_be_changed():
    matrix = np.eye(2, dtype=bool)
    graph = Graph("AB", matrix)
    matrix[0, 1] = True
    assert graph.directed_edges == [("A", "A"), ("B", "B")]
    with pytest.raises(ValueError, match="read-only"):
        graph.directed[0, 1] = True


def test_only_a_causal_graph_is_undersampled():
    with pytest.raises(InputError, match="A <-> B"):
        undersample(parse("A <-> B").graph, 2)
