"""Which known edges cannot hold together with the measured graph."""

import time
from dataclasses import dataclass, replace
from typing import Literal

from grace_dash import solver
from grace_dash.curation.narrowing import agreeing
from grace_dash.formats.words import in_words
from grace_dash.graph import Pair
from grace_dash.members import Members
from grace_dash.problem import Problem

Finding = Literal["none", "known", "measured", "undecided"]

_LISTED_WITHOUT_KNOWN = 1_000


@dataclass(frozen=True)
class Conflict:
    """Why no graph fits exactly.

    `finding` is `known` when the `present` and `absent` edges provably leave no exact member, `measured` when
    there is none even without known edges, `none` when there is one with all of them, and `undecided` when
    time ran out first. `minimal` says that dropping any one edge of the set provably resolves that set.
    """

    finding: Finding
    present: tuple[Pair, ...] = ()
    absent: tuple[Pair, ...] = ()
    minimal: bool = False

    def sentence(self) -> str:
        if self.finding != "known":
            return {
                "none": "The known edges do not conflict with the measured graph.",
                "measured": "No graph fits the measured graph exactly, even without the known edges.",
                "undecided": "Time ran out before it was settled whether the known edges conflict.",
            }[self.finding]
        facts = [f"{source} → {target} present" for source, target in self.present]
        facts += [f"{source} → {target} absent" for source, target in self.absent]
        said = f"No graph fits exactly with {in_words(facts)}."
        if not self.minimal:
            return f"{said} Time ran out before it was settled whether fewer known edges conflict too."
        return said if len(facts) == 1 else f"{said} No smaller part of this set conflicts."


def conflict(problem: Problem, time_limit: float = 5, exact: bool = False) -> Conflict:
    """A minimal set of known edges that no exact member satisfies. There may be other such sets.

    Priors play no part. A pair of weight 0 was not measured, so it may be anything, unless `exact` is set.
    """
    oracle = _Oracle(problem, exact, time.monotonic() + time_limit)
    facts = problem.graph.pairs(problem.required | problem.forbidden)
    if (fits := oracle.fits(facts)) is not False:
        return Conflict("none" if fits else "undecided")

    # Drop ever smaller runs of facts while the rest still conflict. The last pass tries each one alone.
    run = len(facts)
    while run:
        start = 0
        while start < len(facts):
            rest = facts[:start] + facts[start + run :]
            if oracle.fits(rest) is False:
                facts = rest
            else:
                start += run
        run //= 2
    if not facts:
        return Conflict("measured")
    return Conflict(
        "known",
        tuple(pair for pair in facts if pair in problem.known_present),
        tuple(pair for pair in facts if pair in problem.known_absent),
        minimal=all(oracle.fits([pair for pair in facts if pair != one]) for one in facts),
    )


class _Oracle:
    """Says whether some graph fits under a part of the known edges, solving only when it must."""

    def __init__(self, problem: Problem, exact: bool, deadline: float) -> None:
        size = len(problem.nodes)
        measured_all = problem.directed_weights.all() and (problem.bidirected_weights == 0).sum() == size
        self._exact = bool(exact or measured_all)
        self._problem = Problem(problem.graph, rates=problem.rates)
        if not self._exact:
            self._problem = replace(self._problem, weights=problem.weights)
        self._present, self._deadline = problem.known_present, deadline
        self._witnesses: list[Members] = []
        self._exhausted: list[frozenset[Pair]] = []
        self._tried: set[frozenset[Pair]] = set()

    def fits(self, facts: list[Pair]) -> bool | None:
        """None when time did not allow an answer."""
        known = frozenset(facts)
        if (answer := self._recall(known)) is None and known not in self._tried:
            self._tried.add(known)
            self._solve(known)
            answer = self._recall(known)
        return answer

    def _recall(self, known: frozenset[Pair]) -> bool | None:
        if not (self._witnesses or self._exhausted):
            return None
        graph = self._problem.graph
        required, forbidden = graph.matrix(known & self._present), graph.matrix(known - self._present)
        if any(agreeing(members, required, forbidden).any() for members in self._witnesses):
            return True
        return False if any(fewer <= known for fewer in self._exhausted) else None

    def _solve(self, known: frozenset[Pair]) -> None:
        """One hard case gets half of the time left, so that it cannot starve the rest."""
        if (seconds := (self._deadline - time.monotonic()) / 2) < 0.01:
            return
        result = solver.solve(
            replace(self._problem, known_present=known & self._present, known_absent=known - self._present),
            exact=self._exact,
            limit=1 if known else _LISTED_WITHOUT_KNOWN,
            time_limit=seconds,
        )
        if result.cost == 0:
            self._witnesses.append(result.members)
        if result.status == "complete" or (result.optimal and result.cost):
            self._exhausted.append(known)
