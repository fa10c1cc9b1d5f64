"""What each layer of pruning buys, on modular graphs like those of the paper's Appendix D and on larger ones.

Each line takes away one more layer. The last is the definition alone, as the exported logic program has it.
"""

import time
from contextlib import ExitStack
from unittest.mock import patch

import numpy as np

from benchmarks import plots
from benchmarks.measure import timed
from benchmarks.table import Row, duration
from grace_dash import Problem, simulate, undersample
from grace_dash.solver import asp, exact, growth, logic_program, pruning
from grace_dash.solver.relations import Structure

LIMIT = 4
SHAPES = [(3, 3), (3, 5), (1, 48), (10, 7)]
REMOVALS = {
    "everything": None,
    "no growth bound": (growth, "highest_rate", lambda relations, most: most),
    "no compiled search": (exact, "_COMPILED_UP_TO_NODES", 0),
    "no case splits": (pruning, "by_cases", lambda relations, upper, halted: upper),
    "no support check": (pruning, "supported", lambda relations, upper, halted: upper),
    "no components": (Structure, "near", lambda self, directed: np.ones_like(directed)),
    "no rate-free stage": (exact._Class, "rate_free", lambda self: None),
}


def run(seed: int, quick: bool) -> list[Row]:
    rng = np.random.default_rng(seed)
    problems = {
        f"{count} × {size}": [
            Problem(undersample(simulate.random_modular(count, size, rng), rate))
            for rate in ((2,) if quick else (2, 3, 4))
        ]
        for count, size in SHAPES
    }
    problems["1 × 20, dense"] = [
        Problem(undersample(simulate.random_component(20, rng, degree=4.5), 2))
        for _ in range(1 if quick else 3)
    ]
    series = {}
    with ExitStack() as removed:
        for name, removal in REMOVALS.items():
            if removal:
                removed.enter_context(patch.object(*removal))
            series[name] = {
                shape: [min(timed(problem, exact=True, time_limit=LIMIT).seconds, LIMIT) for problem in some]
                for shape, some in problems.items()
            }
    small = list(problems.items())[:2]  # grounding the others could not be stopped
    series["definition alone"] = {shape: [_plain(problem) for problem in some] for shape, some in small}
    plots.dots(
        "ablation", f"One layer less at a time (components × nodes; stopped at {LIMIT} s)", "seconds", series
    )
    return [
        Row(name, "; ".join(f"{shape}: {_median(seconds)}" for shape, seconds in groups.items()))
        for name, groups in series.items()
    ]


def _median(seconds: list[float]) -> str:
    return f"over {LIMIT} s" if np.median(seconds) >= LIMIT else duration(float(np.median(seconds)))


def _plain(problem: Problem) -> float:
    began = time.perf_counter()
    solver = asp.control(logic_program(problem, exact=True), "--models=0")
    asp.run(solver, lambda: time.perf_counter() > began + LIMIT)
    return min(time.perf_counter() - began, LIMIT)
