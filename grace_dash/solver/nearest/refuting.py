"""Proofs by clingo, one rate at a time."""

import math
import time

import clingo
import numpy as np

from grace_dash.solver import asp
from grace_dash.solver.nearest.ledger import Goal, Ledger
from grace_dash.solver.prices import Prices
from grace_dash.solver.program import given
from grace_dash.solver.search import Search

_BATCH_CELLS = 2_000_000
_BATCH_SECONDS = 0.1
_FIRST_TURN_SECONDS = 0.15


def rules(search: Search, rate: int) -> int:
    """About how many rules nearest.lp grounds to."""
    forbidden = search.problem.forbidden
    size = len(forbidden)
    return (rate - 1) * size * (np.count_nonzero(~forbidden) + size * size // 2) + 5 * size * size


class Refuter:
    """Pursues the ledger's goals at one rate.

    Core-guided optimisation finds the least cost there and lists the graphs that have it. Where the goal
    reaches past that cost, a search under a fixed bound lists the rest.
    """

    shared = False

    def __init__(self, ledger: Ledger, prices: Prices, rate: int) -> None:
        self._ledger, self._prices, self._rate = ledger, prices, rate
        self.rates = range(rate, rate + 1)
        self._size = len(ledger.always)
        self._solver: clingo.Control | None = None
        self._least: int | None = None
        self._found: list[list[int]] = []
        self._due, self._turn = 0.0, _FIRST_TURN_SECONDS

    def pursue(self, halted: asp.Halted) -> None:
        """Work for one turn. A search that is cut off starts over, so each turn is twice as long."""
        ledger, rate = self._ledger, self._rate
        if self._solver is None:
            text = f"allowed({rate}). size({self._size}). {given(ledger.search.problem, self._prices)}\n"
            self._solver = asp.control(text + asp.encoding("nearest") + asp.encoding("proof"), "--models=0")
        deadline = time.monotonic() + self._turn
        self._turn *= 2

        def paused() -> bool:
            return halted() or time.monotonic() > deadline

        while (goal := ledger.goal(rate)) and not paused():
            if self._attempt(self._solver, goal, paused):
                ledger.reach(rate, goal)
        if goal is None:
            self._solver = None

    def _attempt(self, solver: clingo.Control, goal: Goal, paused: asp.Halted) -> bool:
        """Whether the goal was reached."""
        ledger, search = self._ledger, self._ledger.search
        bound = math.floor(min(goal.most * self._prices.scale, 2**31 - 1))
        if self._least is not None and self._least > bound:
            return True
        cheapest = not goal.news and (self._least is None or self._least == bound)
        improving = not goal.ties and goal.cost == search.best
        options = solver.configuration
        options.solver.opt_strategy = "usc,oll,disjoint,stratify" if cheapest else "bb"
        options.solve.opt_mode = f"{'optN' if cheapest else 'enum'},{bound}"
        options.solve.project = "project" if improving and not cheapest else "no"
        least, spread = None, ledger.spread

        def on_model(model: clingo.Model) -> bool:
            nonlocal least
            self._found.append([symbol.number for symbol in model.symbols(shown=True)])
            if cheapest and (model.optimality_proven or not model.cost):
                least = sum(model.cost)
            enough = min(_BATCH_CELLS // self._size**2, search.settings.limit)
            if goal.news or len(self._found) > enough or time.monotonic() > self._due:
                self._flush()
                return ledger.goal(self._rate) == goal and (not goal.news or ledger.spread == spread)
            return True

        def outdated() -> bool:
            return paused() or ledger.goal(self._rate) != goal

        result = asp.run(solver, outdated, self._news(solver) if goal.news else [], on_model)
        self._flush()
        if least is not None:
            self._least = least
            search.prove(self._rate, least / self._prices.scale)
        if not result.exhausted or result.interrupted:
            return False
        if goal.news or result.unsatisfiable:
            return True
        if cheapest:
            return least == bound
        return not improving or search.best == goal.cost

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
