from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from grace_dash import Graph, Problem, simulate, undersample
from grace_dash.problem import Weights
from grace_dash.solver.nearest.chain import Chain, Climate, Landscape
from grace_dash.solver.prices import Prices


@pytest.mark.parametrize("size, rate", [*product([1, 5, 64, 65, 130], [2, 3]), (12, 7)])
def test_the_running_cost_stays_that_of_the_definition(size, rate):
    rng = np.random.default_rng(size)
    causal = simulate.random_component(size, rng)
    edges, others = causal.directed_edges, causal.pairs(~causal.directed)
    problem = Problem(
        simulate.with_errors(undersample(causal, rate), rng),
        Weights(1.5, 0.7, {pair: rng.random() for pair in others[::3]}),
        priors={pair: rng.normal() for pair in edges[::2] + others[::7]},
    )
    problem = replace(problem, known_present=frozenset(edges[::4]), known_absent=frozenset(others[::5]))
    prices = Prices.of(problem)
    chain = Chain(Landscape.of(problem, prices), prices.base, rate, problem.required, seed=1)
    for climate in (Climate(1.0, 1.0, 1.0, stress=2.0, pace=0.1), Climate(0.2, 3.0, 0.0)):
        chain.refresh()
        chain.advance(climate, 300_000)
        best = chain.best
        assert chain.least == pytest.approx(problem.cost(Graph(problem.nodes, best), rate))
        assert best[problem.required].all() and not best[problem.forbidden].any()
    assert size == 1 or chain.least < problem.cost(Graph(problem.nodes, problem.required), rate)
