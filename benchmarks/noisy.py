"""Nearest search on measured graphs with errors, and the paper's Figure 6. Rates 1 to 20 are searched.

A noisy graph has lost 8% of its edges and gained 1% of the other pairs, all at weight 1. Each solve is
stopped once it has shown what is asked of it, which does not change how it runs until then.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from benchmarks import plots
from benchmarks.table import Row, duration
from grace_dash import Graph, Problem, simulate, solve, undersample
from grace_dash.result import Progress, Result

Case = tuple[Problem, float]


def run(seed: int, quick: bool) -> list[Row]:
    rng = np.random.default_rng(seed)

    def cases(shapes: Sequence[tuple[int, int]], rates: Sequence[int], repeats: int) -> dict[str, list[Case]]:
        return {
            f"{count * size} nodes\nrate {rate}": [
                _noisy(simulate.random_modular(count, size, rng), rate, rng)
                for _ in range(1 if quick else repeats)
            ]
            for (count, size), rate in product(shapes[:1] if quick else shapes, rates)
        }

    families = (
        ("noisy, 12–30 nodes, rates 2–4", cases([(1, 12), (1, 20), (1, 30)], (2, 3, 4), 4), 5, 0.9),
        ("noisy, 50 nodes, rates 2–3", cases([(1, 50)], (2, 3), 8), 7, 0.8),
        ("noisy, 100 nodes in modules of 10, rates 2–3", cases([(10, 10)], (2, 3), 5), 30, 0.8),
    )
    rows, times = [], {}
    for work, groups, limit, share in families:
        found = {
            label: [_times_to_true_cost(*case, limit) for case in group] for label, group in groups.items()
        }
        asked, searched = np.vstack(list(found.values())).T
        met = bool((asked <= limit).mean() >= share)
        rows.append(Row(work, _hits(asked, limit), f"{share:.0%} within {limit} s", met))
        rows.append(Row(f"{work}, rate 1 ruled out", _hits(searched, limit)))
        times |= {label: np.minimum(group, limit)[:, 1] for label, group in found.items()}
    plots.dots(
        "noisy", "Time to the true cost, rate 1 ruled out (a miss is at its limit)", "seconds", {"": times}
    )
    small = cases([(1, 6), (1, 7), (1, 8)], (2, 3, 4), 2)
    return [
        *rows,
        *_small([problem for group in small.values() for problem, _ in group]),
        *_figure_6(rng, quick),
    ]


def _noisy(causal: Graph, rate: int, rng: np.random.Generator) -> Case:
    problem = Problem(simulate.with_errors(undersample(causal, rate), rng))
    return problem, problem.cost(causal, rate)


def _times_to(problem: Problem, limit: float, *marks: Callable[[Result], bool]) -> list[float]:
    """When each mark was first seen to hold of the answer, or infinity."""
    times, seen = [np.inf] * len(marks), -1

    def look(result: Result) -> None:
        for place, mark in enumerate(marks):
            if mark(result):
                times[place] = min(times[place], result.seconds)

    def progress(report: Progress) -> None:
        nonlocal seen
        if report.revision != seen:
            seen = report.revision
            look(report.result())

    look(solve(problem, time_limit=limit, progress=progress, stop=lambda: max(times) < np.inf))
    return times


def _times_to_true_cost(problem: Problem, true_cost: float, limit: float) -> tuple[float, float]:
    """At all rates; and without rate 1, where that alone does as well as the truth and so needs no search."""

    def seconds(asked: Problem) -> float:
        return _times_to(asked, limit, lambda result: result.cost is not None and result.cost <= true_cost)[0]

    first = seconds(problem)
    easy = problem.cost(Graph(problem.nodes, problem.graph.directed), rate=1) <= true_cost
    return first, seconds(replace(problem, rates=(2, 20))) if easy else first


def _hits(seconds: np.ndarray, limit: float) -> str:
    middle = duration(np.median(seconds)) if np.median(seconds) <= limit else "over the limit"
    return f"the true cost or less in {(seconds <= limit).sum()} of {len(seconds)}; median {middle}"


def _small(problems: list[Problem]) -> Iterator[Row]:
    marks = {
        "first answer": (lambda result: result.cost is not None, 1),
        "optimum proven for rates up to 4": (
            lambda result: all(rate.proven for rate in result.by_rate[:4]),
            10,
        ),
        "complete at rates 1–20": (
            lambda result: result.status in ("complete", "capped") and result.optimal,
            None,
        ),
    }
    limit = 10
    times = np.array(
        [_times_to(problem, limit, *(mark for mark, _ in marks.values())) for problem in problems]
    )
    for (name, (_, target)), seconds in zip(marks.items(), times.T, strict=True):
        done = seconds[seconds <= limit]
        measured = f"{len(done)} of {len(seconds)} within {limit} s"
        if len(done):
            measured += f"; of those, median {duration(np.median(done))}, worst {duration(done.max())}"
        goal = (f"{target} s", bool(seconds.max() <= target)) if target else ()
        yield Row(f"noisy, 6–8 nodes: {name}", measured, *goal)


def _figure_6(rng: np.random.Generator, quick: bool) -> Iterator[Row]:
    """One measured edge is deleted. Errors are those of the first member, and of the closest."""
    totals: dict[str, dict[str, list[float]]] = {"first member": {}, "closest member": {}}
    for size, rate in product((6,) if quick else (6, 8), (2, 3, 4)):
        errors = np.array([_errors(size, rate, rng) for _ in range(2 if quick else 20)])
        words = []
        for (name, groups), shares in zip(totals.items(), errors.swapaxes(0, 1), strict=True):
            groups[f"{size} nodes\nrate {rate}"] = 100 * shares.sum(axis=1)
            words.append("{}: omission {:.1%}, commission {:.1%}".format(name, *shares.mean(axis=0)))
        yield Row(f"one edge deleted, {size} nodes, rate {rate}", "; ".join(words))
    plots.dots("deleted-edge", "Omission plus commission after deleting an edge", "%", totals, log=False)


def _errors(size: int, rate: int, rng: np.random.Generator) -> np.ndarray:
    """Omission is the share of true edges that a member lacks, commission that of other pairs it has."""
    causal = simulate.random_component(size, rng)
    measured, truth = undersample(causal, rate), causal.directed
    edges = np.stack([measured.directed, np.triu(measured.bidirected)])
    edges.flat[rng.choice(np.flatnonzero(edges))] = False
    members = solve(Problem(Graph(causal.nodes, *edges)), time_limit=5).members
    graphs = np.array([members.matrix(row) for row in range(len(members))])
    shares = np.column_stack([(~graphs[:, truth]).mean(axis=1), graphs[:, ~truth].mean(axis=1)])
    return shares[[0, shares.sum(axis=1).argmin()]]
