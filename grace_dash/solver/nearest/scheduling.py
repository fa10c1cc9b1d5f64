"""Shares the threads between annealing, listing classes and proofs, and decides when to give up."""

import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Protocol

import numpy as np

from grace_dash import limits
from grace_dash.graph import undersample
from grace_dash.problem import COST_DECIMALS
from grace_dash.result import rates_in_words
from grace_dash.solver import asp, compiling
from grace_dash.solver.exact import find_class
from grace_dash.solver.nearest.ledger import Goal, Ledger
from grace_dash.solver.nearest.refuting import AnyRateRefuter, OneRateRefuter, Refuter
from grace_dash.solver.prices import CAUSAL, DIRECTED, Prices, typical
from grace_dash.solver.search import Search

if TYPE_CHECKING:
    from grace_dash.solver.nearest.annealing import Annealer

TINY = 4
"""Up to this many nodes, clingo is done before numba could be loaded."""
SMALL = 8
"""Up to this many nodes, a matrix fits a word, and branch and bound is far faster than clingo."""
MEDIUM = 16
"""Up to this many nodes, clingo often proves the low rates."""

_SEARCHING = "Searching for the nearest graphs"
_RULES_A_SECOND = 15_000
"""A proof is tried when its program has at most this many rules for each second of the time limit."""
_FEW_MISFITS = 3
_LEAST_PATIENCE_SECONDS = 10


class _Job(Protocol):
    @property
    def rates(self) -> range: ...

    @property
    def shared(self) -> bool:
        """Whether several threads may pursue it at once."""

    def pursue(self, halted: asp.Halted) -> None:
        """Work for one turn."""


def run(search: Search) -> None:
    """Offer the search the graphs of least cost, and prove as much about them as time allows."""
    _Schedule(search).run()


class _Lister:
    """Lists the class of the best graph's undersampling by exact search: the paper's second step."""

    shared = False

    def __init__(self, search: Search) -> None:
        self._search, self.rates = search, search.problem.allowed_rates
        self.listed = np.inf

    def pursue(self, halted: asp.Halted) -> None:
        search = self._search
        member = search.result(interim=True).members[0]
        deadline = search.seconds + min(search.remaining / 2, _LEAST_PATIENCE_SECONDS)

        def outdated() -> bool:
            return halted() or search.best < member.cost or search.seconds > deadline

        find_class(search, undersample(member.graph, member.rates[0]), self.rates, outdated)
        self.listed = member.cost


