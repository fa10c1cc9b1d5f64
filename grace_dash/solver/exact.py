"""Exact search: every causal graph that undersamples to a given graph.

It narrows in three stages, and most problems end at the second: matrix products rule out edges, the rate-free
rules leave a few graphs to check, and the definition settles the rates that remain. Clingo does the last two
until it stalls. From then on the compiled search does, for graphs that are small enough.
"""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from grace_dash import limits
from grace_dash.graph import Graph, Matrix
from grace_dash.graph.matrices import within
from grace_dash.solver import asp, compiling, growth, parts, pruning
from grace_dash.solver.batch import Batch
from grace_dash.solver.programs import Program
from grace_dash.solver.prover import Effort, Known, Prover
from grace_dash.solver.relations import Relations, Structure
from grace_dash.solver.search import Search, literal
from grace_dash.solver.turns import Turns

if TYPE_CHECKING:  # it loads numba
    from grace_dash.solver.equations.prover import EquationProver

_RATE_FREE_MODELS = 200
_RULES_A_SECOND = 2e6  # more than clingo grounds
_LEAST_PATIENCE = 0.05
_COMPILED_UP_TO_NODES = 64
_BYTES_A_STEP = 4_000_000  # of the compiled search, at its largest
_STALL_SECONDS = 0.3
_BRIEF_PATIENCE = 0.01
_RATES_TO_LOOK_BEYOND = (3, 5, 7, 10, 14, 20, 30, 50)
_RATES_BY_PARTS = 3
_BEYOND_SECONDS = 0.5
_CONSENSUS_SECONDS = 1.6


@dataclass(frozen=True)
class Outcome:
    """What exact search established.

    `finished` says that every member was offered. `refuted` holds the rates proven to have no member.
    `consensus` is the certain and the possible edges of the whole class, listed or not.
    """

    finished: bool
    refuted: set[int]
    consensus: tuple[Matrix, Matrix] | None


def find_class(search: Search, measured: Graph, rates: Iterable[int], halted: asp.Halted) -> Outcome:
    """Offer the search every graph that obeys the known edges and gives `measured` at one of the rates.

    Once the search is full, look only for the certain and the possible edges.
    """
    asked = set(rates)
    found = _Class(search, measured, asked, halted)
    with suppress(asp.Halt):
        found.find()
    consensus = None if found.pending else (~found.seen[0], found.seen[1])
    return Outcome(not found.unlisted, asked - found.unlisted - found.fitting, consensus)


