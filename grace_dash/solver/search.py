"""What the parts of one solve share: its clock, what was found, and what is proven."""

import threading
import time
from dataclasses import replace
from functools import cache
from importlib.metadata import version

import numpy as np

from grace_dash.graph import Graph, Matrix
from grace_dash.problem import COST_DECIMALS, Numbers, Problem
from grace_dash.result import Progress, RateOutcome, Result, Settings
from grace_dash.schema import Status
from grace_dash.solver.batch import Batch
from grace_dash.solver.tally import Tally


class Search:
    """The state of one solve. Any thread may use it.

    Searches `offer` graphs, which are judged here by the definition alone, and `prove` bounds. The result's
    claims follow from those, and from two things that a search sets when it has established them:
    `exhausted`, once every graph within `ceiling` at any rate was offered, and `consensus`, the matrices of
    certain and possible edges of a class that is too large to list.
    """

    def __init__(self, problem: Problem, settings: Settings, threads: int) -> None:
        self._started = time.monotonic()
        self._asked = problem
        if settings.exact:
            problem = literal(problem, problem.graph)
        self.problem, self.settings, self.threads = problem, settings, threads
        pairs = ~np.eye(len(problem.nodes), dtype=bool)
        lightest = min(
            problem.directed_weights.min(), problem.bidirected_weights.min(initial=np.inf, where=pairs)
        )
        self.least_misfit = np.inf if settings.exact else round(float(lightest), COST_DECIMALS)
        """The least that it costs to differ from the measured graph."""
        self.decisive = self.least_misfit > settings.tolerance and not any(problem.priors.values())
        """Whether the graphs that fit exactly are the whole answer, if there are any."""
        self.stage = "Starting"
        self.exhausted = False
        self.consensus: tuple[Matrix, Matrix] | None = None
        self.cancelled = False
        self.bounds = dict.fromkeys(problem.allowed_rates, 0.0)
        self._found = np.full(len(problem.allowed_rates), np.inf)
        self._tally = Tally(problem, replace(settings, tolerance=0) if settings.exact else settings)
        self._proofs = 0
        self._lock = threading.RLock()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def remaining(self) -> float:
        """Seconds until the time limit; infinite without one."""
        return (self.settings.time_limit or np.inf) - self.seconds

    def halted(self) -> bool:
        """Whether all work should end now."""
        return self.cancelled or self.remaining <= 0

    @property
    def best(self) -> float:
        """The least cost found; infinite before the first graph."""
        return self._tally.best

    @property
    def ceiling(self) -> float:
        """The best cost plus the tolerance."""
        return self._tally.ceiling

    @property
    def worst(self) -> float:
        """The highest cost kept; minus infinity before the first graph."""
        with self._lock:
            return self._tally.worst()

    @property
    def count(self) -> int:
        """The number of graphs kept, which stops at one more than the limit."""
        return len(self._tally)

    @property
    def full(self) -> bool:
        """Whether more graphs than the limit are within the ceiling. A cheaper graph can undo that."""
        return self.count > self.settings.limit

    def found(self, rate: int) -> float:
        """The least cost found at a rate; infinite before the first."""
        return float(self._found[rate - self.problem.rates[0]])

    def offer(self, graphs: Batch | Matrix) -> Numbers:
        """Cost one matrix, a stack or a batch at every allowed rate, and keep the best. Return the costs.

        A graph that contradicts a known edge costs infinity, and so does a misfit in an exact solve.
        """
        batch = graphs if isinstance(graphs, Batch) else Batch.of(graphs)
        if self.settings.exact:
            table = batch.costs(self.problem, ceiling=0)
            table[table > 0] = np.inf
        else:
            table = batch.costs(self.problem)
        return self.keep(batch, table)

    def keep(self, batch: Batch, table: Numbers) -> Numbers:
        """As `offer`, for graphs whose `Batch.costs` are at hand."""
        required, forbidden = self.problem.required, self.problem.forbidden
        missing = required & ~batch.fixed
        missing.flat[batch.open] = False
        obedient = np.full(len(batch), not (missing.any() or (forbidden & batch.fixed).any()))
        obedient &= batch.has[:, required.flat[batch.open]].all(axis=1)
        obedient &= ~batch.has[:, forbidden.flat[batch.open]].any(axis=1)
        table[~obedient] = np.inf
        with self._lock:
            self._found = np.minimum(self._found, table.min(axis=0))
            self._tally.add(batch, table)
        return table.min(axis=1)

    def prove(self, rate: int, bound: float) -> None:
        """Record that nothing at this rate costs less than `bound`."""
        with self._lock:
            if (bound := round(bound, COST_DECIMALS)) > self.bounds[rate]:
                self._proofs += self.bounds[rate] < self.best <= bound
                self.bounds[rate] = bound

    @property
    def optimal(self) -> bool:
        return self.best < np.inf and (self.exhausted or min(self.bounds.values()) >= self.best)

    def progress(self) -> Progress:
        with self._lock:
            return Progress(
                self.stage,
                self.seconds,
                min(self.count, self.settings.limit),
                self.best if self.count else None,
                self._tally.revision + self._proofs,
                lambda: self.result(interim=True),
            )

    def result(self, interim: bool = False) -> Result:
        with self._lock:
            members, status, nodes = self._tally.members(), self._status(interim), self.problem.nodes
            certain = possible = None
            if status == "complete" and len(members):
                always, ever = np.zeros((2, len(nodes), len(nodes)), bool)
                always.flat[members.fixed] = ever.flat[members.fixed] = ever.flat[members.open] = True
                certain, possible = Graph(nodes, always), Graph(nodes, ever)
            elif status == "complete":
                certain = possible = Graph(nodes)
            elif self.consensus and self.optimal:
                certain, possible = (Graph(nodes, matrix) for matrix in self.consensus)
            by_rate = tuple(self._outcome(rate) for rate in self.problem.allowed_rates)
            return Result(
                self._asked,
                status,
                self.optimal,
                members,
                certain,
                possible,
                self.settings,
                by_rate,
                self.seconds,
                _versions(),
            )

    def _status(self, interim: bool) -> Status:
        if interim:
            return "cancelled"
        if self.exhausted and not self.full:
            return "complete"
        if self.cancelled:
            return "cancelled"
        return "capped" if self.full else "timeout"

    def _outcome(self, rate: int) -> RateOutcome:
        found, bound = self.found(rate), self.bounds[rate]
        if self.exhausted:
            bound = max(bound, min(found, self.ceiling))
        return RateOutcome(
            rate, found if found < np.inf else None, bound if bound < np.inf else None, bound >= self.best
        )


def literal(problem: Problem, measured: Graph) -> Problem:
    """The problem of fitting a graph exactly, with these known edges and rates, and no weights or priors."""
    return Problem(
        measured, known_present=problem.known_present, known_absent=problem.known_absent, rates=problem.rates
    )


@cache
def _versions() -> dict[str, str]:
    return {name: version(name) for name in ("grace-dash", "clingo")}
