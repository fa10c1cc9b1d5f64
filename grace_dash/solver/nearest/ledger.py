"""What is left to prove at each rate, and what follows once it is proven."""

import threading
from typing import NamedTuple

import numpy as np

from grace_dash.graph import Matrix
from grace_dash.problem import COST_DECIMALS
from grace_dash.solver.batch import Batch
from grace_dash.solver.search import Search

_HALF_A_DIGIT = 0.5 * 10.0**-COST_DECIMALS


class Goal(NamedTuple):
    """To offer every graph that is cheaper than `cost` at some rate, and with `ties` those that match it.

    With `news`, only graphs that add to the consensus count. Of two goals, the greater includes the lesser.
    """

    cost: float
    ties: bool
    news: bool = False

    @property
    def most(self) -> float:
        """The highest cost that counts, before rounding."""
        return self.cost + (_HALF_A_DIGIT if self.ties else -_HALF_A_DIGIT) + self.cost * 1e-14

    def includes(self, other: "Goal") -> bool:
        return (self.cost, self.ties) >= (other.cost, other.ties) and (other.news or not self.news)


class Ledger:
    """Sets the provers their goals, and turns the goals that they reach into the claims of the search.

    First the least cost is proven, then the list is filled, cheapest first. If it overflows, graphs are
    sought that have an edge outside `ever` or lack one of `always`, until there are no more.
    """

    def __init__(self, search: Search) -> None:
        self.search = search
        self.always = np.ones_like(search.problem.required)
        self.ever = np.zeros_like(self.always)
        self.advances = 0
        self._witnessed = np.inf
        self._reached: dict[int, list[Goal]] = {rate: [] for rate in search.problem.allowed_rates}
        self._lock = threading.RLock()

    def offer(self, graphs: Matrix) -> None:
        """Hand a stack of graphs to the search, and count the members among them towards the consensus."""
        search, batch = self.search, Batch.of(graphs)
        costs = search.keep(batch, batch.costs(search.problem, slack=search.settings.tolerance))
        with self._lock:
            ceiling = self._refresh()
            self.always &= graphs[costs <= ceiling].all(axis=0)
            self.ever |= graphs[costs <= ceiling].any(axis=0)

    @property
    def spread(self) -> int:
        """The number of edges that some members are known to have and others to lack."""
        return int(np.count_nonzero(self.ever & ~self.always))

    def _refresh(self) -> float:
        """The ceiling. When it has fallen, the consensus starts again."""
        if (ceiling := self.search.ceiling) < self._witnessed:
            self.always, self.ever = np.ones_like(self.always), np.zeros_like(self.ever)
            self._witnessed = ceiling
        return ceiling

    def goal(self, rate: int, stepwise: bool = False) -> Goal | None:
        """The next goal at a rate, if there is one for now. `stepwise` leaves ties for a second goal."""
        search = self.search
        with self._lock:
            ceiling = self._refresh()
            goals = [Goal(search.best, False)] if stepwise or search.settings.tolerance else []
            goals.append(Goal(search.worst, False) if search.full else Goal(ceiling, True))
            if search.full and search.optimal:
                goals.append(Goal(ceiling, True, news=True))
            return next((goal for goal in goals if not self._met(rate, goal)), None)

    def _met(self, rate: int, goal: Goal) -> bool:
        if self.search.bounds[rate] > goal.most:
            return True
        if goal.news and self._spanned():
            return True
        # Graphs offered before the ceiling last fell are no part of the consensus, so they are sought again.
        offered_before = goal.news and self.search.found(rate) <= goal.cost
        return any(done.includes(goal) and (done.news or not offered_before) for done in self._reached[rate])

    def _spanned(self) -> bool:
        problem = self.search.problem
        return bool((self.always == problem.required).all() and (self.ever | problem.forbidden).all())

    def reach(self, rate: int, goal: Goal) -> None:
        """Record that every graph that a goal asks for was offered."""
        search = self.search
        with self._lock:
            self._reached[rate].append(goal)
            self.advances += 1
            if not goal.news:
                search.prove(rate, min(search.found(rate), goal.cost, search.ceiling))

    def conclude(self) -> bool:
        """Whether no goal is left. If so, the search is told what that establishes."""
        with self._lock:
            if any(self.goal(rate) for rate in self._reached):
                return False
            if self.search.full:
                self.search.consensus = self.always, self.ever
            else:
                self.search.exhausted = True
            return True
