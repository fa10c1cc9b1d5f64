"""Many causal graphs at once, and their costs by the definition of undersampling."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from grace_dash.graph import Matrix, undersamplings
from grace_dash.members import Integers
from grace_dash.problem import COST_DECIMALS, Numbers, Problem
from grace_dash.solver.sliced import Sliced

_DENSE_UP_TO_CELLS = 20_000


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

    def sliced(self) -> Sliced:
        return Sliced.of(len(self.fixed), np.flatnonzero(self.fixed), self.open, self.has)

    def undersamplings(self) -> Iterator[tuple[Sliced, Sliced]]:
        """As for one matrix, but on 64 graphs a word, and with each node joined to itself."""
        size, causal = len(self.fixed), self.sliced()
        itself = Sliced.of(size, np.arange(size) * (size + 1), self.open[:0], self.has[:, :0])
        reverse, directed, joined = causal.transposed(), causal, itself
        while True:
            yield directed, joined
            directed, joined = causal @ directed, (reverse @ joined @ causal) | itself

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


def _sliced_costs(batch: Batch, problem: Problem) -> Steps:
    arrows, links = np.flatnonzero(problem.graph.directed), np.flatnonzero(problem.graph.bidirected)
    priors, before = np.zeros(len(batch)), None
    if problem.priors:
        priors += sum(
            batch.sliced().misfit(np.flatnonzero(problem.prior_weights > 0), abs(problem.prior_weights))
        )
    for directed, joined in batch.undersamplings():
        lacking, lasting = joined.misfit(links, problem.bidirected_weights)
        costs = priors + sum(directed.misfit(arrows, problem.directed_weights)) + (lacking + lasting) / 2
        settled = before is not None and directed.same(before[0]) and joined.same(before[1])
        yield np.round(costs, COST_DECIMALS), lasting / 2, settled
        before = directed, joined
