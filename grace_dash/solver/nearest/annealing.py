"""Simulated annealing across rates: good graphs quickly, with no proof."""

import itertools
import threading

import numpy as np

from grace_dash.graph import Matrix
from grace_dash.problem import Problem
from grace_dash.solver.asp import Halted
from grace_dash.solver.nearest.chain import MOST_FLIPS, Climate, State, advance
from grace_dash.solver.nearest.ledger import Ledger
from grace_dash.solver.prices import Prices

_SLICE = 1_000_000
MIX = np.array([15, 20, 25, 50, 75, 80, 90, 4])


class Landscape:
    """What every chain of one problem shares."""

    def __init__(self, problem: Problem, prices: Prices) -> None:
        self.prices, self.required = prices, problem.required
        self.known = problem.required | problem.forbidden
        self.wanted = np.ascontiguousarray(np.argwhere(prices.table < 0), np.int32)
        self.unit = prices.base / len(self.wanted) if len(self.wanted) else 1.0


class Chain:
    """One graph that is being annealed at one rate, and the best that it has been."""

    def __init__(self, landscape: Landscape, rate: int, start: Matrix, seed: int) -> None:
        size, words, layers = len(start), -(-len(start) // 64), 2 * rate
        self.landscape, self.rate = landscape, rate
        self._state = State(
            layers=np.zeros((layers, size, words), np.uint64),
            neighbours=np.zeros((2, size, size), np.uint16),
            degrees=np.zeros((2, size), np.uint16),
            flips=np.zeros((MOST_FLIPS + 1, 2), np.uint32),
            changed=np.zeros((layers, size + MOST_FLIPS), np.uint32),
            counts=np.zeros(layers, np.uint32),
            before=np.zeros((layers, size + 1, words), np.uint64),
            queue=np.zeros(size + 1, np.uint32),
            queued=np.zeros(size, np.uint8),
            seed=np.random.SeedSequence(seed).generate_state(1, np.uint64),
        )
        self._forced = np.ascontiguousarray(np.argwhere(start), np.int64)
        self._costs = np.array([landscape.prices.base, np.inf, 0])
        self._best = self._state.layers[1].copy()

    @property
    def cost(self) -> float:
        return float(self._costs[1])

    @property
    def best(self) -> Matrix:
        octets = self._best.astype("<u8").view(np.uint8)
        return np.unpackbits(octets, axis=1, count=len(octets), bitorder="little").view(np.bool_)

    def advance(self, climate: Climate, work: int, mix=MIX) -> None:
        land = self.landscape
        done = advance(
            self._state,
            land.prices.table,
            land.known,
            land.wanted,
            self.rate,
            climate,
            work,
            self._forced,
            self._costs,
            self._best,
            mix,
        )
        self._forced = self._forced[done:]


class Annealer:
    shared = True

    def __init__(self, ledger: Ledger, prices: Prices) -> None:
        self._ledger, self._landscape = ledger, Landscape(ledger.search.problem, prices)
        allowed = ledger.search.problem.allowed_rates
        self.rates = range(max(allowed.start, 2), allowed.stop)
        self._spent = dict.fromkeys(self.rates, 1)
        self._seeds = itertools.count()
        self._lock = threading.Lock()
        self._paused = []
        self._ends = []

    @property
    def settled(self) -> bool:
        return sum(cost <= self._ledger.search.best + 1e-6 for cost in self._ends) >= 3

    def pursue(self, halted: Halted) -> None:
        with self._lock:
            run = self._paused.pop() if self._paused else self._run()
        if next(run, False):
            self._paused.append(run)

    def _run(self):
        search, land = self._ledger.search, self._landscape
        with self._lock:
            rates = [rate for rate in self.rates if search.bounds[rate] < search.best] or self.rates
            rate = min(rates, key=lambda rate: self._spent[rate] * rate**2)
            work = min(self._spent[rate] // 2 + 2000 * len(land.known), 40_000 * len(land.known) ** 2)
            self._spent[rate] += work
        chain = Chain(land, rate, land.required, next(self._seeds))
        stages = max(work // _SLICE, 10)
        for stage in range(stages):
            heat = 1 - stage / stages
            climate = Climate(land.unit * (0.9 + 0.5 * heat), 1.0, 0.5, 4 * land.unit)
            if heat < 0.15:
                climate = Climate(land.unit * heat * 3, 0.0, 1.0, np.inf)
            before = chain.cost
            chain.advance(climate, work // stages)
            if chain.cost < min(before, search.best - 1e-7):
                self._ledger.offer(chain.best[None])
            yield True
        if chain.cost < np.inf:
            self._ledger.offer(chain.best[None])
            self._ends.append(chain.cost)
