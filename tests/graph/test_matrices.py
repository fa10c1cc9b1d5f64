import networkx as nx
import numpy as np
import pytest

from grace_dash.graph import matrices
from grace_dash.graph.components import digraph


@pytest.mark.parametrize("size", [1, 9, 64, 130])
@pytest.mark.parametrize("words_a_round", [0, 10**9], ids=["loop", "reduceat"])
def test_sparse_and_dense_products_count_alike(monkeypatch, size, words_a_round):
    monkeypatch.setattr(matrices, "_WORDS_A_ROUND", words_a_round)
    rng = np.random.default_rng(size)
    for densities in rng.choice([0, 0.02, 0.3], (20, 3)):
        pairs, left, right = rng.random((3, size, size)) < densities[:, None, None]
        assert np.array_equal(matrices.product(left, right), left.astype(int) @ right > 0)
        assert np.array_equal(matrices.meeting(pairs, left, right), pairs & (left.astype(int) @ right.T > 0))


@pytest.mark.parametrize("size", [1, 9, 70])
def test_the_closure_is_that_of_networkx(size):
    rng = np.random.default_rng(size)
    for degree in (0.5, 1, 1.5, 2):
        matrix = rng.random((size, size)) < degree / size
        expected = nx.to_numpy_array(nx.transitive_closure(digraph(matrix)), range(size)) > 0
        assert np.array_equal(matrices.closure(matrix), expected)
