"""Shares the threads between annealing, listing classes and proofs, and decides when to give up."""

import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Protocol

import numpy as np

from grace_dash.graph import undersample
from grace_dash.result import rates_in_words
from grace_dash.solver import asp
from grace_dash.solver.exact import find_class
from grace_dash.solver.nearest import compiling
from grace_dash.solver.nearest.ledger import Ledger
from grace_dash.solver.nearest.refuting import Refuter, rules
from grace_dash.solver.prices import CAUSAL, DIRECTED, Prices
from grace_dash.solver.search import Search

if TYPE_CHECKING:
    from grace_dash.solver.nearest.annealing import Annealer

TINY = 4
"""Up to this many nodes, clingo is done before numba could be loaded."""
SMALL = 8
"""Up to this many nodes, a matrix fits a word, and branch and bound is far faster than clingo."""

_RULES_A_SECOND = 15_000
"""A proof is tried when its program has at most this many rules for each second of the time limit."""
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
        self.done = False

    def pursue(self, halted: asp.Halted) -> None:
        search = self._search
        member = search.result(interim=True).members[0]
        self.listed, deadline = member.cost, search.seconds + min(search.remaining / 3, 10)

        def outdated() -> bool:
            return halted() or search.best < member.cost or search.seconds > deadline

        find_class(search, undersample(member.graph, member.rates[0]), self.rates, outdated)
        self.done = True


class _Schedule:
    def __init__(self, search: Search) -> None:
        self._search, self._ledger, self._prices = search, Ledger(search), Prices.of(search.problem)
        self._size, self._rates = len(search.problem.nodes), search.problem.allowed_rates
        most = min(max(search.remaining, 5) * _RULES_A_SECOND, asp.MOST_RULES)
        self._provers: list[_Job] = [
            Refuter(self._ledger, self._prices, rate)
            for rate in self._rates
            if rules(self._ledger, rate) <= most
        ]
        self._branching = False
        self._annealer: Annealer | None = None
        self._lister = _Lister(search)
        self._spent: dict[_Job, float] = defaultdict(float)
        self._busy: Counter[_Job] = Counter()
        self._lock = threading.Lock()
        self._over = False
        self._standing: tuple[float, int, int] | None = None
        self._moved = self._improved = 0.0
        self._cpu_when_moved = 0.0

    def run(self) -> None:
        search = self._search
        search.stage = "Searching for the nearest graphs"
        self._offer_first_graphs()
        threads = 1
        if self._size > TINY and not search.halted():
            threads = search.threads
            compiling.begin()
        with ThreadPoolExecutor(threads) as pool:
            others = [pool.submit(self._work) for _ in range(threads - 1)]
            self._work()
            for other in others:
                other.result()
        self._ledger.conclude()

    def _offer_first_graphs(self) -> None:
        """At rate 1 each edge is decided alone, so the best graph is at hand. The emptiest suits the rest."""
        search, table = self._search, self._prices.table
        problem = search.problem
        direct = (table[DIRECTED] + table[CAUSAL] < 0) & ~problem.forbidden | problem.required
        if 1 in self._rates:
            self._ledger.offer(direct[None])
            search.prove(1, search.found(1))
        self._ledger.offer(problem.required[None])

    def _work(self) -> None:
        try:
            while not self._halted():
                with self._lock:
                    self._recruit()
                    if not (open_rates := [rate for rate in self._rates if self._ledger.goal(rate)]):
                        return
                    job = self._next(open_rates)
                    if job:
                        self._busy[job] += 1
                if not job:
                    time.sleep(0.01)
                    continue
                began = time.monotonic()
                job.pursue(lambda: self._halted() or self._superseded(job))  # noqa: B023
                with self._lock:
                    self._spent[job] += time.monotonic() - began
                    self._busy[job] -= 1
        finally:
            self._over = True

    def _superseded(self, job: _Job) -> bool:
        return isinstance(job, Refuter) and self._size <= SMALL and compiling.READY["branching"].done()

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

    def _next(self, open_rates: list[int]) -> _Job | None:
        """The free job that has had the least of its share of the time. Low rates have the larger shares."""
        search, annealer, lister = self._search, self._annealer, self._lister
        provers = [prover for prover in self._provers if any(rate in prover.rates for rate in open_rates)]
        lowest = min((prover.rates.start for prover in provers), default=1)
        shares: dict[_Job, float] = {prover: (lowest / prover.rates.start) ** 4 for prover in provers}
        promising = self._size <= SMALL or search.optimal or bool(annealer and annealer.settled)
        if annealer and annealer.rates and not search.optimal:
            shares[annealer] = (0.1 if annealer.settled else 1) if promising else 20
        if self._size > 2 * SMALL and not promising:
            shares = {job: share for job, share in shares.items() if job is annealer}
        stable = search.seconds - self._improved > min(search.seconds / 4, search.remaining / 4)
        if search.best < lister.listed and self._size > SMALL and annealer and (stable or promising):
            if not self._busy[lister]:
                return lister
        if promising and not shares and not self._busy[lister] and annealer:
            self._over = True
        if promising:
            search.stage = f"Proving {rates_in_words(open_rates)}"
        # A prover is charged for its next turn in advance, so that none is begun out of proportion.
        free = [job for job in shares if job.shared or not self._busy[job]]
        return min(
            free,
            key=lambda job: (self._spent[job] + (job is not annealer) * 0.02) / shares[job],
            default=None,
        )

    def _halted(self) -> bool:
        return self._over or self._search.halted() or self._stalled()

    def _stalled(self) -> bool:
        """Whether nothing was found or proven for so long that a person should not be kept waiting."""
        search, annealer = self._search, self._annealer
        standing = search.best, self._ledger.advances, search.count
        if standing != self._standing or (annealer is None and self._size > TINY):
            if self._standing is None or standing[0] < self._standing[0]:
                self._improved = search.seconds
            self._standing, self._moved, self._cpu_when_moved = standing, search.seconds, time.process_time()
        # On a busy machine the clock runs on while no work is done.
        idle = min(search.seconds - self._moved, time.process_time() - self._cpu_when_moved)
        return idle > self._patience()

    def _patience(self) -> float:
        search, annealer = self._search, self._annealer
        patience = max((search.settings.time_limit or np.inf) / 3, _LEAST_PATIENCE_SECONDS)
        if annealer and (annealer.settled or search.optimal) and self._size > SMALL:
            patience *= 0.5 if self._size <= 2 * SMALL else 0.2
        return patience
