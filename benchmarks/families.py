"""The graph families of the paper's Figures 3, 4 and 5, and the known edges of its Figure 11.

Each component is a ring with chords, 1.4 edges a node. Each graph is measured at rate 2, 3 or 4, and solved
with default settings, so with rates 1 to 20.
"""

from dataclasses import replace

import numpy as np

from benchmarks import plots
from benchmarks.measure import spread, timed_apart, verdict
from benchmarks.table import Row
from grace_dash import Problem, simulate, undersample

RATES = (2, 3, 4)
FAMILIES = {
    "figure-3": ("Figure 3: one component of 8, 16 or 32 nodes", [(1, size) for size in (8, 16, 32)], 20),
    "figure-4": (
        "Figure 4: 64 nodes, by component size",
        [(64 // size, size) for size in (2, 4, 8, 16, 32)],
        8,
    ),
    "figure-5": (
        "Figure 5: 2 to 14 components of 7, 8 or 10 nodes",
        [(count, size) for size, most in ((7, 14), (8, 12), (10, 10)) for count in (2, 4, 8, most)],
        4,
    ),
}


def run(seed: int, quick: bool) -> list[Row]:
    rng, rows = np.random.default_rng(seed), []
    for name, (title, shapes, repeats) in FAMILIES.items():
        cases = [(shape, rate) for shape in shapes for rate in RATES] * (1 if quick else repeats)
        problems = [Problem(undersample(simulate.random_modular(*shape, rng), rate)) for shape, rate in cases]
        solved, megabytes = timed_apart(problems)
        rows.append(Row(title, *verdict(solved, megabytes)))
        series = {}
        for ((count, size), rate), case in zip(cases, solved, strict=True):
            series.setdefault(f"rate {rate}", {}).setdefault(f"{count} × {size}", []).append(case.seconds)
        plots.dots(name, f"{title} (components × nodes)", "seconds", series)
    return rows + _known_edges(rng, 3 if quick else 30)


def _known_edges(rng: np.random.Generator, count: int) -> list[Row]:
    plain, informed = [], []
    for rate in RATES * count:
        truth = simulate.random_component(6, rng, degree=1.8)
        known = frozenset(map(tuple, rng.choice(truth.directed_edges, 2, replace=False).tolist()))
        plain.append(Problem(undersample(truth, rate)))
        informed.append(replace(plain[-1], known_present=known))
    rows, series = [], {}
    for label, problems in (("no known edge", plain), ("two known edges", informed)):
        solved, _ = timed_apart(problems)
        members = np.mean([case.members for case in solved])
        rows.append(
            Row(f"Figure 11: 6 nodes, {label}", f"{spread(solved)}; {members:,.0f} members on average")
        )
        series[label] = {
            f"rate {rate}": [case.seconds for case in solved[place :: len(RATES)]]
            for place, rate in enumerate(RATES)
        }
    plots.dots("figure-11", "Figure 11: 6 nodes, with and without known edges", "seconds", series)
    return rows
