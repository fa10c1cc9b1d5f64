"""Simulated annealing across rates: good graphs quickly, with no proof.

The work is cut into episodes. Each takes a graph at one rate, stirs it under prices that make lasting
misfits ever dearer, and then cools it under the true prices.
"""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from grace_dash.graph import Matrix
from grace_dash.solver.asp import Halted
from grace_dash.solver.nearest.chain import Chain, Climate, Landscape
from grace_dash.solver.nearest.ledger import Ledger
from grace_dash.solver.prices import CAUSAL, Prices

_WORK_A_TURN = 2_000_000
_COOLING = (0.45, 0.35, 0.25, 0.15, 0.0)
_CONFIRMATIONS = 3
_SHARES = {2: 0.4, 3: 1.0, 4: 0.7}
K = dict(
    T=0.6,
    unwanted=0.55,
    bb=0.55,
    stress=2.6,
    rent=0.25,
    bored=0.5,
    pace=0.15,
    slack=0.7,
    cool=0.2,
    cap=8000,
    sharp=10,
    fresh=0.4,
    low=0.6,
    jit=0.1,
    ct=1.0,
)


@dataclass
class _Record:
    """How annealing has fared at one rate."""

    best: Matrix
    cost: float = np.inf
    work: int = 0
    fresh_costs: list[float] = field(default_factory=list)

    @property
    def confirmed(self) -> bool:
        """Whether several episodes, each from nothing, have ended at this cost."""
        return sum(cost <= self.cost + 1e-6 for cost in self.fresh_costs) >= _CONFIRMATIONS


class Annealer:
    """Offers the ledger ever cheaper graphs. Any number of threads may share the work."""

    shared = True

    def __init__(self, ledger: Ledger, prices: Prices) -> None:
        problem = ledger.search.problem
        self._ledger, self._base, self._landscape = ledger, prices.base, Landscape.of(problem, prices)
        self.rates = range(max(problem.rates[0], 2), problem.rates[1] + 1)
        self._records = {rate: _Record(problem.required) for rate in self.rates}
        wanted = prices.table[:CAUSAL][prices.table[:CAUSAL] < 0]
        self._unit = float(-np.median(wanted)) if len(wanted) else 1.0
        self._random = np.random.default_rng(0)
        self._paused: list[Iterator[bool]] = []
        self._lock = threading.Lock()

    @property
    def settled(self) -> bool:
        """Whether the best cost is confirmed, after enough work that a cheaper graph should have shown."""
        search, records = self._ledger.search, self._records.values()
        enough = min(10_000 * len(search.problem.nodes) ** 3, 10**9)
        confirmed = any(record.confirmed and record.cost <= search.best + 1e-6 for record in records)
        return not self.rates or sum(record.work for record in records) >= enough * (1 if confirmed else 10)

    def pursue(self, halted: Halted) -> None:
        """Work for one turn, which is too short to need `halted`."""
        with self._lock:
            episode = self._paused.pop() if self._paused else self._plan()
        if next(episode, False):
            self._paused.append(episode)

    def _plan(self) -> Iterator[bool]:
        search, records, random = self._ledger.search, self._records, self._random
        size = len(search.problem.nodes)
        rates = [rate for rate in self.rates if search.bounds[rate] < search.best] or list(self.rates)
        leader = min(rates, key=lambda rate: records[rate].cost)

        def share(rate: int) -> float:
            # Until an episode strikes the true graph, its rate fits no better than any other.
            usual = _SHARES.get(rate, (3 / rate) ** 3)
            return usual / 4 if records[rate].confirmed else usual + 0.4 * (rate == leader)

        first = 5000 * size
        rate = min(rates, key=lambda rate: (records[rate].work + first) / share(rate))
        record = records[rate]
        work = int(min(first + record.work // 2, K["cap"] * size * size))
        record.work += work
        fresh = record.cost == np.inf or random.random() < K["fresh"]
        heat = random.lognormal(0, K["jit"]) * (1 if fresh or rate != leader else random.uniform(K["low"], 1))
        return self._episode(rate, fresh, work, heat, int(random.integers(2**63)))

    def _episode(self, rate: int, fresh: bool, work: int, heat: float, seed: int) -> Iterator[bool]:
        search, record, unit = self._ledger.search, self._records[rate], self._unit
        start = search.problem.required if fresh else record.best
        chain = Chain(self._landscape, self._base, rate, start, seed)
        stirring = Climate(
            K["T"] * heat * unit,
            K["slack"] * unit,
            K["unwanted"],
            K["bb"],
            K["stress"] * heat,
            K["rent"] * unit,
            K["bored"] * unit * heat,
            K["pace"],
        )
        cooling = [Climate(temperature * unit * K["ct"], 3 * unit) for temperature in _COOLING]
        for climate in (stirring, *cooling):
            left = int(work * (1 - K["cool"] if climate is stirring else K["cool"] / len(cooling)))
            chain.refresh()
            while left > 0:
                chain.advance(climate, min(left, _WORK_A_TURN))
                left -= _WORK_A_TURN * (chain.least < np.inf)
                if left > 0 or work > _WORK_A_TURN:
                    if chain.least < search.best - 1e-6:
                        self._ledger.offer(chain.best[None])
                    yield True
        best = chain.best
        if chain.least < search.found(rate) - 1e-6 or chain.least <= search.ceiling + 1e-6:
            self._ledger.offer(best[None])
        with self._lock:
            if chain.least <= record.cost + 1e-6:
                record.best, record.cost = best, chain.least
            if fresh:
                record.fresh_costs.append(chain.least)
