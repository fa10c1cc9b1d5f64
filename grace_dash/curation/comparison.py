"""Where a causal graph differs from another, and from the measurement."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from grace_dash.graph import Graph, Matrix, Pair, undersample
from grace_dash.problem import Numbers, Problem, Weights

Kind = Literal["directed", "bidirected", "prior"]


@dataclass(frozen=True)
class Comparison:
    """The edges that two causal graphs share, and those that only one has."""

    shared: list[Pair]
    only_first: list[Pair]
    only_second: list[Pair]


def compare(first: Graph, second: Graph) -> Comparison:
    """
    >>> compare(Graph.from_edges("AB", ["AA", "AB"]), Graph.from_edges("AB", ["AB", "BA"]))
    Comparison(shared=[('A', 'B')], only_first=[('A', 'A')], only_second=[('B', 'A')])
    """
    one, other = first.directed, over(first, second).directed
    return Comparison(first.pairs(one & other), first.pairs(one & ~other), first.pairs(other & ~one))


def over(reference: Graph, causal: Graph) -> Graph:
    """A causal graph on the reference's nodes, matched by name. A node that it leaves out has no edge."""
    causal.require_causal()
    if causal.nodes == reference.nodes:
        return causal
    return Graph(reference.nodes, reference.matrix(causal.directed_edges, "the causal graph"))


@dataclass(frozen=True)
class Penalty:
    """What is paid at one pair. The cost is 0 where the pair was not measured."""

    source: str
    target: str
    kind: Kind
    cost: float


@dataclass(frozen=True)
class Disagreement:
    """A causal graph held against a problem at one rate. Each list has its costliest entry first.

    `seen` is the causal graph undersampled. `added` edges are in it but were not measured, and `dropped` ones
    were measured but are not in it. `priors` are those paid. These three sum to `cost`. `contradicted` holds
    the known edges, present or absent, that the causal graph goes against: any one bars it from the class.
    """

    rate: int
    cost: float
    seen: Graph
    added: list[Penalty]
    dropped: list[Penalty]
    priors: list[Penalty]
    contradicted: list[Pair]


def disagreement(problem: Problem, causal: Graph, rate: int, exact: bool = False) -> Disagreement:
    """Just where a causal graph disagrees with a problem. `exact` sets weights and priors aside.

    >>> problem = Problem(Graph.from_edges("AB", ["AB"]))
    >>> disagreement(problem, Graph.from_edges("AB", ["AA", "AB"]), rate=1).added
    [Penalty(source='A', target='A', kind='directed', cost=1.0)]
    """
    if exact:
        problem = replace(problem, weights=Weights(), priors={})
    measured, causal = problem.graph, over(problem.graph, causal)
    seen, edges, priors = undersample(causal, rate), causal.directed, problem.prior_weights

    def penalties(kind: Kind, where: Matrix, weights: Numbers) -> list[Penalty]:
        paid = zip(measured.pairs(where), weights[where].tolist(), strict=True)
        return [Penalty(*pair, kind, cost) for pair, cost in paid]

    def only_in(one: Graph, other: Graph) -> list[Penalty]:
        return _costliest_first(
            penalties("directed", one.directed & ~other.directed, problem.directed_weights)
            + penalties("bidirected", np.triu(one.bidirected & ~other.bidirected), problem.bidirected_weights)
        )

    return Disagreement(
        rate=rate,
        cost=float(problem.costs(edges, seen.directed, seen.bidirected)),
        seen=seen,
        added=only_in(seen, measured),
        dropped=only_in(measured, seen),
        priors=_costliest_first(penalties("prior", np.where(edges, priors < 0, priors > 0), abs(priors))),
        contradicted=contradicted(problem, causal),
    )


def contradicted(problem: Problem, causal: Graph) -> list[Pair]:
    """The known edges that a causal graph goes against."""
    return problem.graph.pairs(np.where(causal.directed, problem.forbidden, problem.required))


def _costliest_first(penalties: list[Penalty]) -> list[Penalty]:
    return sorted(penalties, key=lambda penalty: -penalty.cost)
