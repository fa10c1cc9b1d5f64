"""The cheapest graphs found so far, each once."""

from collections.abc import Iterable
from heapq import nsmallest

import numpy as np

from grace_dash.graph import Matrix
from grace_dash.members import Members
from grace_dash.problem import COST_DECIMALS, Numbers, Problem
from grace_dash.result import Settings
from grace_dash.solver.batch import Batch


class Tally:
    """Keeps the graphs within the tolerance of the best, up to one more than the limit. Not thread-safe.

    A graph is stored as the bits in which it differs from the first one kept, so it takes a few bytes.
    """

    def __init__(self, problem: Problem, settings: Settings) -> None:
        self._problem, self._settings = problem, settings
        self._reference: Matrix | None = None
        self._columns: dict[int, int] = {}
        self._kept: dict[bytes, tuple[float, bytes]] = {}
        self.best = np.inf
        self.revision = 0

    def __len__(self) -> int:
        return len(self._kept)

    @property
    def ceiling(self) -> float:
        """The most that a member may cost, as far as is known."""
        return round(self.best + self._settings.tolerance, COST_DECIMALS)

    def worst(self) -> float:
        return max((cost for cost, _ in self._kept.values()), default=-np.inf)

    def add(self, batch: Batch, table: Numbers) -> None:
        """Take in graphs with their cost (row) at each allowed rate (column)."""
        costs = table.min(axis=1)
        before, improved = len(self._kept), costs.min() < self.best
        if improved:
            self.best = float(costs.min())
            ceiling = self.ceiling
            self._kept = {key: entry for key, entry in self._kept.items() if entry[0] <= ceiling}
        admitted = (costs <= self.ceiling) & np.isfinite(costs)
        if admitted.any():
            fits = _rows(table[admitted] == costs[admitted, None])
            entries = zip(costs[admitted].tolist(), fits, strict=True)
            self._kept.update(zip(self._keys(batch.take(admitted)), entries, strict=True))
        if len(self._kept) > self._settings.limit + 1:
            self._kept = dict(self._cheapest(self._settings.limit + 1))
        self.revision += bool(improved) or len(self._kept) != before

    def _cheapest(self, count: int) -> list[tuple[bytes, tuple[float, bytes]]]:
        return nsmallest(count, self._kept.items(), key=lambda item: item[1][0])

    def _keys(self, batch: Batch) -> list[bytes]:
        if self._reference is None:
            self._reference = batch.take(slice(1)).stack()[0]
        always = batch.fixed ^ self._reference
        always.flat[batch.open] = False
        differs = batch.has ^ self._reference.flat[batch.open]
        varying = differs.any(axis=0)
        columns = [
            [self._columns.setdefault(code, len(self._columns)) for code in codes.tolist()]
            for codes in (np.flatnonzero(always), batch.open[varying])
        ]
        bits = np.zeros((len(batch), len(self._columns)), bool)
        bits[:, columns[0]] = True
        bits[:, columns[1]] = differs[:, varying]
        return _rows(bits)

    def members(self) -> Members:
        """The members to list, in order. Each open edge is in some of them, and not in all."""
        nodes, rates = self._problem.nodes, np.array(self._problem.allowed_rates)
        kept = dict(self._cheapest(self._settings.limit))
        if self._reference is None or not kept:
            return Members.from_rows(nodes, [])
        codes = np.array(list(self._columns), np.intp)
        differs = _table(kept, len(codes))
        order = np.argsort(codes)
        always = differs.all(axis=0)
        order = order[np.logical_xor(differs.any(axis=0), always)[order]]
        fixed = self._reference.copy()
        fixed.flat[codes[always]] ^= True
        fixed.flat[codes[order]] = False
        has = differs.take(order, axis=1)
        del differs  # as large as the list itself
        has ^= self._reference.flat[codes[order]]
        fits = _table((entry[1] for entry in kept.values()), len(rates))
        used = fits.any(axis=0)
        costs = np.array([entry[0] for entry in kept.values()])
        return Members(
            nodes, np.flatnonzero(fixed), codes[order], has, rates[used], fits[:, used], costs
        ).in_order()


def _rows(bits: Matrix) -> list[bytes]:
    """Each row as bytes, without trailing zeros, so that a column added later changes no row."""
    packed = np.zeros((len(bits), bits.shape[1] // 8 + 1), np.uint8)
    packed[:, : -(-bits.shape[1] // 8)] = np.packbits(bits, axis=1)
    return packed.view(f"S{packed.shape[1]}").ravel().tolist()


def _table(rows: Iterable[bytes], width: int) -> Matrix:
    packed = np.array(list(rows), f"S{width // 8 + 1}")
    return np.unpackbits(packed.view(np.uint8).reshape(len(packed), -1), axis=1, count=width).view(np.bool_)
