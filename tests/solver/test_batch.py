import numpy as np
import pytest

from grace_dash import Problem
from grace_dash.solver import batch, sliced
from grace_dash.solver.batch import Batch
from tests.oracle import brute

DOCUMENT = {
    "nodes": list("ABCD"),
    "directed": [["A", "B"], ["B", "B"], ["C", "A"], ["D", "C"]],
    "bidirected": [["A", "B"], ["D", "B"]],
    "weights": {"present": 2, "absent": 0.3, "directed": [["A", "A", 0]], "bidirected": [["C", "A", 1.25]]},
    "priors": [["A", "C", 0.7], ["D", "D", -1.5]],
    "rates": [2, 9],
}


@pytest.mark.parametrize("cells", [0, np.inf], ids=["sliced", "dense"])
@pytest.mark.parametrize("count", [1, 2, 64, 700])
def test_both_ways_of_costing_equal_brute_force(monkeypatch, cells, count):
    monkeypatch.setattr(batch, "_DENSE_UP_TO_CELLS", cells)
    monkeypatch.setattr(sliced, "_WORDS_AT_ONCE", 200)
    expected = brute.cost_table(DOCUMENT)[1].T
    for shared in (0, 0b1000_0100_0010_0011):
        codes = np.random.default_rng(count).integers(2**16, size=count) | shared
        graphs = Batch.of(brute.every_graph(4)[codes] == 1)
        problem = Problem.from_dict(DOCUMENT)
        assert np.allclose(graphs.costs(problem, slack=np.inf), expected[codes])
        cheapest = graphs.costs(problem)
        assert np.array_equal(
            np.isclose(cheapest, cheapest.min(axis=1, keepdims=True)),
            np.isclose(expected[codes], expected[codes].min(axis=1, keepdims=True)),
        )
