"""Nearest search through `solve`, held to brute force."""

import subprocess
import sys
from concurrent.futures import Future
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from grace_dash import Graph, Problem, parse, read, simulate, solve, undersample
from grace_dash.problem import Weights
from grace_dash.solver import compiling
from grace_dash.solver.nearest import scheduling
from grace_dash.solver.nearest.refuting import OneRateRefuter
from tests.oracle import brute
from tests.oracle.noisy import noisy_document


def withhold_kernels(monkeypatch):
    monkeypatch.setattr(compiling, "READY", {name: Future() for name in compiling.READY})
    monkeypatch.setattr(compiling, "begin", lambda *names: None)


@pytest.fixture(params=["one rate", "any rate", "branching"])
def prover(request, monkeypatch):
    """Each prover by itself: clingo works alone while no kernel is ready."""
    if request.param != "branching":
        withhold_kernels(monkeypatch)
        monkeypatch.setattr(scheduling, "_FEW_MISFITS", np.inf if request.param == "any rate" else -1)
    if request.param == "any rate":
        monkeypatch.setattr(OneRateRefuter, "rules", property(lambda self: 0 if 1 in self.rates else np.inf))


def noisy(causal, rate, seed):
    problem = Problem(simulate.with_errors(undersample(causal, rate), seed))
    return problem, problem.cost(causal, rate)


def solve_until(problem, cost, **options):
    costs = [np.inf]
    return solve(
        problem,
        time_limit=None,
        progress=lambda progress: costs.append(np.inf if progress.cost is None else progress.cost),
        stop=lambda: costs[-1] <= cost,
        **options,
    )


def assert_same_members(members, expected):
    assert [(m["edges"], m["rates"]) for m in members] == [(m["edges"], m["rates"]) for m in expected]
    assert [m["cost"] for m in members] == pytest.approx([m["cost"] for m in expected], abs=1e-6)


def assert_same_consensus(result, expected):
    found = tuple({tuple(edge) for edge in result[key]} for key in ("certain", "possible"))
    assert found == brute.consensus(expected)


@pytest.mark.parametrize(
    "size, seed", [*product([1, 2], range(3)), *product([3], range(24)), *product([4], range(8))]
)
def test_members_rates_and_bounds_equal_brute_force(prover, size, seed):
    document, tolerance = noisy_document(size, seed)
    expected = brute.members(document, tolerance=tolerance)
    result = solve(Problem.from_dict(document), tolerance=tolerance, limit=500).to_dict()
    assert result["optimal"]
    assert result["status"] == ("complete" if len(expected) <= 500 else "capped")
    if len(expected) <= 500:
        assert_same_members(result["members"], expected)
    assert_same_consensus(result, expected)
    for outcome, least in zip(result["by_rate"], brute.cost_table(document)[1].min(axis=1), strict=True):
        assert outcome["proven"]
        assert outcome["bound"] <= least + 1e-6
        assert outcome["cost"] is None or outcome["cost"] >= least - 1e-6


def test_a_list_of_two_holds_the_cheapest_and_knows_the_whole_consensus(prover):
    capped = 0
    for seed in range(100, 130):
        document, tolerance = noisy_document(3 + (seed % 15 == 0), seed)
        expected = brute.members(document, tolerance=tolerance)
        result = solve(Problem.from_dict(document), tolerance=tolerance, limit=2).to_dict()
        assert result["status"] == ("capped" if len(expected) > 2 else "complete"), seed
        assert [m["cost"] for m in result["members"]] == pytest.approx(
            [m["cost"] for m in expected[:2]], abs=1e-6
        )
        assert_same_consensus(result, expected)
        capped += len(expected) > 2
    assert capped >= 8


def test_equal_directed_and_bidirected_penalties_on_one_pair_are_both_paid(prover):
    """The paper's Listing 2 pays them once, and so would have the empty graph cost 1."""
    problem = replace(parse("A -> B; A <-> B"), known_absent=frozenset({("A", "A"), ("A", "B"), ("B", "A")}))
    result = solve(problem)
    assert (result.cost, result.status) == (2, "complete")
    assert_same_members(result.to_dict()["members"], brute.members(problem.to_dict()))


def test_the_highest_rates(prover):
    document = noisy_document(3, 1)[0] | {"rates": [62, 72]}
    assert_same_members(solve(Problem.from_dict(document)).to_dict()["members"], brute.members(document))


