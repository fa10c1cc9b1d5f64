"""A class as a product of independent choices, once few edges are left open.

More causal edges never give fewer measured ones. So a pair of nodes that the lower and upper bounds measure
alike is the same for every graph between them, and any other pair depends only on the open edges that a walk
behind it can pass. Open edges that share no such pair can be chosen apart.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import prod

import numpy as np

from grace_dash.graph import Graph, Matrix
from grace_dash.graph.matrices import closure, product, unpacked
from grace_dash.members import Integers
from grace_dash.solver.batch import Batch

_MOST_OPEN, _MOST_IN_A_PART = 500, 12
_BATCH_SIZE = 2**14


@dataclass(frozen=True)
class Choices:
    """The graphs with the `fixed` edges and, from each part, the open edges that one row of its table has."""

    fixed: Matrix
    parts: list[Integers]
    tables: list[Matrix]

    def sample(self) -> Iterator[Batch]:
        """A few graphs among which every row of every table occurs."""
        if all(map(len, self.tables)):
            numbers = np.arange(max(map(len, self.tables)))
            yield self._batch([numbers % len(table) for table in self.tables])

    def every(self, wanted: int) -> Iterator[Batch]:
        """All the graphs, `wanted` or fewer at a time."""
        count, step = prod(map(len, self.tables)), min(wanted, _BATCH_SIZE)
        for start in range(0, count, step):
            numbers, rows = np.arange(start, min(start + step, count)), []
            for table in self.tables:
                numbers, row = np.divmod(numbers, len(table))
                rows.append(row)
            yield self._batch(rows)

    def _batch(self, rows: list[Integers]) -> Batch:
        has = np.hstack([table[row] for table, row in zip(self.tables, rows, strict=True)])
        return Batch(self.fixed, np.concatenate(self.parts), has).take(slice(None))


def choices(measured: Graph, lower: Matrix, upper: Matrix, rate: int) -> Choices | None:
    """The members at a rate that `possible_rates` admits, or None if too many open edges hang together."""
    codes = np.flatnonzero(upper & ~lower)
    if not 0 < len(codes) <= _MOST_OPEN:
        return None

    def measure(has: Matrix) -> tuple[Integers, Integers, Matrix]:
        """The pairs of either kind in which some graphs differ, and for each pair the graphs that misfit."""
        arrows, links = next(islice(Batch(lower, codes, has).undersamplings(), rate - 1, None))
        wanted = np.append(measured.directed.flat[arrows.codes], measured.bidirected.flat[links.codes])
        return (
            arrows.codes,
            links.codes,
            unpacked(np.vstack([arrows.bits, links.bits]), len(has)) != wanted[:, None],
        )

    arrows, links, _ = measure(np.outer([False, True], np.ones(len(codes), bool)))
    bearing = _bearing(upper, codes, arrows, links, rate)
    together = closure(product(bearing, bearing.T) | np.eye(len(codes), dtype=bool))
    largest = int(together.sum(axis=1).max())
    if largest > _MOST_IN_A_PART:
        return None
    # All parts run through their subsets at once: graph g has a part's j-th edge if bit j of g is set.
    has = np.arange(2**largest)[:, None] >> np.tril(together, -1).sum(axis=1) & 1 == 1
    misfits = measure(has)[2]
    parts = np.unique(together, axis=0)
    fitting = (~misfits[bearing[part].any(axis=0), : 2 ** part.sum()].any(axis=0) for part in parts)
    tables = [has[np.flatnonzero(fits)][:, part] for part, fits in zip(parts, fitting, strict=True)]
    return Choices(lower, [codes[part] for part in parts], tables)


def _bearing(upper: Matrix, codes: Integers, arrows: Integers, links: Integers, rate: int) -> Matrix:
    """For each open edge (row), the directed and then the bidirected pairs with a walk that may pass it."""
    size = len(upper)
    before, after = (ends[:, None] == np.arange(size) for ends in np.divmod(codes, size))
    for _ in range(rate - 1):
        before, after = before | product(upper, before.T).T, after | product(after, upper)
    directed = before[:, arrows // size] & after[:, arrows % size]
    return np.hstack([directed, after[:, links // size] | after[:, links % size]])
