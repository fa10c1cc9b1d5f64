"""Settling a rate by the compiled search."""

import time
from collections.abc import Callable

import numpy as np

from grace_dash.graph import Matrix
from grace_dash.solver.asp import Halted
from grace_dash.solver.batch import Batch
from grace_dash.solver.equations.engine import Engine
from grace_dash.solver.equations.powers import Powers, powers
from grace_dash.solver.prover import Effort, Known
from grace_dash.solver.relations import Relations

_NEWS_AT_ONCE = 16


class EquationProver:
    """Works on one rate, and goes on where its last turn ended. `hopeful(rate)` says that it may well fit."""

    steps = np.inf

    def __init__(
        self,
        relations: Relations,
        lower: Matrix,
        upper: Matrix,
        near: Matrix,
        take: Callable[[Batch], bool],
        hopeful: Callable[[int], bool],
    ) -> None:
        self._relations, self._bounds, self._open = relations, (lower, upper, near), upper & ~lower
        self._take, self._hopeful = take, hopeful
        self._search: tuple[Powers, Engine] | None = None
        self._widened = False

    def list_any(self, effort: Effort, most: int) -> bool:
        """Hand on up to `most` graphs. If that ends the search, they include the members at rates over 1."""
        _, engine = self._begin(2, set(), onward=True, loosely=True)
        while most and len(models := self._next(engine, effort, most)):
            self._take(Batch.of(models))
            most -= len(models)
        return engine.exhausted

    def list_at(self, rate: int, listed: set[int], effort: Effort, wanted: int) -> bool:
        if self._widened or not self._search:  # an engine that was asked for news gives nothing else
            self._search, self._widened = self._begin(rate, listed, onward=False), False
        _, engine = self._search
        while len(models := self._next(engine, effort, wanted, self._hopeful(rate))):
            if not self._take(Batch.of(models)):
                break
        return engine.exhausted

    def widen_at(self, rate: int, seen: Matrix, effort: Effort) -> bool:
        equations, engine = self._search = self._search or self._begin(rate, set(), onward=False)
        last, self._widened = seen[1], True
        while not engine.exhausted:
            self._want_news(equations, engine, seen, last)
            if not len(models := self._next(engine, effort, _NEWS_AT_ONCE)):
                break
            seen[0][~models.all(axis=0)] = seen[1][models.any(axis=0)] = True
            last = models[-1]
        return engine.exhausted

    def refute_above(self, rate: int, known: Known, taken: float, halted: Halted, worth: float) -> bool:
        if not worth:
            return False
        equations, engine = self._begin(rate + 1, known if isinstance(known, set) else set(), onward=True)
        if not isinstance(known, set):
            self._want_news(equations, engine, known, known[1])
        return not len(self._next(engine, Effort(halted, worth), 1)) and engine.exhausted

    def _begin(
        self, rate: int, listed: set[int], onward: bool, loosely: bool = False
    ) -> tuple[Powers, Engine]:
        relations = self._relations
        # A graph can fit at two rates only if the rates between them join no further pair.
        listed = listed if np.array_equal(relations.joined, relations.joined_next) else set()
        traced = bool(relations.directed.any(axis=0).all())
        equations = powers(rate, onward, bool(listed) or not traced, traced)
        engine = Engine(equations.system, len(self._open), equations.facts(relations, *self._bounds), loosely)
        for lower_rate in listed:
            engine.require(equations.misfit(relations, lower_rate))
        return equations, engine

    def _want_news(self, equations: Powers, engine: Engine, seen: Matrix, start: Matrix) -> None:
        """Demand some news. Try for all of it, and otherwise stay near a graph that fits."""
        never_lacked, never_had = self._open & ~seen
        engine.require(np.append((~equations.causal).at(never_lacked), equations.causal.at(never_had)))
        engine.start_over(shunned=(~start | never_lacked) & ~never_had)

    @staticmethod
    def _next(engine: Engine, effort: Effort, most: int, hopeful: bool = False) -> Matrix:
        """The next models, or none if none are left or the effort is spent."""
        models, deadline = np.zeros((0, 0, 0), bool), time.monotonic() + effort.patience
        while not (engine.exhausted or len(models) or effort.halted() or time.monotonic() > deadline):
            models = engine.advance(most, hopeful)
        return models
