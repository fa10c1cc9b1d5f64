"""A problem under construction, which every reader of a list of edges fills in."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.formats.reading import Reading
from grace_dash.graph import Graph, Pair
from grace_dash.problem import Problem, Weights

DIRECTED, BIDIRECTED = "directed", "bidirected"
ARROWS = {DIRECTED: "->", BIDIRECTED: "<->"}


@dataclass
class Draft:
    """Nodes in order of first mention, and edges and weights by kind."""

    nodes: dict[str, int] = field(default_factory=dict)
    edges: dict[str, set[Pair]] = field(default_factory=lambda: {kind: set() for kind in ARROWS})
    weights: dict[str, dict[Pair, float]] = field(default_factory=lambda: {kind: {} for kind in ARROWS})
    positions: dict[str, tuple[float, float]] = field(default_factory=dict)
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
        pair = self._pair(kind, source, target)
        if present:
            self.edges[kind].add(pair)
        if weight is not None and self.weights[kind].setdefault(pair, weight) is not weight:
            if self.weights[kind][pair] != weight:
                raise InputError(f"{source} {ARROWS[kind]} {target} is given two different weights.")

    def add_unoriented(self, source: str, mark: str, target: str) -> None:
        """Record an edge that is neither directed nor bidirected. Its pair will count as not measured."""
        self.node(source)
        self.node(target)
        self.unoriented[source, target] = f"{source} {mark} {target}"

    def _pair(self, kind: str, source: str, target: str) -> Pair:
        first, second = self.node(source), self.node(target)
        if kind == BIDIRECTED and first == second:
            raise InputError(f"A bidirected edge joins two different nodes, not {source!r} with itself.")
        return (target, source) if kind == BIDIRECTED and first > second else (source, target)

    def leave_out(self, what: str, items: Iterable[str]) -> None:
        """Report the items, if any, that have no counterpart in a problem."""
        if items := list(dict.fromkeys(items)):
            self.notices.append(f"Left out {counted(len(items), what)}: {some(items)}.")

    def reading(self, **fields: Any) -> Reading:
        """The finished problem, with any further fields of `Problem`."""
        for first, second in self.unoriented:
            for kind in ARROWS if first != second else [DIRECTED]:
                for pair in self._pair(kind, first, second), self._pair(kind, second, first):
                    if pair not in self.edges[kind]:
                        self.weights[kind][pair] = 0
        if self.unoriented:
            self.notices.append(
                f"Left out {counted(len(self.unoriented), 'undirected or partly oriented edge')}: "
                f"{some(self.unoriented.values())}. Such a pair counts as not measured (weight 0)."
            )
        graph = Graph.from_edges(self.nodes, self.edges[DIRECTED], self.edges[BIDIRECTED])
        weights = Weights(1, 1, self.weights[DIRECTED], self.weights[BIDIRECTED])
        problem = Problem(graph, **{"weights": weights, "positions": self.positions} | fields)
        return Reading(problem, tuple(self.notices))


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "link"), counted(1200, "link| at lag 2")
    ('1 link', '1,200 links at lag 2')
    """
    head, _, tail = noun.partition("|")
    return f"{count:,} {head}{'' if count == 1 else 's'}{tail}"


def some(items: Iterable[str], most: int = 8) -> str:
    """The first few items, for a message."""
    first = list(islice(items, most + 1))
    return ", ".join(first[:most]) + (", …" if len(first) > most else "")


def number(text: object, what: str) -> float:
    """A finite number, or an error that says what it should have been."""
    try:
        value = float(text)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        value = float("nan")
    if value - value != 0:
        raise InputError(f"{what} must be a number, not {str(text)[:40]!r}.")
    return value