class _Class:
    def __init__(self, search: Search, measured: Graph, rates: set[int], halted: asp.Halted) -> None:
        self.search, self.measured, self._told_to_halt = search, measured, halted
        self.judges_alike = search.decisive and measured is search.problem.graph
        self.literal = search.problem if self.judges_alike else literal(search.problem, measured)
        self.lower, self.upper = self.literal.required, ~self.literal.forbidden
        self.unlisted = set(rates)  # the rates that may have a member not yet offered
        self.pending = set(rates)  # those of them at which a member may have or lack an edge as none did yet
        self.fitting: set[int] = set()
        self.seen = np.zeros((2, *self.lower.shape), bool)  # the edges that some member lacks, and has
        self.deadline = np.inf
        self.lock = threading.Lock()
        self.quiet_since = search.seconds

    def halted(self) -> bool:
        return self._told_to_halt() or (self.search.full and self.search.seconds > self.deadline)

    def compiled(self, coming: float = 0) -> bool:
        """Whether the compiled search can take over. It is loaded only for a stall, met or `coming`."""
        if len(self.lower) > _COMPILED_UP_TO_NODES:
            return False
        # Numba takes as much memory as a list of 100,000 members, so a search for a long list bears more.
        patience = _STALL_SECONDS * min(max(self.search.settings.limit / 10_000, 1), 7)
        if self.search.seconds + coming > self.quiet_since + patience:
            compiling.begin("equations")
        return compiling.usable("equations")

    def clingo_halted(self) -> bool:
        return self.halted() or self.compiled()

    def keep_only(self, rates: set[int]) -> None:
        """Record that the other rates have no further member."""
        self.unlisted &= rates
        self.pending &= rates

    def find(self) -> None:
        directed = self.measured.directed
        admitted = within(self.lower, directed) and within(directed, self.upper)
        if 1 in self.pending and admitted and not self.measured.bidirected.any():
            self.take(Batch.of(directed))
        self.keep_only(self.pending - {1})
        narrowing = self.prune, self.rate_free, self.bound_rates
        for stage in (*narrowing, self.by_parts, self.by_definition, self.by_equations):
            if self.pending and not self.halted():
                stage()

    def take(self, batch: Batch) -> bool:
        """Check graphs against the definition, and offer the members. Return whether more are wanted."""
        table = batch.costs(self.literal, ceiling=0)
        members = (table == 0).any(axis=1)
        if members.any():
            self.quiet_since = self.search.seconds
            batch, fits = batch.take(members), table[members] == 0
            lacked = ~batch.fixed
            lacked.flat[batch.open] = ~batch.has.all(axis=0)
            with self.lock:
                self.fitting.update((np.flatnonzero(fits.any(axis=0)) + self.literal.rates[0]).tolist())
                self.seen[0][lacked] = self.seen[1][batch.fixed] = self.seen[1].flat[batch.open] = True
            if self.judges_alike:
                self.search.keep(batch, np.where(fits, 0, np.inf))
            else:
                self.search.offer(batch)
        if self.search.full and self.deadline == np.inf:
            # The list is all that most callers wait for, so the rest gets a small share of the time.
            share = (self.search.settings.time_limit or np.inf) / 20
            self.deadline = max(_CONSENSUS_SECONDS, share, 1.25 * self.search.seconds)
        return not self.search.full

    def prune(self) -> None:
        self.search.stage = "Ruling out edges"
        directed = self.measured.directed
        self.relations, structure = Relations.of(self.measured), Structure.of(directed)
        self.near = structure.near(directed)
        self.upper = pruning.candidates(
            self.relations, structure, self.lower, self.upper & self.near, self.halted
        )
        if not within(self.lower, self.upper) or (directed.any() and not self.upper.any()):
            self.keep_only(set())

    def program(self, near: Matrix | None) -> Program:
        if pruning.rules_to_ground(self.upper) > min(asp.MOST_RULES, self.search.remaining * _RULES_A_SECOND):
            raise asp.Halt
        return Program(self.relations, self.lower, self.upper, near, self.take)

    def equations(self) -> "EquationProver":
        from grace_dash.solver.equations.prover import EquationProver

        def hopeful(rate: int) -> bool:
            return not self.fitting and rate == min(self.pending.copy(), default=0)

        return EquationProver(self.relations, self.lower, self.upper, self.near, self.take, hopeful)

    def rate_free(self) -> None:
        self.search.stage = "Searching all rates at once"
        if self.compiled(pruning.seconds_to_ground(self.upper)):
            if self.equations().list_any(Effort(self.halted, _BRIEF_PATIENCE), _RATE_FREE_MODELS):
                self.keep_only(set())
            return
        began = time.monotonic()
        program = self.program(None)
        # Without bounds, the last stage grounds a program this size for each rate, so they are worth a wait.
        grounding = time.monotonic() - began
        threads = self.search.threads if grounding > _LEAST_PATIENCE else 1
        effort = Effort(self.clingo_halted, _LEAST_PATIENCE + 5 * grounding, threads)
        if program.list([], effort, _RATE_FREE_MODELS, _RATE_FREE_MODELS):
            self.keep_only(set())
            return
        seen = self.seen.copy()
        if not effort.halted() and program.widen(seen, [], effort):  # an unfinished search gives no bound
            self.upper = self.lower | (self.upper & seen[1])
            self.lower = self.lower | (self.upper & ~seen[0])

    def bound_rates(self) -> None:
        highest = growth.highest_rate(self.relations, max(self.pending))
        rates = {rate for rate in self.pending if rate <= highest}
        self.keep_only(pruning.possible_rates(self.measured, self.lower, self.upper, rates))

    def by_parts(self) -> None:
        # With many rates left, the provers' ways of skipping what is listed already are worth more.
        for rate in sorted(self.pending) if len(self.pending) <= _RATES_BY_PARTS else ():
            if self.halted() or not (choices := parts.choices(self.measured, self.lower, self.upper, rate)):
                return
            batches = chain(choices.sample(), choices.every(self.search.settings.limit + 1))
            if all(self.take(batch) and not self.halted() for batch in batches):
                self.unlisted.discard(rate)
            elif not self.search.full:
                return
            self.pending.discard(rate)

    def by_definition(self) -> None:
        rules_a_step = 6 * int(self.upper.sum(axis=0) @ self.near.sum(axis=1)) + 1
        self.take_turns(lambda: self.program(self.near), self.clingo_halted, asp.MOST_RULES // rules_a_step)

    def by_equations(self) -> None:
        if len(self.lower) > _COMPILED_UP_TO_NODES:
            return
        # If the kernel is not ready, clingo has left rates open for want of memory.
        while not (self.halted() or self.compiled(np.inf)) and compiling.obtainable("equations"):
            wait([compiling.READY["equations"]], _LEAST_PATIENCE)
        if self.compiled():
            self.take_turns(self.equations, self.halted, limits.RUN_MEMORY_BYTES // _BYTES_A_STEP)

    def take_turns(self, build: Callable[[], Prover], halted: asp.Halted, most_steps: int) -> None:
        turns = Turns(self.pending, build, partial(self.turn, halted), halted)
        self.pending = turns.pending
        turns.run(self.search.threads, most_steps)

    def turn(self, over: asp.Halted, prover: Prover, rate: int, patience: float, threads: int) -> set[int]:
        began, search = time.monotonic(), self.search
        search.stage = "Finding the certain edges" if search.full else f"Searching rate {rate}"
        # A member that also fits a lower rate which is listed whole is listed already.
        listed = (self.fitting - self.unlisted) & set(range(2, rate))

        def halted() -> bool:
            return over() or rate not in self.pending

        def beyond(known: Known) -> set[int]:
            """The pending rates above this one, if it can soon be shown that they hold no news."""
            higher = {other for other in self.pending.copy() if other > rate}
            # Each would take about as long as this one. The query may use half of that, within a cap.
            taken = time.monotonic() - began
            worth = max(taken / 2, min(taken * len(higher) / 2, _BEYOND_SECONDS))
            worth *= rate in _RATES_TO_LOOK_BEYOND
            return (
                higher if len(higher) > 1 and prover.refute_above(rate, known, taken, over, worth) else set()
            )

        wanted = max(search.settings.limit + 1 - search.count, _RATE_FREE_MODELS)
        listing = Effort(lambda: halted() or search.full, patience, threads)
        if not search.full and prover.list_at(rate, listed, listing, wanted):
            self.unlisted.discard(rate)
            settled = {rate} | beyond(listed | {rate})
            self.unlisted.difference_update(settled)
            return settled
        if search.full and self.seen[:, self.upper & ~self.lower].all():
            return set(self.pending)
        if search.full and prover.widen_at(rate, self.seen, Effort(halted, patience, threads)):
            return {rate} | beyond(self.seen)
        return set()
