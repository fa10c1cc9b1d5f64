"""Shares the threads between annealing, listing classes and proofs, and decides when to give up."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from grace_dash.graph import Graph, undersample
from grace_dash.solver import asp
from grace_dash.solver.exact import find_class
from grace_dash.solver.nearest.ledger import Ledger
from grace_dash.solver.nearest.refuting import Refuter, rules
from grace_dash.solver.prices import CAUSAL, DIRECTED, Prices
from grace_dash.solver.search import Search


def warm_up() -> None:
    """Compile the kernels, or load them from numba's cache."""
    from grace_dash.solver.nearest import annealing

    annealing.warm_up()


def run(search: Search) -> None:
    """Offer the search the graphs of least cost, and prove as much about them as time allows."""
    _Schedule(search).run()


class _Schedule:
    def __init__(self, search: Search) -> None:
        self.search, self.ledger, self.prices = search, Ledger(search), Prices.of(search.problem)
        self.rates = search.problem.allowed_rates
        self.provers = {
            rate: Refuter(self.ledger, self.prices, rate)
            for rate in self.rates
            if rules(self.ledger, rate) <= 500_000
        }
        self.spent = dict.fromkeys([*self.provers, "anneal", "list"], 0.0)
        self.busy: set = set()
        self.annealer = None
        self.listed = np.inf
        self.over = False
        self.lock = threading.Lock()
        self.mark, self.since = None, 0.0

    def run(self) -> None:
        search, problem = self.search, self.search.problem
        search.stage = "Searching for the nearest graphs"
        direct = (
            self.prices.table[DIRECTED] + self.prices.table[CAUSAL] < 0
        ) & ~problem.forbidden | problem.required
        self.ledger.offer(direct[None])
        self.ledger.offer(problem.required[None])
        if 1 in self.rates:
            search.prove(1, search.found(1))
        self.loading = threading.Thread(target=self.load, daemon=True)
        if len(direct) > 4:
            self.loading.start()
        threads = search.threads if len(direct) > 4 else 1
        with ThreadPoolExecutor(threads) as pool:
            for work in [pool.submit(self.work) for _ in range(threads)]:
                work.result()
        self.ledger.conclude()

    def load(self) -> None:
        warm_up()
        from grace_dash.solver.nearest.annealing import Annealer

        self.annealer = Annealer(self.ledger, self.prices)

    def halted(self) -> bool:
        search = self.search
        mark = search.best, self.ledger.advances, search.count, self.loading.is_alive()
        if mark != self.mark or mark[-1]:
            self.mark, self.since = mark, search.seconds
        patience = (search.settings.time_limit or np.inf) / 5
        return self.over or search.halted() or search.seconds - self.since > max(patience, 5)

    def work(self) -> None:
        search = self.search
        try:
            while not self.halted():
                with self.lock:
                    if not any(self.ledger.goal(rate) for rate in self.rates):
                        return
                    jobs = {
                        rate: (self.spent[rate] + 0.01) * rate**2
                        for rate in self.provers
                        if self.ledger.goal(rate)
                    }
                    if self.annealer and not search.optimal:
                        jobs["anneal"] = self.spent["anneal"] * (
                            2 if len(self.prices.table[0]) <= 10 else 0.2
                        )
                    if search.best < self.listed and search.seconds - self.since > 0.3:
                        jobs["list"] = -1
                    job = min(jobs.keys() - self.busy, key=jobs.get, default=None)
                    if job not in (None, "anneal"):
                        self.busy.add(job)
                began = time.monotonic()
                if job is None:
                    time.sleep(0.01)
                    continue
                if job == "anneal":
                    self.annealer.run(self.halted)
                elif job == "list":
                    self.listed = search.best
                    member = search.result(interim=True).members[0]
                    find_class(
                        search,
                        undersample(member.graph, member.rates[0]),
                        self.rates,
                        lambda: self.halted() or time.monotonic() > began + 1,
                    )
                else:
                    self.provers[job].pursue(self.spent[job] + 0.1, self.halted)
                self.spent[job] += time.monotonic() - began
                self.busy.discard(job)
        finally:
            self.over = True
