"""The clingo program of an exact search, between a lower and an upper bound on the causal graph."""

from collections.abc import Callable, Sequence
from typing import Any

import clingo

from grace_dash.graph import Matrix
from grace_dash.solver import asp
from grace_dash.solver.batch import Batch
from grace_dash.solver.prover import Effort, Known
from grace_dash.solver.relations import Relations

# When it looks for news, the solver tries for as much of it as it can get in one model.
_OPTIONS = ("--heuristic=Domain", "--dom-mod=true,show", "--save-progress=0")


class Program:
    """The rate-free rules and, given `near`, the definition too, grounded as far as the rates asked about.

    With `near` it is a `Prover`. Each search says whether it came to its end. `take` gets the models, and
    says whether to go on.
    """

    def __init__(
        self,
        relations: Relations,
        lower: Matrix,
        upper: Matrix,
        near: Matrix | None,
        take: Callable[[Batch], bool],
    ) -> None:
        self._listing = asp.Listing(lower, upper, take)
        given = vars(relations) | {"candidate": upper & ~lower, "required": lower}
        names = ["rate_free", "listing"]
        if near is not None:
            given["near"] = near
            names.append("definition")
        text = "".join(asp.facts(name, matrix) for name, matrix in given.items()) + self._listing.facts()
        self._solver = asp.control(text + "".join(map(asp.encoding, names)), *_OPTIONS)
        self._solver.enable_cleanup = False  # the atoms that assumptions name must stay
        self._unseen: dict[clingo.Symbol, tuple[int, tuple[int, ...]]] | None = None
        self.steps = 1

    def list_at(self, rate: int, listed: set[int], effort: Effort, wanted: int) -> bool:
        self.extend(rate, effort.halted)
        return self.list([-self.literal("misfit", rate), *self._news(listed)], effort, wanted)

    def widen_at(self, rate: int, seen: Matrix, effort: Effort) -> bool:
        self.extend(rate, effort.halted)
        return self.widen(seen, [-self.literal("misfit", rate)], effort)

    def refute_above(self, rate: int, known: Known, taken: float, halted: asp.Halted, worth: float) -> bool:
        news = self._news(known)
        return self.refute([-self.literal("overrun", rate), *news], Effort(halted, taken / 2)) or (
            worth > 0 and self.refute([-self.spent(rate), *news], Effort(halted, worth))
        )

    def _news(self, known: Known) -> list[int]:
        return (
            [self.literal("misfit", rate) for rate in known]
            if isinstance(known, set)
            else [self.novel(known)]
        )

    def extend(self, rate: int, halted: asp.Halted) -> None:
        """Ground the steps up to a rate."""
        while self.steps < rate:
            if halted():
                raise asp.Halt
            self.steps += 1
            self._solver.ground([("step", [clingo.Number(self.steps)])])

    def literal(self, name: str, *numbers: int) -> int:
        """The literal of an atom, to assume it true, or false when negated."""
        atom = self._solver.symbolic_atoms[clingo.Function(name, [*map(clingo.Number, numbers)])]
        assert atom is not None, "the encodings keep these atoms in being"
        return atom.literal

    def spent(self, rate: int) -> int:
        """The literal that holds in the models for which no higher rate brings anything new."""
        self._solver.ground([("beyond", [clingo.Number(rate)])])
        return self.literal("spent", rate)

    def novel(self, seen: Matrix) -> int:
        """The literal that holds in the models which have or lack an open edge in a way not yet `seen`."""
        solver = self._solver
        if self._unseen is None:
            solver.add("base", [], asp.encoding("consensus"))
            solver.ground([("consensus", [])])
            self._unseen = {}
            for atom in solver.symbolic_atoms.by_signature("unseen", 3):
                arguments = atom.symbol.arguments
                place = tuple(argument.number for argument in arguments)
                self._unseen[clingo.Function("news", arguments)] = atom.literal, place
        for symbol, (literal, place) in list(self._unseen.items()):
            if seen[place]:
                solver.release_external(literal)
                del self._unseen[symbol]
        return self.literal("novel")

    def list(self, assumptions: Sequence[int], effort: Effort, wanted: int, most: int = 0) -> bool:
        """Hand on the models, the first batch at `wanted` of them. Give up after `most`, unless that is 0."""
        self._configure(effort, "auto", asp.LIST_MODE, most)
        self._listing.start(wanted)
        ended = self._run(assumptions, effort, on_model=self._listing.on_model)
        self._listing.flush()
        return ended

    def refute(self, assumptions: Sequence[int], effort: Effort) -> bool:
        """Whether it could be shown that there is no model."""
        self._configure(effort, "auto", "ignore", 1)
        return bool(asp.run(self._solver, effort.halted, assumptions, patience=effort.patience).unsatisfiable)

    def widen(self, seen: Matrix, assumptions: Sequence[int], effort: Effort) -> bool:
        """Mark in `seen[1]` the open edges that some model has, and in `seen[0]` those that one lacks."""
        novel = self.novel(seen)

        def record(model: clingo.Model) -> None:
            assert self._unseen is not None
            for symbol in model.symbols(shown=True):
                seen[self._unseen[symbol][1]] = True

        self._configure(effort, "brave", "ignore", 0)
        return self._run([*assumptions, novel], effort, on_last=record)

    def _configure(self, effort: Effort, enum_mode: str, opt_mode: str, models: int) -> None:
        configuration: Any = self._solver.configuration
        configuration.solver.restart_on_model = str(int(enum_mode == "brave"))
        options = configuration.solve
        options.enum_mode, options.opt_mode, options.models = enum_mode, opt_mode, str(models)
        options.parallel_mode = str(min(effort.threads, asp.MOST_THREADS))

    def _run(self, assumptions: Sequence[int], effort: Effort, **callbacks: Callable) -> bool:
        result = asp.run(self._solver, effort.halted, assumptions, patience=effort.patience, **callbacks)
        return result.exhausted and not result.interrupted
