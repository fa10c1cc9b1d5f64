from itertools import product

import numpy as np

from grace_dash import Graph
from grace_dash.solver.parts import choices


def measure(graphs, rate):
    """The directed and bidirected edges of a stack of graphs, by counting walks."""
    walks = [np.linalg.matrix_power(graphs.astype(float), length) for length in range(rate + 1)]
    forks = sum(walk.mT @ walk for walk in walks[:-1])
    return np.stack([walks[-1] > 0, (forks > 0) & ~np.eye(graphs.shape[-1], dtype=bool)], axis=1)


def test_the_product_of_the_parts_is_what_trying_every_subset_gives():
    rng, several = np.random.default_rng(0), 0
    subsets = np.array(list(product([False, True], repeat=7)))
    for trial in range(300):
        size, rate = int(rng.integers(6, 30)), int(rng.integers(2, 6))
        edges = rng.random((size, size)) < 1 / size
        cycles = np.eye(size, dtype=bool)[rng.permutation(size)]
        base = (edges, np.triu(edges | edges.T, 1), cycles)[trial % 3]  # any, acyclic and periodic
        codes = rng.choice(size * size, 7, replace=False)
        graphs = np.repeat(base.reshape(1, -1), len(subsets), axis=0)
        graphs[:, codes] = subsets
        graphs = graphs.reshape(-1, size, size)
        measured = measure(graphs, rate)
        wanted = rng.choice(measured)
        members = graphs[(measured == wanted).all(axis=(1, 2, 3))]

        found = choices(Graph(map(str, range(size)), *wanted), graphs[0], graphs[-1], rate)
        listed = np.concatenate([batch.stack() for batch in found.every(3)])
        assert sorted(map(bytes, listed)) == sorted(map(bytes, members))
        (sample,) = (batch.stack() for batch in found.sample())
        assert np.array_equal(sample.any(axis=0), members.any(axis=0))
        assert np.array_equal(sample.all(axis=0), members.all(axis=0))
        several += sum(len(table) > 1 for table in found.tables) > 1
    assert several > 10
