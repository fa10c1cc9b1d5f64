"""The graph that every other part speaks of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from grace_dash import limits
from grace_dash.errors import InputError, suggestion
from grace_dash.graph.matrices import Matrix

Pair = tuple[str, str]


@dataclass(frozen=True, eq=False, init=False)
class Graph:
    """Named nodes with directed and bidirected edges, as read-only matrices with row = source.

    A causal graph has no bidirected edge. `bidirected` is symmetric, with an empty diagonal.

    >>> Graph.from_edges("ABC", [("A", "B")], [("C", "B")])
    Graph(nodes=('A', 'B', 'C'), directed=[('A', 'B')], bidirected=[('B', 'C')])
    """

    nodes: tuple[str, ...]
    directed: Matrix
    bidirected: Matrix

    def __init__(
        self, nodes: Iterable[str], directed: ArrayLike | None = None, bidirected: ArrayLike | None = None
    ) -> None:
        names = _checked_names(nodes)
        arrows, links = _square(directed, len(names)), _square(bidirected, len(names))
        links = links | links.T
        if links.diagonal().any():
            name = names[links.diagonal().argmax()]
            raise InputError(f"A bidirected edge joins two different nodes, not {name!r} with itself.")
        arrows.flags.writeable = links.flags.writeable = False
        vars(self).update(nodes=names, directed=arrows, bidirected=links)

    @classmethod
    def from_edges(
        cls,
        nodes: Iterable[str],
        directed: Iterable[Sequence[str]] = (),
        bidirected: Iterable[Sequence[str]] = (),
    ) -> "Graph":
        """Build a graph from pairs of names. A pair that names no node is an error."""
        empty = cls(nodes)
        return cls(empty.nodes, empty.matrix(directed, "directed"), empty.matrix(bidirected, "bidirected"))

    @cached_property
    def index(self) -> dict[str, int]:
        """The row and column of each node."""
        return {name: row for row, name in enumerate(self.nodes)}

    def locate(self, pairs: Iterable[Sequence[str]], place: str) -> tuple[list[int], list[int]]:
        """The rows and the columns of named pairs. An error speaks of them as being in `place`."""
        index = self.index
        pairs = list(pairs)
        try:
            return [index[pair[0]] for pair in pairs], [index[pair[1]] for pair in pairs]
        except KeyError as error:
            name = error.args[0]
            raise InputError(
                f"In {place}: there is no node {name!r}.{suggestion(str(name), self.nodes)}"
            ) from None

    def matrix(self, pairs: Iterable[Sequence[str]], place: str = "the edges") -> Matrix:
        """The matrix over these nodes that holds just the named pairs."""
        matrix = np.zeros_like(self.directed)
        matrix[self.locate(pairs, place)] = True
        return matrix

    def pairs(self, matrix: Matrix) -> list[Pair]:
        """The named pairs that a matrix over these nodes holds, row by row."""
        return [(self.nodes[row], self.nodes[column]) for row, column in np.argwhere(matrix).tolist()]

    @property
    def directed_edges(self) -> list[Pair]:
        return self.pairs(self.directed)

    @property
    def bidirected_edges(self) -> list[Pair]:
        """Each bidirected edge once, with the earlier node first."""
        return self.pairs(np.triu(self.bidirected))

    def require_causal(self) -> None:
        """Refuse a graph with a bidirected edge."""
        if self.bidirected.any():
            first, second = self.bidirected_edges[0]
            raise InputError(
                f"A causal graph has directed edges only, but this one has {first} <-> {second}."
            )

    def __len__(self) -> int:
        return len(self.nodes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Graph) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @cached_property
    def _identity(self) -> tuple[tuple[str, ...], bytes]:
        return self.nodes, np.packbits([self.directed, self.bidirected]).tobytes()

    def __repr__(self) -> str:
        return (
            f"Graph(nodes={self.nodes}, directed={self.directed_edges}, bidirected={self.bidirected_edges})"
        )


def _checked_names(nodes: Iterable[str]) -> tuple[str, ...]:
    names = tuple(nodes)
    limits.require(len(names), limits.NODES, "The number of nodes")
    for name in names:
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"A node's name must be text, and not blank: found {name!r}.")
        if len(name) > limits.NAME_LENGTH:
            limits.require(len(name), limits.NAME_LENGTH, f"The length of the name {name[:20] + '…'!r}")
    if len(set(names)) < len(names):
        raise InputError(f"The node {Counter(names).most_common(1)[0][0]!r} is listed more than once.")
    return names


def _square(matrix: ArrayLike | None, size: int) -> Matrix:
    square = np.zeros((size, size), bool) if matrix is None else np.array(matrix, bool)
    if square.shape != (size, size):
        raise InputError(f"{size} nodes need a {size} × {size} matrix, not one of shape {square.shape}.")
    return square
