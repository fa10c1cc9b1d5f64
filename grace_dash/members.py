"""The listed members of a class, as a table: 100,000 of them are cheap to hold and to filter."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grace_dash.graph import Graph, Matrix, Pair
from grace_dash.schema import plain

Integers = NDArray[np.intp]


@dataclass(frozen=True)
class Member:
    """A causal graph, its cost, and every allowed rate at which it reaches that cost."""

    graph: Graph
    rates: tuple[int, ...]
    cost: float

    @property
    def edges(self) -> list[Pair]:
        return self.graph.directed_edges


@dataclass(frozen=True, eq=False)
class Members:
    """A sequence of `Member`, with one row of `has`, `fits` and `costs` for each.

    An edge is coded as `source * len(nodes) + target`. Every member has the `fixed` edges; `has[i, j]` says
    whether member i has the edge `open[j]`; `fits[i, j]` whether it reaches its cost at `rates[j]`.
    `fixed`, `open` and `rates` are sorted. A column of `has` or `fits` may be constant.
    """

    nodes: tuple[str, ...]
    fixed: Integers
    open: Integers
    has: Matrix
    rates: Integers
    fits: Matrix
    costs: NDArray[np.float64]

    @classmethod
    def from_rows(
        cls, nodes: tuple[str, ...], rows: Iterable[tuple[Iterable[int], Iterable[int], float]]
    ) -> "Members":
        """Build the table from each member's edge codes, rates and cost."""
        edges, rates, costs = [], [], []
        for codes, fitting, cost in rows:
            edges.append(np.fromiter(codes, np.intp))
            rates.append(np.fromiter(fitting, np.intp))
            costs.append(cost)
        columns, has = _incidence(edges)
        shared = has.all(axis=0)
        return cls(
            nodes,
            columns[shared],
            columns[~shared],
            has[:, ~shared],
            *_incidence(rates),
            np.array(costs, float),
        )

    def __len__(self) -> int:
        return len(self.costs)

    def __getitem__(self, row: int) -> Member:
        rates = tuple(self.rates[self.fits[row]].tolist())
        return Member(Graph(self.nodes, self.matrix(row)), rates, float(self.costs[row]))

    def __iter__(self) -> Iterator[Member]:
        return (self[row] for row in range(len(self)))

    def codes(self, row: int) -> Integers:
        """The sorted edge codes of one member."""
        return np.sort(np.concatenate([self.fixed, self.open[self.has[row]]]))

    def matrix(self, row: int) -> Matrix:
        size = len(self.nodes)
        matrix = np.zeros((size, size), bool)
        matrix.flat[self.codes(row)] = True
        return matrix

    @property
    def edge_counts(self) -> Integers:
        return len(self.fixed) + np.count_nonzero(self.has, axis=1)

    def take(self, rows: Integers | Matrix | slice) -> "Members":
        """The members picked by row numbers, a mask or a slice."""
        return replace(self, has=self.has[rows], fits=self.fits[rows], costs=self.costs[rows])

    def in_order(self) -> "Members":
        """Sorted by cost, then number of edges, then the edges in the order of the nodes."""
        # Of two equally long edge lists, the earlier one has the first edge at which they differ.
        lacks = ~np.packbits(self.has, axis=1)
        words = np.pad(lacks, ((0, 0), (0, -lacks.shape[1] % 8))).copy(order="C").view(">u8")
        return self.take(np.lexsort([*words.T[::-1].astype(np.uint64), self.edge_counts, self.costs]))

    def to_dicts(self) -> list[dict[str, Any]]:
        """The `members` of a result document. They share the lists that stand for single edges."""
        size = len(self.nodes)
        codes = np.concatenate([self.fixed, self.open[self.has.any(axis=0)]]).tolist()
        pairs = {code: [self.nodes[code // size], self.nodes[code % size]] for code in codes}
        return [
            {
                "edges": [pairs[code] for code in self.codes(row).tolist()],
                "rates": self.rates[self.fits[row]].tolist(),
                "cost": plain(cost),
            }
            for row, cost in enumerate(self.costs.tolist())
        ]


def _incidence(rows: list[Integers]) -> tuple[Integers, Matrix]:
    """The distinct values in the rows, and which row holds which."""
    values, columns = np.unique(np.concatenate([np.empty(0, np.intp), *rows]), return_inverse=True)
    table = np.zeros((len(rows), len(values)), bool)
    table[np.repeat(np.arange(len(rows)), [len(row) for row in rows]), columns] = True
    return values, table
