"""A search for the models of a system, which can be paused. It owns the memory that the kernel works in."""

import numpy as np
from numpy.typing import NDArray

from grace_dash.graph import Matrix
from grace_dash.solver.bits import square
from grace_dash.solver.equations.descent import CROWDED, EXHAUSTED, descend
from grace_dash.solver.equations.state import (
    BUMP,
    CLAUSES,
    CONFLICTS,
    DECIDING,
    DROPPED,
    FURTHEST,
    GLUE,
    GUIDED,
    LENGTH,
    MODELS,
    NOT,
    SIZE,
    START,
    USED,
    WIDTH,
    Codes,
    State,
)
from grace_dash.solver.equations.system import System

_MODELS_A_CALL = 2048
_FEWEST_CLAUSES, _MOST_CLAUSES = 2000, 30_000
"""How many are learned before half are forgotten. That grows with the search, from one to the other."""
_CONFLICTS_A_SPELL = 10_000


class Engine:
    """Gives each model of a system once, as its first matrix. `facts` are the literals that must hold.

    `loosely`, it decides the first matrix alone. It then gives that once, and also some that no model has.
    """

    def __init__(self, system: System, size: int, facts: Codes, loosely: bool = False) -> None:
        wiring, entries = system.wiring, len(system) * size * size + 1
        lines, variables = 4 * len(system) * WIDTH, len(system) * NOT
        self._state = State(
            wiring,
            counts=np.zeros(16, np.int64),
            gauges=np.zeros(4),
            rows=np.zeros(lines, np.uint64),
            rooted=np.zeros(lines, np.uint64),
            trail=np.zeros(entries, np.uint32),
            trail_at=np.zeros(entries, np.uint32),
            history=np.zeros((variables, 4), np.int32),
            guide=np.zeros(entries, np.uint32),
            flipped=np.zeros(entries, bool),
            queue=np.zeros(1 << (len(wiring.supports) * size).bit_length(), np.uint32),
            queued=np.zeros(len(wiring.supports), np.uint64),
            clauses=np.zeros((1, 4), np.int32),
            literals=np.zeros(0, np.uint32),
            watching=np.zeros(lines * WIDTH, np.uint32),
            watches=np.zeros((0, 2), np.uint32),
            activity=np.zeros(variables),
            shunned=np.zeros(lines, np.uint64),
            marked=np.zeros(variables, bool),
            reasons=np.zeros(entries + WIDTH, np.uint32),
            stamps=np.zeros(entries, np.int64),
            models=np.empty((_MODELS_A_CALL, size), np.uint64),
        )
        self._state.counts[[SIZE, DECIDING]] = size, 1 if loosely else len(system.chosen)
        self._state.gauges[BUMP] = 1
        self._facts, self._untidy, self._hunting = facts, True, False
        self._most_clauses = _FEWEST_CLAUSES
        self.exhausted = False
        self._make_room()

    def require(self, clause: Codes) -> None:
        """From now on, give only models in which one of these distinct, canonical literals holds."""
        state, number = self._state, self._state.counts[CLAUSES]
        start = state.clauses[number, START]
        state.literals[start : start + len(clause)] = clause
        state.clauses[number] = start, len(clause), 0, 0
        state.clauses[number + 1, START] = start + len(clause)
        state.counts[CLAUSES] += 1
        self._most_clauses += 1
        self._untidy = True
        self._make_room()

    def start_over(self, shunned: Matrix) -> None:
        """Forget which models were given, but not what was learned. Try first to do without these entries."""
        self._state.counts[GUIDED], self._untidy = 0, True
        self._state.shunned[: len(shunned)] = shunned @ (1 << np.arange(len(shunned), dtype=np.uint64))

    def advance(self, most: int, hopeful: bool = False) -> Matrix:
        """Search for some milliseconds, and return a stack of at most so many models.

        If there are likely to be some, `hopeful` spends two spells in three on finding one, not on a proof.
        """
        state = self._state
        hunting = hopeful and bool(state.counts[CONFLICTS] // _CONFLICTS_A_SPELL % 3)
        if self._hunting and not hunting:
            state.shunned[:] = state.gauges[FURTHEST] = 0
        most = min(most, _MODELS_A_CALL)
        status = descend(state, self._facts, self._untidy, hunting, self._most_clauses, most)
        self._facts, self._untidy, self._hunting = self._facts[:0], False, hunting
        self.exhausted = status == EXHAUSTED
        if status == CROWDED:
            self._forget()
        return square(state.models[: state.counts[MODELS], :, None])

    def _forget(self) -> None:
        """Drop the longer and the less used half of the clauses that span three decisions or more."""
        conflicts, clauses = self._state.counts[CONFLICTS], self._state.clauses[: self._state.counts[CLAUSES]]
        if len(clauses) >= self._most_clauses:
            loose = np.flatnonzero(clauses[:, GLUE] > 2)
            burden = clauses[loose, LENGTH] * (conflicts - clauses[loose, USED] + 500.0)
            dropped = loose[np.argsort(burden)[len(loose) // 2 :]]
            clauses[dropped, GLUE], self._untidy = DROPPED, True
            further = np.clip(10 * np.sqrt(conflicts), _FEWEST_CLAUSES, _MOST_CLAUSES)
            self._most_clauses = len(clauses) - len(dropped) + int(further)
        self._make_room()

    def _make_room(self) -> None:
        state, count = self._state, self._most_clauses + 2
        length = state.clauses[state.counts[CLAUSES], START] + 2 * len(state.trail)
        self._state = state._replace(
            clauses=_at_least(state.clauses, count),
            watches=_at_least(state.watches, 2 * count),
            literals=_at_least(state.literals, length),
        )


def _at_least(array: NDArray, length: int) -> NDArray:
    if len(array) >= length:
        return array
    longer = np.zeros((2 * length, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer
