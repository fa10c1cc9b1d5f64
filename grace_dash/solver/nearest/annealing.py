"""Simulated annealing across rates: good graphs quickly, with no proof.

The work is cut into episodes. Each takes a graph at one rate, stirs it under prices that make lasting
misfits ever dearer, and then cools it under the true prices.
"""

import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from grace_dash.graph import Matrix
from grace_dash.solver.asp import Halted
from grace_dash.solver.nearest.chain import Chain, Climate, Landscape
from grace_dash.solver.nearest.ledger import Ledger
from grace_dash.solver.prices import CAUSAL, Prices, typical

_TURN_SECONDS = 0.02
_WORK_A_CALL, _WORK_A_SECOND = 2_000_000, 50_000_000
_COOLING = (0.45, 0.35, 0.25, 0.12, 0.0)
_LOCALITIES = (0.0, 1.0, 1.4)
_SHARES = {2: 0.5, 3: 1.0, 4: 0.9}
_CONFIRMATIONS = 3
_NOISE = 1e-6


@dataclass
class _Record:
    """How annealing has fared at one rate, and the locality under which it did best."""

    best: Matrix
    cost: float = np.inf
    locality: float = 0.0
    work: int = 0
    fresh_costs: list[float] = field(default_factory=list)

    @property
    def confirmed(self) -> bool:
        """Whether several episodes, each from nothing, have ended at this cost."""
        return sum(cost <= self.cost + _NOISE for cost in self.fresh_costs) >= _CONFIRMATIONS


class Annealer:
    """Offers the ledger ever cheaper graphs. Any number of threads may share the work."""

    shared = True

    def __init__(self, ledger: Ledger, prices: Prices) -> None:
        problem = ledger.search.problem
        self._ledger, self._base, self._landscape = ledger, prices.base, Landscape.of(problem, prices)
        self._size, self.rates = len(problem.nodes), range(max(problem.rates[0], 2), problem.rates[1] + 1)
        self._records = {rate: _Record(problem.required) for rate in self.rates}
        measured = prices.table[:CAUSAL]
        self._unit = typical(-measured, otherwise=typical(np.abs(prices.table), otherwise=1.0))
        # Where absences weigh far less than edges, stirring would fill the graph, so it narrows the gap.
        self._unwanted = 0.57 * (self._unit / typical(measured, otherwise=self._unit)) ** 0.6
        self._random = np.random.default_rng(0)
        self._paused: list[Iterator[bool]] = []
        self._lock = threading.Lock()

    @property
    def settled(self) -> bool:
        """Whether so much work was done that a cheaper graph should have shown; less if the best recurs."""
        records, best = self._records.values(), self._ledger.search.best
        enough = min(4000 * self._size**4, 10**9)
        confirmed = any(record.cost <= best + _NOISE and record.confirmed for record in records)
        return not self.rates or sum(record.work for record in records) >= enough * (1 if confirmed else 3)

    def pursue(self, halted: Halted) -> None:
        """Work for one turn, which is too short to need `halted`."""
        deadline = time.monotonic() + _TURN_SECONDS
        while time.monotonic() < deadline:
            with self._lock:
                episode = self._paused.pop() if self._paused else self._plan()
            if next(episode, False):
                self._paused.append(episode)

    def _plan(self) -> Iterator[bool]:
        """The next episode, at the rate that is furthest behind its share. Episodes grow longer."""
        records, random = self._records, self._random
        shortest = 5000 * self._size
        # A rate that is ruled out still gets a little work, since its least cost is reported.
        rates = [
            rate for rate in self.rates if self._ledger.goal(rate) or records[rate].work < 9 * shortest
        ] or list(self.rates)
        leader = min(rates, key=lambda rate: records[rate].cost)

        def share(rate: int) -> float:
            # Until an episode strikes the true graph the lowest rate fits best, so its lead says little.
            usual = _SHARES.get(rate, (3 / rate) ** 3)
            lead = 0 if rate != leader else 0.6 if rate == self.rates.start else 3
            return usual / 4 if records[rate].confirmed else usual + lead

        rate = min(rates, key=lambda rate: (records[rate].work + shortest) / share(rate))
        record = records[rate]
        work = min(shortest + record.work // 3, 5000 * self._size**2)
        work = int(min(work, shortest + max(self._ledger.search.remaining, 0) * _WORK_A_SECOND / 2))
        record.work += work
        # A large graph is got right piece by piece, so it is seldom worth starting again.
        fresh = record.cost == np.inf or random.random() < min(0.4, 20 / self._size)
        polishing = rate == leader and not fresh
        heat = random.lognormal(0, 0.1) * (random.uniform(0.6, 1) if polishing else 1)
        locality = record.locality if random.random() < 0.6 else float(random.choice(_LOCALITIES))
        cooled = work // (2 if polishing else 5)
        stages = [(self._stirring(rate, heat, locality), work - cooled)] + [
            (Climate(temperature * self._unit, 3 * self._unit, locality / 2), cooled // len(_COOLING))
            for temperature in _COOLING
        ]
        return self._episode(rate, fresh, stages, int(random.integers(2**63)))

    def _stirring(self, rate: int, heat: float, locality: float) -> Climate:
        """The climate that found planted graphs soonest, in trials on random ones."""
        return Climate(
            temperature=0.65 * heat * self._unit,
            slack=1.1 * self._unit,
            locality=locality,
            unwanted=self._unwanted * (1.4 if rate > 3 else 1),
            bidirected=0.63,
            stress=2.3 * heat,
            rent=0.22 * self._unit,
            boredom=0.4 * heat * self._unit,
            pace=0.11,
        )

    def _episode(
        self, rate: int, fresh: bool, stages: list[tuple[Climate, int]], seed: int
    ) -> Iterator[bool]:
        """Do so much work under each climate in turn. Yields wherever it may be paused."""
        search, record = self._ledger.search, self._records[rate]
        start = search.problem.required if fresh else record.best
        chain = Chain(self._landscape, self._base, rate, start, seed)
        for climate, work in stages:
            chain.refresh()
            while work > 0:
                chain.advance(climate, min(work, _WORK_A_CALL))
                work -= _WORK_A_CALL if chain.least < np.inf else 0
                yield True
        best = chain.best
        if chain.least < search.found(rate) - _NOISE or chain.least <= search.ceiling + _NOISE:
            self._ledger.offer(best[None])
        with self._lock:
            if chain.least < record.cost - _NOISE:
                record.locality = stages[0][0].locality
            if chain.least <= record.cost + _NOISE:
                record.best, record.cost = best, chain.least
            if fresh:
                record.fresh_costs.append(chain.least)