@pytest.mark.parametrize("size, rates", [(7, (1, 100)), (8, (1, 20)), (10, (2, 4))])
def test_larger_graphs_equal_a_count_of_every_completion(size, rates):
    causal = simulate.random_component(size, seed=size)
    rng = np.random.default_rng(size)
    undecided = np.append(rng.choice(size * size - 1, 6, replace=False), size * size - 1)
    graphs = np.repeat(causal.directed.reshape(1, -1), 2 ** len(undecided), axis=0)
    graphs[:, undecided] = list(product([False, True], repeat=len(undecided)))
    graphs = graphs.reshape(-1, size, size)
    problem = replace(
        noisy(causal, 3, seed=1)[0],
        rates=rates,
        known_present=frozenset(causal.pairs(graphs.all(axis=0))),
        known_absent=frozenset(causal.pairs(~graphs.any(axis=0))),
    )
    costs = {
        graph: min(problem.cost(graph, rate) for rate in problem.allowed_rates[:20])
        for graph in (Graph(causal.nodes, matrix) for matrix in graphs)
    }
    result = solve(problem, tolerance=12, time_limit=None)
    assert result.status == "complete"
    expected = {graph: cost for graph, cost in costs.items() if cost <= min(costs.values()) + 12}
    assert 1 < len(expected) < len(costs)
    assert {member.graph: member.cost for member in result.members} == expected


def test_both_provers_agree_on_five_nodes(monkeypatch):
    problem = replace(parse("A -> B -> C -> A -> A; C -> D -> E; B <-> E; A <-> D"), rates=(1, 5))
    branched = solve(problem, time_limit=None).to_dict()
    withhold_kernels(monkeypatch)
    refuted = solve(problem, time_limit=None).to_dict()
    assert branched["cost"] > 0
    assert branched["status"] == refuted["status"] == "complete"
    assert branched["members"] == refuted["members"]


def test_a_close_fit_of_twelve_nodes_is_complete_at_every_rate():
    causal = simulate.random_component(12, seed=2)
    measured = undersample(causal, 3)
    lost, *kept = measured.directed_edges
    problem = Problem(
        Graph.from_edges(causal.nodes, kept, measured.bidirected_edges), Weights(5, 5, {lost: 2})
    )
    result = solve(problem, time_limit=None)
    assert (result.status, result.cost) == ("complete", 2)
    assert [member.graph for member in result.members] == [
        member.graph for member in solve(Problem(measured)).members
    ]


@pytest.mark.parametrize("threads", [1, 3])
def test_the_fmri_graph(data, threads):
    result = solve(read(data / "mtl" / "measured.json"), time_limit=None, threads=threads)
    assert (result.cost, result.rates, len(result.members)) == (12, [2], 6)
    assert (result.status, result.optimal) == ("complete", True)


@pytest.mark.parametrize(
    "causal, rate",
    [(simulate.random_component(16, seed=1), 3), (simulate.random_modular(14, 5, seed=1), 2)],
    ids=["16 nodes", "70 nodes"],
)
def test_annealing_reaches_the_true_cost_and_claims_no_proof(causal, rate):
    problem, true_cost = noisy(causal, rate, seed=2)
    result = solve_until(problem, true_cost)
    assert result.cost <= true_cost
    assert (result.status, result.optimal, result.certain) == ("cancelled", False, None)
    assert all(problem.cost(member.graph, member.rates[0]) == member.cost for member in result.members)


def test_a_run_that_cannot_finish_its_proofs_ends_early_with_the_class_of_its_best(monkeypatch):
    monkeypatch.setattr(
        scheduling._Schedule,
        "_patience",
        lambda self: 0.5 if self._proving and self._lister.listed == self._search.best else np.inf,
    )
    problem, true_cost = noisy(simulate.random_component(14, seed=3), 2, seed=1)
    result = solve(problem, time_limit=250)
    assert result.seconds < 200
    assert (result.status, result.optimal) == ("timeout", False)
    assert result.by_rate[0].proven and not result.by_rate[-1].proven
    assert result.cost <= true_cost
    best = result.members[0]
    exact = solve(Problem(undersample(best.graph, best.rates[0])), exact=True)
    assert {member.graph for member in exact.members} <= {member.graph for member in result.members}


def test_there_is_an_answer_while_the_kernels_are_compiled(monkeypatch):
    withhold_kernels(monkeypatch)
    problem, _ = noisy(simulate.random_modular(20, 10, seed=1), 2, seed=1)
    result = solve_until(problem, problem.cost(Graph(problem.nodes, problem.graph.directed), 1))
    assert (result.status, result.rates, result.by_rate[0].proven) == ("cancelled", [1], True)


def test_a_tiny_problem_does_not_load_numba():
    script = "import sys, grace_dash as g; print(g.solve(g.parse('A <-> B')).cost, 'numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1.0", "False"]
