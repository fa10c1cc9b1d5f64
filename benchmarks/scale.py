"""Exact search on large or dense graphs and large classes, and how well a time limit holds."""

import numpy as np

from benchmarks import plots
from benchmarks.measure import spread, timed_apart, within
from benchmarks.table import Row, duration
from grace_dash import Graph, Problem, simulate, undersample

NEARLY_LINEAR = 1.3


def run(seed: int, quick: bool) -> list[Row]:
    rng, repeats = np.random.default_rng(seed), 1 if quick else 3
    rows = []
    for count, size, rates, target in (
        (1, 32, [4] * 3, 1),
        (14, 7, [3] * 3, 1),
        (1, 128, [2, 3, 4], 2),
        (1, 256, [2, 3, 4], 10),
        (1, 512, [2, 3, 4], None),
    ):
        problems = [
            Problem(undersample(simulate.random_modular(count, size, rng), u)) for u in rates * repeats
        ]
        solved, megabytes = timed_apart(problems)
        work = (
            f"one component of {size} nodes" if count == 1 else f"{count * size} nodes in {count} components"
        )
        goal = (f"{target} s", within(solved, target) == 1) if target else ()
        rows.append(Row(work, f"{spread(solved)}; {megabytes:.0f} MB", *goal))
    return rows + _modules(rng, repeats) + _dense(rng, repeats) + _listing(rng) + _time_limits(rng)


def _modules(rng: np.random.Generator, repeats: int) -> list[Row]:
    """Rates 1 to 20 are searched; the graphs are measured at rates 2 and 3."""
    rows, series, counts = [], {}, (25, 50, 100, 200)
    for rate in (2, 3):
        groups = series[f"rate {rate}"] = {}
        runs = {count: [] for count in counts}
        for count in counts * repeats:  # in rounds, so that a slow spell of the machine falls on every size
            graphs = [simulate.random_modular(count, 10, rng) for _ in range(4)]
            runs[count].append(timed_apart([Problem(undersample(graph, rate)) for graph in graphs]))
        for count, rounds in runs.items():
            solved, megabytes = (
                [case for cases, _ in rounds for case in cases],
                max(peak for _, peak in rounds),
            )
            seconds = groups[f"{count * 10:,} nodes"] = [case.seconds for case in solved]
            each, members = np.mean(seconds) / count, np.median([case.members for case in solved])
            measured = f"{spread(solved)}; {duration(each)} a component; median class {members:,.0f}"
            goal = ("10 s, 2 GB", within(solved, 10) == 1 and megabytes <= 2000) if count == 100 else ()
            work = f"{count * 10:,} nodes in components of 10, rate {rate}"
            rows.append(Row(work, f"{measured}; {megabytes:.0f} MB", *goal))
        power = np.polyfit(np.log(counts), np.log([np.mean(seconds) for seconds in groups.values()]), 1)[0]
        work, measured = f"growth with the components, rate {rate}", f"time goes as their power {power:.2f}"
        rows.append(
            Row(work, measured, f"close to linear: {NEARLY_LINEAR} at most", bool(power <= NEARLY_LINEAR))
        )
    plots.dots("modules", "Components of 10 nodes", "seconds", series)
    return rows


def _dense(rng: np.random.Generator, repeats: int) -> list[Row]:
    """Where exact search meets its limit."""
    rows = []
    for degree in (4, 4.5, 5, 5.5):
        graphs = [undersample(simulate.random_component(20, rng, degree), 2) for _ in range(2 * repeats)]
        solved, _ = timed_apart([Problem(graph) for graph in graphs], warm=True, exact=True)
        density = np.mean([graph.directed for graph in graphs])
        work = f"20 nodes, {degree} edges a node, rate 2: {density:.0%} of pairs have a measured edge"
        unfinished = sum(not case.answered for case in solved)
        rows.append(Row(work, f"{spread(solved)}; {unfinished} of {len(solved)} unfinished"))
    return rows


def _listing(rng: np.random.Generator) -> list[Row]:
    rows = []
    for name, truth, rate in (
        ("one dense component of 12", simulate.random_component(12, rng, degree=5), 4),
        ("a chain of 30 nodes with gaps", Graph(map(str, range(30)), np.diag(rng.random(29) < 0.7, 1)), 3),
        ("32 components of 2", simulate.random_modular(32, 2, rng), 3),
    ):
        (case,), megabytes = timed_apart([Problem(undersample(truth, rate))], limit=100_000)
        speed = case.members / case.seconds
        measured = f"{case.members:,} members, {speed:,.0f} a second; {megabytes:.0f} MB"
        rows.append(
            Row(f"listing: {name}", measured, "20,000 a second, 200 MB", speed >= 20_000 and megabytes <= 200)
        )
    return rows


def _time_limits(rng: np.random.Generator) -> list[Row]:
    """Dense, nearly empty, large and noisy problems that need far longer than their limit."""
    problems = [
        Problem(undersample(simulate.random_component(100, rng, degree=4), 3)),
        Problem(undersample(Graph(map(str, range(120)), rng.random((120, 120)) < 0.004), 3)),
        Problem(undersample(simulate.random_modular(500, 2, rng), 4)),
        Problem(undersample(simulate.random_component(2000, rng), 4)),
        Problem(simulate.with_errors(undersample(simulate.random_modular(200, 10, rng), 2), rng, added=1e-4)),
    ]
    late = max(timed_apart([problem], time_limit=2)[0][0].seconds for problem in problems) - 2
    return [
        Row("a 2 s time limit, on 100 to 2,000 nodes", f"{late:.2f} s late at worst", "2 s late", late <= 2)
    ]
