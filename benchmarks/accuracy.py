"""How much of a known causal graph comes back from its time series, with default settings.

The score is the F1 of the directed edges that at least half of the members hold, self-loops left out. The
BOLD rows need GRACE_TEST_DATA to name a folder with the simulations of Sanchez-Romero et al. (2019) in bold/.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import numpy as np

from benchmarks.table import Row
from grace_dash import Problem, curation, read, simulate, solve
from grace_dash.estimate import Evidence, Series, assemble, read_series, weigh
from grace_dash.graph import Matrix

TUNING = ("Network1_amp", "Network3_amp", "Network5_amp", "Network5_cont", "Network8_amp_amp"), range(1, 11)
HELD_OUT = (
    ("Network2_amp", "Network4_amp", "Network6_amp", "Network7_amp", "Network7_cont", "Network9_amp_amp"),
    range(11, 21),
)
SIZES = (8, 12, 20, 30)
RATES = (2, 3)


def f1(found: Matrix, truth: Matrix) -> float:
    found, truth = (edges & ~np.eye(len(edges), dtype=bool) for edges in (found, truth))
    return 2 * (found & truth).sum() / (found.sum() + truth.sum())


def majority(problem: Problem) -> Matrix:
    return curation.consensus(solve(problem)).shares >= 0.5


def linear(seed: int, quick: bool) -> Iterator[Row]:
    rng, solved, plain = np.random.default_rng(seed), [], []
    for size in SIZES[:1] if quick else SIZES:
        for rate in RATES:
            causal = simulate.random_component(size, rng)
            series = Series(causal.nodes, simulate.linear_series(causal, 2_000 * rate, rng)[::rate])
            problem = weigh(assemble([series]), "generic").problem()
            solved.append(f1(majority(problem), causal.directed))
            plain.append(f1(problem.graph.directed, causal.directed))
            yield Row(
                f"linear, {size} nodes, rate {rate}", f"{solved[-1]:.2f} (Granger graph {plain[-1]:.2f})"
            )
    measured = f"{median(solved):.2f} (Granger graph {median(plain):.2f})"
    yield Row("linear, median F1", measured, "0.95 or more", median(solved) >= 0.95)


def network(folder: Path, runs: range) -> tuple[Evidence, Matrix]:
    files = [series for run in runs for series in read_series(folder / f"sim-{run:02}.txt")]
    evidence = weigh(assemble(files), "bold")
    return evidence, evidence.graph().matrix(read(folder / "truth.txt").graph.directed_edges)


def bold(data: Path, quick: bool) -> Iterator[Row]:
    names, runs = HELD_OUT
    scores = []
    for name in names[:1] if quick else names:
        evidence, truth = network(data / "bold" / name, runs)
        guesses = majority(evidence.problem()), evidence.graph().directed, evidence.priors > 0
        scores.append([f1(guess, truth) for guess in guesses])
        yield Row(f"BOLD, {name}, runs {runs[0]}–{runs[-1]}", _beside(*scores[-1]))
    means = list(map(mean, zip(*scores, strict=True)))
    yield Row("BOLD, held out, mean F1", _beside(*means), "0.85 or more", means[0] >= 0.85)


def _beside(solved: float, granger: float, skewness: float) -> str:
    return f"{solved:.2f} (Granger graph {granger:.2f}, skewness alone {skewness:.2f})"


def run(seed: int, quick: bool) -> list[Row]:
    data = os.environ.get("GRACE_TEST_DATA")
    skipped = [Row("BOLD", "not run: GRACE_TEST_DATA is not set")]
    return [*linear(seed, quick), *(bold(Path(data), quick) if data else skipped)]
