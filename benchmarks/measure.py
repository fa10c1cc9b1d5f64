"""Timing solves, and the peak memory of the process that does them."""

import multiprocessing
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import psutil

from benchmarks.table import duration
from grace_dash import Problem, parse, solve
from grace_dash.solver import warm_up, winding_down


@dataclass(frozen=True)
class Solved:
    seconds: float
    status: str
    members: int
    consensus: bool

    @property
    def answered(self) -> bool:
        return self.status in ("complete", "capped")


def timed(problem: Problem, **options: Any) -> Solved:
    began = time.perf_counter()
    result = solve(problem, **options)
    seconds = time.perf_counter() - began
    while winding_down():  # what a timed-out solve left at work must not slow the next
        time.sleep(0.001)
    answered = result.status if result.cost == 0 else "missed"
    return Solved(seconds, answered, len(result.members), result.possible is not None)


def timed_apart(
    problems: Sequence[Problem], warm: bool = False, **options: Any
) -> tuple[list[Solved], float]:
    """Solve in a new process, after one small solve. Also return that process's peak memory in MB.

    `warm` loads the compiled kernels first, as the page does. Otherwise the first solve that needs one does.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        process = pool.submit(os.getpid).result()
        work = pool.submit(_all_timed, problems, warm, options)
        peak = peak_memory(process, work.done)
        return work.result(), peak


def _all_timed(problems: Sequence[Problem], warm: bool, options: dict[str, Any]) -> list[Solved]:
    if warm:
        warm_up()
    solve(parse("A -> B -> A"))
    return [timed(problem, **options) for problem in problems]


def peak_memory(process: int, done: Callable[[], bool]) -> float:
    """The most resident memory, in MB, that a process is seen to hold, looking every 10 ms."""
    peak = 0
    with suppress(psutil.NoSuchProcess):
        watched = psutil.Process(process)
        while not done():
            peak = max(peak, watched.memory_info().rss)
            time.sleep(0.01)
    return peak / 1e6


def spread(solved: Sequence[Solved]) -> str:
    seconds = [case.seconds for case in solved]
    return f"median {duration(float(np.median(seconds)))}, worst {duration(max(seconds))}"


def within(solved: Sequence[Solved], seconds: float) -> float:
    """The share of cases whose class is complete, or capped, within that time."""
    return float(np.mean([case.answered and case.seconds <= seconds for case in solved]))


def verdict(solved: Sequence[Solved], megabytes: float) -> tuple[str, str, bool]:
    """What was measured for a family, its target, and whether that is met."""
    capped = [case for case in solved if case.status == "capped"]
    words = f"{len(solved)} cases: {spread(solved)}; {within(solved, 2):.0%} within 2 s"
    if missed := sum(not case.answered for case in solved):
        words += f", {missed} unfinished"
    if capped:
        words += f"; {len(capped)} capped, {sum(case.consensus for case in capped)} with consensus"
    met = within(solved, 2) >= 0.95 and within(solved, 30) == 1
    return f"{words}; {megabytes:.0f} MB", "95% in 2 s, all in 30 s", met
