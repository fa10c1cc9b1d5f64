"""A problem under construction, which every reader of a list of edges fills in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from unicodedata import normalize

import numpy as np

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.formats.reading import Reading
from grace_dash.formats.words import counted, some
from grace_dash.graph import Graph, Pair
from grace_dash.problem import Problem, Weights
from grace_dash.schema import plain

DIRECTED, BIDIRECTED = "directed", "bidirected"
ARROWS = {DIRECTED: "->", BIDIRECTED: "<->"}


@dataclass
class Draft:
    """Nodes in order of first mention, and edges and weights by kind."""

    nodes: dict[str, int] = field(default_factory=dict)
    edges: dict[str, set[Pair]] = field(default_factory=lambda: {kind: set() for kind in ARROWS})
    weights: dict[str, dict[Pair, float]] = field(default_factory=lambda: {kind: {} for kind in ARROWS})
    positions: dict[str, tuple[float, float]] = field(default_factory=dict)
    known: set[Pair] = field(default_factory=set)
    notices: list[str] = field(default_factory=list)
    unoriented: dict[Pair, str] = field(default_factory=dict)

    def node(self, name: str) -> int:
        if name not in self.nodes:
            limits.require(len(self.nodes) + 1, limits.NODES, "The number of nodes")
            self.nodes[name] = len(self.nodes)
        return self.nodes[name]

    def add(
        self, kind: str, source: str, target: str, weight: float | None = None, present: bool = True
    ) -> None:
        """Record an edge, or with `present` false only the weight of its absence."""
        pair = self.pair(kind, source, target)
        if present:
            self.edges[kind].add(pair)
        if weight is None:
            return
        if weight < 0:
            raise InputError(f"A weight cannot be negative, found {weight:g}.")
        if self.weights[kind].setdefault(pair, weight) != weight:
            raise InputError(f"{source} {ARROWS[kind]} {target} is given two different weights.")

    def add_marked(self, first: str, mark: str, second: str, weight: float | None = None) -> None:
        """Record an edge that is written with a mark between its ends, such as `<--` or `o-o`."""
        if mark in ("<-", "<--"):
            self.add(DIRECTED, second, first, weight)
        elif mark in ("->", "-->", "<->"):
            self.add(BIDIRECTED if mark == "<->" else DIRECTED, first, second, weight)
        else:
            self.add_unoriented(first, mark, second)

    def add_unoriented(self, source: str, mark: str, target: str) -> None:
        """Record an edge that is neither directed nor bidirected. Its pair will count as not measured."""
        self.node(source)
        self.node(target)
        self.unoriented[source, target] = f"{source} {mark} {target}"

    def pair(self, kind: str, source: str, target: str) -> Pair:
        """The key of an edge: a bidirected one has the earlier node first."""
        first, second = self.node(source), self.node(target)
        if kind == BIDIRECTED and first == second:
            raise InputError(f"A bidirected edge joins two different nodes, not {source!r} with itself.")
        return (target, source) if kind == BIDIRECTED and first > second else (source, target)

    def leave_out(self, what: str, items: Iterable[str]) -> None:
        """Report the items, if any, that have no counterpart in a problem."""
        if items := list(dict.fromkeys(items)):
            self.notices.append(f"Left out {counted(len(items), what)}: {some(items)}.")

    def report_same_time(self, arrows: list[str]) -> None:
        if arrows:
            self.notices.append(
                f"Read {counted(len(arrows), 'same-time arrow')} as bidirected, since undersampling "
                f"makes no arrows within one time: {some(arrows)}."
            )

    def report_lookalikes(self) -> None:
        """In a list of edges, a slip in one name quietly makes another node."""
        spellings: dict[str, list[str]] = {}
        for name in self.nodes:
            spellings.setdefault(normalize("NFKC", name).casefold().rstrip("."), []).append(name)
        if alike := [" and ".join(map(repr, names)) for names in spellings.values() if len(names) > 1]:
            self.notices.append(
                f"These names are nearly the same, and are read as different nodes: {some(alike)}."
            )

    def reading(self) -> Reading:
        for first, second in self.unoriented:
            for kind in ARROWS if first != second else [DIRECTED]:
                for pair in self.pair(kind, first, second), self.pair(kind, second, first):
                    if pair not in self.edges[kind]:
                        self.weights[kind][pair] = 0
        if self.unoriented:
            self.notices.append(
                f"Left out {counted(len(self.unoriented), 'undirected or partly oriented edge')}: "
                f"{some(self.unoriented.values())}. Such a pair counts as not measured (weight 0)."
            )
        graph = Graph.from_edges(self.nodes, self.edges[DIRECTED], self.edges[BIDIRECTED])
        weights = Weights(1, 1, self.weights[DIRECTED], self.weights[BIDIRECTED])
        problem = Problem(graph, weights, frozenset(self.known), positions=self.positions)
        return Reading(problem, tuple(self.notices))


def weighted_edges(problem: Problem) -> Iterator[tuple[str, str, str, float]]:
    """The kind, source, target and weight of every measured edge."""
    graph = problem.graph
    for kind, matrix, weights in (
        (DIRECTED, graph.directed, problem.directed_weights),
        (BIDIRECTED, np.triu(graph.bidirected), problem.bidirected_weights),
    ):
        for (source, target), weight in zip(graph.pairs(matrix), weights[matrix].tolist(), strict=True):
            yield kind, source, target, plain(weight)


def needs_node_list(graph: Graph) -> bool:
    """Whether the edges alone would lose a node, or the order of the nodes."""
    mentioned = dict.fromkeys(name for pair in graph.directed_edges + graph.bidirected_edges for name in pair)
    return tuple(mentioned) != graph.nodes
