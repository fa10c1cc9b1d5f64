"""Many causal graphs at once, and their costs by the definition of undersampling."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from grace_dash.graph import Matrix, undersamplings
from grace_dash.members import Integers
from grace_dash.problem import COST_DECIMALS, Numbers, Problem

_DENSE_UP_TO_CELLS = 20_000
_WORDS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Batch:
    """Graphs that all have the `fixed` edges. Graph i has the edge coded `open[j]` when `has[i, j]`.

    An edge's code is its flat index in a matrix. No open edge is a fixed one.
    """

    fixed: Matrix
    open: Integers
    has: Matrix

    @classmethod
    def of(cls, graphs: Matrix) -> "Batch":
        """The batch of one matrix, or of a stack of them."""
        stack = graphs.reshape(-1, *graphs.shape[-2:]) if graphs.ndim == 3 else graphs[None]
        fixed = np.logical_and.reduce(stack)
        varying = np.flatnonzero(stack.any(axis=0) & ~fixed)
        return cls(fixed, varying, stack.reshape(len(stack), -1)[:, varying])

    def __len__(self) -> int:
        return len(self.has)

    def take(self, rows: Matrix | slice) -> "Batch":
        has = self.has[rows]
        used = has.any(axis=0)
        return Batch(self.fixed, self.open[used], has[:, used])

    def stack(self) -> Matrix:
        stack = np.repeat(self.fixed.reshape(1, -1), len(self), axis=0)
        stack[:, self.open] = self.has
        return stack.reshape(len(self), *self.fixed.shape)

    def costs(self, problem: Problem, slack: float = 0, ceiling: float = np.inf) -> Numbers:
        """Each graph's cost (row) at each allowed rate (column).

        Bidirected edges only accumulate as the rate grows. Once those alone cost every graph more than
        `ceiling`, or `slack` more than its least cost so far, the higher rates are left infinite.
        """
        low, high = problem.rates
        table = np.full((len(self), high - low + 1), np.inf)
        dense = len(self) == 1 or len(self) * self.fixed.size <= _DENSE_UP_TO_CELLS
        steps = (_dense_costs if dense else _sliced_costs)(self, problem)
        least = np.full(len(self), np.inf)
        for rate, (costs, lasting, settled) in enumerate(steps, start=1):
            if settled:
                table[:, max(rate - low, 0) :] = costs[:, None]
                break
            if rate >= low:
                table[:, rate - low] = costs
                least = np.minimum(least, costs)
            if rate == high or (lasting > np.minimum(least + slack, ceiling) + 1e-6).all():
                break
        return table


Steps = Iterator[tuple[Numbers, Numbers, bool]]
"""For rates 1, 2, …: the costs, the part of them that no higher rate sheds, and whether nothing changed."""


def _dense_costs(batch: Batch, problem: Problem) -> Steps:
    causal = batch.stack()[0] if len(batch) == 1 else batch.stack()
    unwanted = problem.bidirected_weights * ~problem.graph.bidirected / 2
    before = b""
    for directed, bidirected in undersamplings(causal):
        now = directed.tobytes() + bidirected.tobytes()
        costs = problem.costs(causal, directed, bidirected)
        yield np.atleast_1d(costs), np.einsum("...ij,ij", bidirected, unwanted), now == before
        before = now


@dataclass(frozen=True)
class _Sliced:
    """One sparse matrix for each graph of a batch. Bit i of `bits[j]` says that matrix i holds `codes[j]`."""

    size: int
    everyone: NDArray[np.uint64]
    codes: Integers
    bits: NDArray[np.uint64]

    def united(self, codes: Integers, bits: NDArray[np.uint64]) -> "_Sliced":
        """Other matrices of the batch, from entries in any order. Entries of one code merge."""
        order = np.argsort(codes)
        codes = codes[order]
        starts = np.flatnonzero(np.diff(codes, prepend=-1))
        merged = np.bitwise_or.reduceat(bits[order], starts)
        held = merged.any(axis=1)
        return replace(self, codes=codes[starts][held], bits=merged[held])

    def __or__(self, other: "_Sliced") -> "_Sliced":
        return self.united(np.append(self.codes, other.codes), np.vstack([self.bits, other.bits]))

    def __matmul__(self, other: "_Sliced") -> "_Sliced":
        size = self.size
        rows, middles = np.divmod(self.codes, size)
        starts = np.searchsorted(other.codes, np.arange(size + 1) * size)
        counts = np.diff(starts)[middles]
        left = np.repeat(np.arange(len(rows)), counts)
        right = np.arange(len(left)) + np.repeat(starts[middles] - (np.cumsum(counts) - counts), counts)
        codes = rows[left] * size + other.codes[right] % size
        # Where one term holds in every matrix, the other terms of that entry add nothing.
        in_all = (self.bits == self.everyone).all(axis=1)[left] & (other.bits == self.everyone).all(axis=1)[
            right
        ]
        witness = np.full(size * size, -1, np.int32)
        witness[codes[in_all]] = np.flatnonzero(in_all)
        needed = np.flatnonzero((witness[codes] < 0) | (witness[codes] == np.arange(len(codes))))
        left, right, codes = left[needed], right[needed], codes[needed]
        step = _WORDS_AT_ONCE // self.bits.shape[1]
        parts = [
            self.united(codes[part], self.bits[left[part]] & other.bits[right[part]])
            for part in (slice(start, start + step) for start in range(0, len(codes) + 1, step))
        ]
        if len(parts) == 1:
            return parts[0]
        return self.united(np.hstack([p.codes for p in parts]), np.vstack([p.bits for p in parts]))

    def transposed(self) -> "_Sliced":
        rows, columns = np.divmod(self.codes, self.size)
        return self.united(columns * self.size + rows, self.bits)

    def same(self, other: "_Sliced") -> bool:
        return np.array_equal(self.codes, other.codes) and np.array_equal(self.bits, other.bits)

    def misfit(self, wanted: Integers, weights: Numbers, count: int) -> Numbers:
        """For each matrix, the weight of the wanted entries that it lacks and of the others that it holds.

        Nothing is subtracted, so a perfect fit costs exactly 0, however heavy the weights.
        """
        in_none = weights.flat[np.setdiff1d(wanted, self.codes, assume_unique=True)].sum()
        is_wanted = np.isin(self.codes, wanted, assume_unique=True)
        wrong, picked = self.bits ^ (is_wanted[:, None] * self.everyone), weights.flat[self.codes]
        in_all = (wrong == self.everyone).all(axis=1)
        in_some = ~in_all & wrong.any(axis=1) & (picked != 0)
        held = np.unpackbits(wrong[in_some].view(np.uint8), axis=1, count=count)
        return in_none + picked[in_all].sum() + np.einsum("e,eg", picked[in_some], held)


def _sliced_costs(batch: Batch, problem: Problem) -> Steps:
    """The same recursion as `undersamplings`, on 64 graphs a word, over the entries that some graph has."""
    size, count = len(batch.fixed), len(batch)

    def packed(has: Matrix) -> NDArray[np.uint64]:
        padded = np.zeros((has.shape[1], count + -count % 64), bool)
        padded[:, :count] = has.T
        return np.packbits(padded, axis=1).view(np.uint64)

    everyone = packed(np.ones((count, 1), bool))

    def shared(codes: Integers) -> _Sliced:
        return _Sliced(size, everyone, codes, np.repeat(everyone, len(codes), axis=0))

    causal = shared(np.flatnonzero(batch.fixed)) | _Sliced(size, everyone, batch.open, packed(batch.has))
    reverse, itself = causal.transposed(), shared(np.arange(size) * (size + 1))
    arrows, links = np.flatnonzero(problem.graph.directed), np.flatnonzero(problem.graph.bidirected)
    priors = causal.misfit(np.flatnonzero(problem.prior_weights > 0), abs(problem.prior_weights), count)
    unwanted = problem.bidirected_weights * ~problem.graph.bidirected
    directed, joined, settled = causal, itself, False
    while True:
        costs = priors + directed.misfit(arrows, problem.directed_weights, count)
        costs += joined.misfit(links, problem.bidirected_weights, count) / 2
        yield np.round(costs, COST_DECIMALS), joined.misfit(links, unwanted, count) / 2, settled
        after = causal @ directed, (reverse @ joined @ causal) | itself
        settled = after[0].same(directed) and after[1].same(joined)
        directed, joined = after
