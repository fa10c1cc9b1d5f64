"""Running clingo: facts from matrices, solving that can be halted, and reading models in bulk."""

import time
from collections.abc import Callable, Sequence
from functools import cache

import clingo
import numpy as np

from grace_dash import limits
from grace_dash.graph import Matrix
from grace_dash.graph.matrices import entries
from grace_dash.resources import ENCODINGS
from grace_dash.solver.batch import Batch

Halted = Callable[[], bool]

MOST_RULES = limits.RUN_MEMORY_BYTES // 500
"""Grounding cannot be interrupted, so no program is begun that would have more rules than memory holds."""

MOST_THREADS = 64
"""The most that clingo accepts."""

LIST_MODE = f"enum,{2**31 - 1}"
"""The --opt-mode that listing.lp needs: compute costs, under a bound that excludes nothing."""

_BITS_A_LEVEL = 30
_BATCH_SIZE = 4096
_BATCH_SECONDS = 0.15


class Halt(Exception):
    """Unwinds a search that was told to end."""


@cache
def encoding(name: str) -> str:
    return (ENCODINGS / f"{name}.lp").read_text(encoding="utf-8")


def facts(name: str, matrix: Matrix) -> str:
    """One fact for each entry of a Boolean vector or matrix. Nodes are row numbers, so names stay out.

    >>> facts("edge", np.eye(2, dtype=bool))
    'edge(0,0). edge(1,1). '
    """
    places = np.column_stack(entries(matrix))
    return f"{name}({','.join(['%d'] * matrix.ndim)}). " * len(places) % tuple(places.ravel().tolist())


def control(text: str, *options: str) -> clingo.Control:
    """A solver with the base part of a program grounded."""
    solver = clingo.Control(["--warn=none", *options], message_limit=0)
    solver.add("base", [], text)
    solver.ground([("base", [])])
    return solver


def run(
    solver: clingo.Control,
    halted: Halted,
    assumptions: Sequence[int] = (),
    on_model: Callable[[clingo.Model], bool | None] | None = None,
    on_last: Callable[[clingo.Model], None] | None = None,
    patience: float = np.inf,
) -> clingo.SolveResult:
    """Solve until the search ends, `halted()`, or `patience` seconds pass without a model.

    `on_model` runs on another thread.
    """
    quiet_since = np.inf

    def heard(model: clingo.Model) -> bool | None:
        nonlocal quiet_since
        quiet_since = np.inf
        return on_model(model) if on_model else True

    with solver.solve(assumptions, heard, async_=True) as handle:
        while not handle.wait(0.01):
            now = time.monotonic()
            quiet_since = min(quiet_since, now)
            if halted() or now - quiet_since > patience:
                handle.cancel()
        result = handle.get()
        if on_last and (model := handle.last()):
            on_last(model)
        return result


class Listing:
    """Collects the graphs of a program that includes listing.lp, and hands them on in batches.

    Pass `on_model` to `run`, and call `flush` after it. `take` returns whether to go on.
    """

    def __init__(self, lower: Matrix, upper: Matrix, take: Callable[[Batch], bool]) -> None:
        self._fixed, self._open, self._take = lower, np.flatnonzero(upper & ~lower), take
        self._words: list[list[int]] = []
        self._due = 0.0
        self._size = _BATCH_SIZE

    def facts(self) -> str:
        size = len(self._fixed)
        return "".join(
            f"open({code // size},{code % size},{-(place // _BITS_A_LEVEL)},{1 << place % _BITS_A_LEVEL}). "
            for place, code in enumerate(self._open.tolist())
        )

    def start(self, wanted: int) -> None:
        """Begin a solve, which should hand on its first batch by the time that it has `wanted` graphs."""
        self._size, self._due = min(wanted, _BATCH_SIZE), time.monotonic() + _BATCH_SECONDS

    def on_model(self, model: clingo.Model) -> bool:
        self._words.append(model.cost)
        return self.flush() if len(self._words) >= self._size or time.monotonic() > self._due else True

    def flush(self) -> bool:
        words, self._words = self._words, []
        if not words:
            return True
        octets = np.array(words, "<u4").view(np.uint8).reshape(len(words), -1, 4)
        bits = np.unpackbits(octets, axis=2, count=_BITS_A_LEVEL, bitorder="little").view(np.bool_)
        has = bits.reshape(len(words), -1)[:, : len(self._open)]
        going_on = self._take(Batch(self._fixed, self._open, has).take(slice(None)))
        self._due = time.monotonic() + _BATCH_SECONDS
        return going_on
