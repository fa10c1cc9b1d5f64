"""Proofs by clingo, for any number of nodes."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import clingo
import numpy as np

from grace_dash.solver import asp
from grace_dash.solver.nearest.ledger import Goal, Ledger
from grace_dash.solver.prices import Prices
from grace_dash.solver.program import given

_BATCH_CELLS = 2_000_000
_BATCH_SECONDS = 0.1
_FIRST_TURN_SECONDS = 0.15


class Refuter(ABC):
    """Pursues the ledger's goals at some rates, with a logic program."""

    shared = False

    def __init__(self, ledger: Ledger, prices: Prices, rates: range) -> None:
        self._ledger, self._prices, self.rates = ledger, prices, rates
        self._size = len(ledger.always)
        self._grounded: tuple[str, clingo.Control] | None = None
        self._found: list[list[int]] = []
        self._due, self._deadline, self._turn = 0.0, 0.0, _FIRST_TURN_SECONDS

    @property
    @abstractmethod
    def rules(self) -> int:
        """About how many rules the program grounds to."""

    @abstractmethod
    def _attempt(self, goal: Goal, bound: int, paused: asp.Halted) -> bool:
        """Whether the goal was reached. No graph that it asks for costs clingo more than `bound`."""

    def pursue(self, halted: asp.Halted) -> None:
        """Work for one turn. A search that is cut off starts over, so each turn is twice as long."""
        self._deadline = time.monotonic() + self._turn

        def paused() -> bool:
            return halted() or time.monotonic() > self._deadline

        while (goal := self._goal()) and not paused():
            bound = math.floor(min(goal.most * self._prices.scale, 2**31 - 1))
            if bound < 0 or self._attempt(goal, bound, paused):
                for rate in self.rates:
                    self._ledger.reach(rate, goal)
        if goal is None:
            self._grounded = None
        self._turn *= 2

    def _goal(self) -> Goal | None:
        return min(filter(None, map(self._ledger.goal, self.rates)), default=None)

    def _solver(self, facts: str, *encodings: str) -> clingo.Control:
        """The grounded program, which is kept while these facts stay. Grounding is no part of the turn."""
        began = time.monotonic()
        if self._grounded is None or self._grounded[0] != facts:
            text = f"{facts} size({self._size}). {given(self._ledger.search.problem, self._prices)}\n"
            text += "".join(map(asp.encoding, ("cost", "numbered", *encodings)))
            self._grounded = facts, asp.control(text, "--models=0")
        self._deadline += time.monotonic() - began
        return self._grounded[1]

    def _offer_models(
        self,
        solver: clingo.Control,
        goal: Goal,
        paused: asp.Halted,
        notice: Callable[[clingo.Model], None] | None = None,
    ) -> clingo.SolveResult | None:
        """Offer the graph of every model. Returns None if the turn ended first, or the goal changed."""
        ledger, spread = self._ledger, self._ledger.spread
        enough = 0 if goal.news else min(_BATCH_CELLS // self._size**2, ledger.search.settings.limit)

        def on_model(model: clingo.Model) -> bool:
            self._found.append([symbol.number for symbol in model.symbols(shown=True)])
            if notice:
                notice(model)
            if len(self._found) <= enough and time.monotonic() < self._due:
                return True
            self._flush()
            return self._goal() == goal and (not goal.news or ledger.spread == spread)

        assumptions = self._news(solver) if goal.news else []
        result = asp.run(solver, lambda: paused() or self._goal() != goal, assumptions, on_model)
        self._flush()
        return result if result.exhausted and not result.interrupted else None

    def _news(self, solver: clingo.Control) -> list[int]:
        """An assumption that admits only the graphs that add to the consensus."""
        always, ever = self._ledger.always, self._ledger.ever
        literals = []
        for atom in solver.symbolic_atoms.by_signature("edge", 2):
            edge = tuple(argument.number for argument in atom.symbol.arguments)
            literals += [-atom.literal] * bool(always[edge]) + [atom.literal] * (not ever[edge])
        with solver.backend() as backend:
            novel = backend.add_atom()
            for literal in literals:
                backend.add_rule([novel], [literal])
        return [novel]

    def _flush(self) -> None:
        found, self._found = self._found, []
        if found:
            graphs = np.zeros((len(found), self._size, self._size), bool)
            for graph, codes in zip(graphs, found, strict=True):
                graph.flat[codes] = True
            self._ledger.offer(graphs)
        self._due = time.monotonic() + _BATCH_SECONDS


class OneRateRefuter(Refuter):
    """Grounds the definition at one rate.

    Core-guided optimisation finds the least cost there and lists the graphs that have it. Where the goal
    reaches past that cost, a search under a fixed bound lists the rest.
    """

    _least: int | None = None

    @property
    def rules(self) -> int:
        size, edges = self._size, int(np.count_nonzero(~self._ledger.search.problem.forbidden))
        return (self.rates.start - 1) * size * (edges + size * size // 2) + 5 * size * size

    def _attempt(self, goal: Goal, bound: int, paused: asp.Halted) -> bool:
        search, rate = self._ledger.search, self.rates.start
        if bound < (self._least or 0):
            return True
        cheapest = not goal.news and self._least in (None, bound)
        improving = not cheapest and not goal.ties and goal.cost == search.best
        solver = self._solver(f"allowed({rate}).", "measurement", "one_rate")
        options: Any = solver.configuration
        options.solver.opt_strategy = "usc,oll,disjoint,stratify" if cheapest else "bb"
        options.solve.opt_mode = f"{'optN' if cheapest else 'enum'},{bound}"
        options.solve.project = "project" if improving else "no"

        def notice(model: clingo.Model) -> None:
            if model.optimality_proven or not model.cost:
                self._least = sum(model.cost)
                search.prove(rate, self._least / self._prices.scale)

        result = self._offer_models(solver, goal, paused, notice if cheapest else None)
        if result is None:
            return False
        if cheapest and result.satisfiable:
            return self._least == bound
        return not improving or search.best == goal.cost


class AnyRateRefuter(Refuter):
    """Grounds only what holds at every rate from 2 on. It does well where few pairs can be misfits."""

    @property
    def rules(self) -> int:
        return 3 * self._size**3

    def _attempt(self, goal: Goal, bound: int, paused: asp.Halted) -> bool:
        solver = self._solver(f"most({bound}).", "any_rate", "rate_free")
        options: Any = solver.configuration
        options.solve.opt_mode, options.solve.project = "ignore", "project"
        return self._offer_models(solver, goal, paused) is not None
