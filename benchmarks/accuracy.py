"""How much of a known causal graph comes back from its time series, with default settings.

The score is the F1 of the directed edges that at least half of the members hold, self-loops left out. The
BOLD rows need GRACE_TEST_DATA to name a folder with the simulations of Sanchez-Romero et al. (2019) in bold/.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.table import Row
from grace_dash import Problem, curation, read, simulate, solve
from grace_dash.estimate import Evidence, Series, assemble, read_series, weigh
from grace_dash.graph import Matrix

HELD_OUT = ("Network2_amp", "Network6_amp", "Network7_amp", "Network7_cont", "Network9_amp_amp")
LOOKED_AT = "Network4_amp"
"""Held out at first, until its poor score led to a change of method. docs/accuracy.md has the split."""
HELD_OUT_RUNS = range(11, 21)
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
    yield Row("linear, median F1", measured, "0.95 or more", bool(median(solved) >= 0.95))


def network(folder: Path, runs: range) -> tuple[Evidence, Matrix]:
    files = [series for run in runs for series in read_series(folder / f"sim-{run:02}.txt")]
    evidence = weigh(assemble(files), "bold")
    return evidence, evidence.graph().matrix(read(folder / "truth.txt").graph.directed_edges)


def bold(data: Path, quick: bool) -> Iterator[Row]:
    scores = {}
    for name in HELD_OUT[:1] if quick else (*HELD_OUT, LOOKED_AT):
        evidence, truth = network(data / "bold" / name, HELD_OUT_RUNS)
        guesses = majority(evidence.problem()), evidence.graph().directed, evidence.priors > 0
        scores[name] = [f1(guess, truth) for guess in guesses]
        yield Row(f"BOLD, {name}", _beside(*scores[name]))
    for work, names in (("held out", HELD_OUT), (f"held out and {LOOKED_AT}", scores)):
        means = np.mean([scores[name] for name in names if name in scores], axis=0)
        yield Row(f"BOLD, mean F1, {work}", _beside(*means), "0.85 or more", bool(means[0] >= 0.85))
    for count in (3, 1):
        networks = [network(data / "bold" / name, HELD_OUT_RUNS[:count]) for name in scores]
        alone = np.mean([f1(evidence.priors > 0, truth) for evidence, truth in networks])
        yield Row(f"BOLD, the same networks, {count} of the 10 runs", f"skewness alone {alone:.2f}")


def _beside(solved: float, granger: float, skewness: float) -> str:
    return f"{solved:.2f} (Granger graph {granger:.2f}, skewness alone {skewness:.2f})"


def run(seed: int, quick: bool) -> list[Row]:
    data = os.environ.get("GRACE_TEST_DATA")
    skipped = [Row("BOLD", "not run: GRACE_TEST_DATA is not set")]
    return [*linear(seed, quick), *(bold(Path(data), quick) if data else skipped)]
