"""Challenges: given a measured graph, draw a causal graph that explains it."""

from dataclasses import dataclass
from itertools import product
from random import Random
from string import ascii_uppercase
from typing import Literal

import networkx as nx

from grace_dash.curation import assess
from grace_dash.errors import InputError
from grace_dash.graph import Graph, undersample
from grace_dash.graph.components import digraph
from grace_dash.problem import Problem

Level = Literal["easy", "medium", "hard"]


@dataclass(frozen=True)
class _Recipe:
    nodes: int
    edges: tuple[int, int]
    rates: tuple[int, int]


LEVELS: dict[Level, _Recipe] = {
    "easy": _Recipe(nodes=3, edges=(3, 4), rates=(2, 2)),
    "medium": _Recipe(nodes=4, edges=(5, 6), rates=(2, 2)),
    "hard": _Recipe(nodes=5, edges=(6, 7), rates=(2, 4)),
}


@dataclass(frozen=True)
class Challenge:
    """A problem, and the `hidden` causal graph that it was measured from, at one of the `hinted` rates.

    Any member of the problem's class wins, whatever its rate.
    """

    problem: Problem
    hidden: Graph
    hinted: range

    def rate_for(self, causal: Graph) -> int:
        """The rate at which to judge an answer: one at which it fits exactly, or else the best hinted one."""
        costs = assess(self.problem, causal).costs
        exact = [rate for rate, cost in costs.items() if cost == 0]
        return min([*self.hinted, *exact], key=costs.__getitem__)


def challenge(level: Level, seed: int) -> Challenge:
    """The challenge with this number, the same on every machine and in every release.

    Its hidden graph is connected, every node shows in the measurement, and copying the measurement loses.

    >>> challenge("hard", 7) == challenge("hard", 7)
    True
    """
    if level not in LEVELS:
        raise InputError(f"The level is easy, medium or hard, not {level!r}.")
    recipe = LEVELS[level]
    nodes = ascii_uppercase[: recipe.nodes]
    low, high = recipe.rates
    draw = Random(f"{level} {seed}").random  # the one method whose stream Python promises to keep

    def between(least: int, most: int) -> int:
        return least + int(draw() * (most - least + 1))

    while True:
        pairs = sorted(product(nodes, repeat=2), key=lambda _: draw())
        hidden = Graph.from_edges(nodes, pairs[: between(*recipe.edges)])
        measured = undersample(hidden, between(low, high))
        problem = Problem(measured, title=f"Challenge {seed} ({level})")
        if (
            nx.is_weakly_connected(digraph(hidden.directed))
            and (measured.directed | measured.directed.T).any(axis=0).all()
            and measured.directed.mean() <= 0.7
            and assess(problem, Graph(nodes, measured.directed)).cost > 0
        ):
            return Challenge(problem, hidden, range(low, high + 1))
