"""Proofs by branch and bound, for up to 8 nodes and a band of rates."""

import threading
import time
from dataclasses import dataclass

import numpy as np

from grace_dash.graph.matrices import Words
from grace_dash.solver.asp import Halted
from grace_dash.solver.nearest.boards import SIDE, Board, from_boards, to_boards
from grace_dash.solver.nearest.ledger import Goal, Ledger
from grace_dash.solver.nearest.tree import Tariff, explore, scratch
from grace_dash.solver.prices import CAUSAL, Prices

_SHARED_FROM_RATE, _RATES_A_BAND = 5, 64
_QUANTA = 63
_BRANCHES_A_TURN = 60_000
_GRAPHS_A_TURN = 4096


def bands(rates: range) -> list[range]:
    """Low rates stand alone. High rates rule out much the same branches, so they share a tree."""
    first_high = max(rates.start, _SHARED_FROM_RATE)
    high = range(first_high, rates.stop)
    low = [range(rate, rate + 1) for rate in rates if rate < first_high]
    return low + [high[at : at + _RATES_A_BAND] for at in range(0, len(high), _RATES_A_BAND)]


@dataclass
class _Tree:
    """A search under way: the branches that wait, and the number of threads that hold others."""

    goal: Goal
    rates: list[int]
    waiting: Words
    holders: int = 0


class Brancher:
    """Pursues the ledger's goals at a band of rates. Any number of threads may share the work."""

    shared = True

    def __init__(self, ledger: Ledger, prices: Prices, rates: range) -> None:
        self._ledger, self._prices, self.rates = ledger, prices, rates
        self._tree: _Tree | None = None
        self._lock = threading.Lock()
        # Costs are multiples of the grain, when there is one.
        steps = np.rint(prices.table * prices.scale).astype(np.int64)
        self._grain = np.gcd.reduce(steps, axis=None) / prices.scale if prices.whole else 0.0

    def pursue(self, halted: Halted) -> None:
        """Work for one turn, which is too short to need `halted`."""
        with self._lock:
            if (tree := self._current()) is None:
                return
            goal, (tree.waiting, taken) = tree.goal, np.split(tree.waiting, [len(tree.waiting) // 2])
            tree.holders += 1
        stack = np.pad(taken, ((0, SIDE * SIDE + 1), (0, 0)))
        found = np.zeros(
            1 if goal.news else min(self._ledger.search.settings.limit + 1, _GRAPHS_A_TURN), Board
        )
        budget = _BRANCHES_A_TURN // (2 + len(self.rates) // 4)
        height, count = explore(self._tariff(goal), scratch(), stack, len(taken), found, budget)
        if count:
            self._ledger.offer(from_boards(found[:count], len(self._ledger.always)))
        with self._lock:
            tree.waiting = np.vstack([tree.waiting, stack[:height]])
            tree.holders -= 1
            if tree is self._tree and not tree.holders and not len(tree.waiting):
                for rate in tree.rates:
                    self._ledger.reach(rate, tree.goal)
                self._tree = None
        if not len(taken):
            time.sleep(0.001)  # other threads hold every branch

    def _current(self) -> _Tree | None:
        """The tree for the nearest goal. One that was begun for a wider goal goes on with the narrower."""
        ledger, tree = self._ledger, self._tree
        # With coarse weights, ruling out cheaper graphs takes a fraction of the time that the ties take.
        stepwise = self.rates.start < _SHARED_FROM_RATE and ledger.search.best <= 10 * self._grain
        goals = {rate: goal for rate in self.rates if (goal := ledger.goal(rate, stepwise))}
        if not goals:
            return None
        goal = min(goals.values())
        if tree and tree.goal.includes(goal) and tree.goal.news == goal.news and goals.keys() & tree.rates:
            tree.goal = goal
            return tree
        problem, rates = ledger.search.problem, [rate for rate in goals if goals[rate] == goal]
        alive = sum(1 << rate - self.rates.start for rate in rates)
        root = [to_boards(problem.required), to_boards(~problem.forbidden), Board(alive)]
        self._tree = _Tree(goal, rates, np.array([root], Board))
        return self._tree

    def _tariff(self, goal: Goal) -> Tariff:
        table, most = self._prices.table, goal.most
        weights = np.zeros((len(table), SIDE, SIDE))
        weights[:, : table.shape[1], : table.shape[2]] = np.abs(table)
        # Every weight past the goal rules a graph out alike, so a few binary digits tell the rest apart.
        quantum = max(self._grain, most / _QUANTA, 1e-9) * (1 - 1e-12)
        quanta = np.minimum(np.abs(table[:CAUSAL]), max(most, 0) + quantum) // quantum
        digits = np.arange(int(quanta.max()).bit_length()).reshape(-1, 1, 1)
        sides = np.stack([table > 0, table < 0])
        planes = sides[:, :CAUSAL, None] & (quanta.astype(np.int64)[:, None] >> digits & 1 == 1)
        always, ever = to_boards(np.stack([self._ledger.always, self._ledger.ever]))
        return Tariff(
            weights.reshape(len(table), -1),
            to_boards(sides).copy(),
            to_boards(planes).copy(),
            float(quantum),
            float(most),
            self.rates.start,
            always if goal.news else ~Board(0),
            ever if goal.news else Board(0),
        )