class _Schedule:
    def __init__(self, search: Search) -> None:
        self._search, self._ledger, self._prices = search, Ledger(search), Prices.of(search.problem)
        self._size, self._rates = len(search.problem.nodes), search.problem.allowed_rates
        most = min(max(search.remaining, 5) * _RULES_A_SECOND, asp.MOST_RULES / 4)
        refuters: list[Refuter] = [
            OneRateRefuter(self._ledger, self._prices, range(rate, rate + 1)) for rate in self._rates
        ]
        if undersampled := range(max(self._rates.start, 2), self._rates.stop):
            refuters.insert(0, AnyRateRefuter(self._ledger, self._prices, undersampled))
        self._provers: list[_Job] = [refuter for refuter in refuters if refuter.rules <= most]
        self._weight = typical(np.abs(self._prices.table[:CAUSAL]), otherwise=1.0)
        self._annealer: Annealer | None = None
        self._lister = _Lister(search)
        self._spent: dict[_Job, float] = defaultdict(float)
        self._busy: Counter[_Job] = Counter()
        self._lock = threading.Lock()
        self._branching = self._over = False
        self._standing = np.inf, 0, 0
        self._improved = self._moved = self._cpu_when_moved = 0.0

    def run(self) -> None:
        search = self._search
        search.stage = _SEARCHING
        self._offer_first_graphs()
        helpers = 0
        if self._size > TINY and not self._ledger.conclude() and not search.halted():
            compiling.begin("annealing", "branching")
            helpers = min(search.threads, max(limits.RUN_MEMORY_BYTES // (100 * self._size**2), 1)) - 1
        with ThreadPoolExecutor(helpers + 1) as pool:
            others = [pool.submit(self._work) for _ in range(helpers)]
            self._work()
            for other in others:
                other.result()
        self._ledger.conclude()

    def _offer_first_graphs(self) -> None:
        """At rate 1 each edge is decided alone, so the best graph is at hand. The emptiest suits the rest."""
        search, problem = self._search, self._search.problem
        if 1 in self._rates:
            prices = self._prices.table[DIRECTED] + self._prices.table[CAUSAL]
            free = ~problem.forbidden & ~problem.required
            self._ledger.offer((free & (prices < 0) | problem.required)[None])
            search.prove(1, search.found(1))
            runner_up = search.found(1) + np.abs(prices[free]).min(initial=np.inf)
            self._ledger.reach(1, Goal(runner_up - 10.0 ** (1 - COST_DECIMALS), ties=False))
        self._ledger.offer(problem.required[None])

    def _work(self) -> None:
        try:
            while not self._halted():
                with self._lock:
                    self._recruit()
                    job = self._next()
                    if job:
                        self._busy[job] += 1
                if job:
                    self._pursue(job)
                elif not self._over:
                    time.sleep(0.005)
        finally:
            self._over = True

    def _pursue(self, job: _Job) -> None:
        replaceable = isinstance(job, Refuter) and self._size <= SMALL
        began = time.monotonic()
        job.pursue(lambda: self._halted() or (replaceable and compiling.READY["branching"].done()))
        with self._lock:
            self._spent[job] += time.monotonic() - began
            self._busy[job] -= 1

    def _recruit(self) -> None:
        """Take on the searches whose kernels have become ready."""
        if self._annealer is None and (ready := compiling.READY["annealing"]).done():
            ready.result()
            from grace_dash.solver.nearest.annealing import Annealer

            self._annealer = Annealer(self._ledger, self._prices)
        if self._size <= SMALL and not self._branching and (ready := compiling.READY["branching"]).done():
            ready.result()
            from grace_dash.solver.nearest.branching import Brancher, bands

            self._provers = [Brancher(self._ledger, self._prices, band) for band in bands(self._rates)]
            self._branching = True

    def _next(self) -> _Job | None:
        """The free job that has had the least of its share of the time."""
        open_rates = [rate for rate in self._rates if self._ledger.goal(rate)]
        self._search.stage = (
            f"Checking {rates_in_words(open_rates)}" if open_rates and self._proving else _SEARCHING
        )
        if open_rates and self._listing_is_due():
            return self._lister
        shares = self._shares(open_rates) if open_rates else {}
        if not open_rates or (not shares and self._annealer and not self._busy[self._lister]):
            self._over = True

        if self._loading and self._busy.total():
            return None  # the other cores are left to the kernels

        def debt(job: _Job) -> float:
            # A prover is charged for a turn in advance, so that none is begun out of proportion.
            return (self._spent[job] + (0 if job is self._annealer else 0.02)) / shares[job]

        return min((job for job in shares if job.shared or not self._busy[job]), key=debt, default=None)

    @property
    def _loading(self) -> bool:
        return self._size > TINY and not (self._branching if self._size <= SMALL else self._annealer)

    @property
    def _proving(self) -> bool:
        """Whether the best graph is likely enough to be the best that proofs are worth the time."""
        search, annealer = self._search, self._annealer
        close = self._size <= SMALL or search.optimal or search.best <= 2 * self._weight
        return close or bool(annealer and annealer.settled)

    def _shares(self, open_rates: list[int]) -> dict[_Job, float]:
        """Low rates are the likeliest and the easiest to prove, so they have the larger shares."""
        search, annealer = self._search, self._annealer
        provers = [prover for prover in self._provers if any(rate in prover.rates for rate in open_rates)]
        if search.ceiling > _FEW_MISFITS * self._weight:
            provers = [prover for prover in provers if not isinstance(prover, AnyRateRefuter)]
        if self._size > MEDIUM and not self._proving:
            provers = []
        lowest = min((prover.rates.start for prover in provers), default=1)
        shares = {prover: (lowest / prover.rates.start) ** 4 for prover in provers}
        if annealer and annealer.rates and not (search.optimal and (search.full or annealer.settled)):
            shares[annealer] = 0.1 if self._size <= SMALL and annealer.settled else 1 if self._proving else 20
        return shares

    def _listing_is_due(self) -> bool:
        """A class is listed once its graph has stood for a while. For small problems the proofs do it."""
        search, lister = self._search, self._lister
        if self._size <= SMALL or self._busy[lister] or search.best >= lister.listed:
            return False
        standing, ending = search.seconds - self._improved, search.remaining < search.seconds / 3
        affordable = self._spent[lister] < search.seconds / (4 if ending else 10)
        stable = self._annealer is not None and standing > min(search.seconds, search.remaining) / 4
        return self._proving or (stable and affordable)

    def _halted(self) -> bool:
        return self._over or self._search.halted() or self._idle() > self._patience()

    def _idle(self) -> float:
        """The seconds of work since anything was found or proven, not counting the wait for a kernel."""
        search = self._search
        standing = search.best, self._ledger.advances, search.count
        if standing[0] < self._standing[0]:
            self._improved = search.seconds
        if standing != self._standing or self._loading:
            self._standing, self._moved, self._cpu_when_moved = standing, search.seconds, time.process_time()
        # On a busy machine the clock runs on while no work is done.
        return min(search.seconds - self._moved, time.process_time() - self._cpu_when_moved)

    def _patience(self) -> float:
        """How long a person is kept waiting without news. It is shorter where proofs are unlikely to end."""
        patience = max((self._search.settings.time_limit or np.inf) / 3, _LEAST_PATIENCE_SECONDS)
        if self._size <= SMALL or not self._proving or self._search.best < self._lister.listed:
            return patience
        return patience * (0.5 if self._size <= MEDIUM else 0.3)
