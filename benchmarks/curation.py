"""Questions about a large class: narrowing, consensus, best questions and independent choices."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median

import numpy as np

from benchmarks.table import Row, duration
from grace_dash import Graph, Members, Problem, Result, curation, solve, undersample
from grace_dash.simulate import random_component, random_modular

TARGET_SECONDS = 0.2


def run(seed: int, quick: bool) -> list[Row]:
    rng = np.random.default_rng(seed)
    rows = []
    for size in (1_000, 100_000) if quick else (1_000, 100_000, 1_000_000):
        rows += _on_a_class(_product(size, rng), f"{size:,} members, 30 nodes, independent choices")
    rows += _on_a_class(_tangle(100_000, 30, 300, rng), "100,000 members, 30 nodes, 300 tangled edges")
    if not quick:
        rows += _on_a_class(
            _tangle(10_000, 400, 2_000, rng), "10,000 members, 400 nodes, 2,000 tangled edges"
        )
    for count in (2, 14) if quick else (2, 14, 57):
        rows += _on_a_problem(random_modular(count, 7, rng))
    return rows


def _on_a_class(result: Result, name: str) -> Iterator[Row]:
    first = curation.questions(result)[0]
    answered = curation.with_known(result.problem, present=[(first.source, first.target)])
    marked = result.problem
    for row in range(0, len(result.members), len(result.members) // 20):
        marked = curation.with_mark(marked, result.members[row].edges, "starred")
    starred = replace(result, problem=marked)
    targeted = {
        "Narrow": lambda: curation.narrow(result, answered),
        "Consensus": lambda: curation.consensus(result).edges(),
        "Consensus at one rate": lambda: curation.consensus(result, 2).edges(),
    }
    others = {
        "Best questions": lambda: curation.questions(result),
        "Independent choices": lambda: curation.choices(result),
        "What survives": lambda: curation.survival(result),
        "Filter and sort": lambda: curation.select(result, rates=[2], max_edges=10_000, sort="edges"),
        "Find 20 stars": lambda: curation.select(starred, show="starred"),
    }
    for work, call in (targeted | others).items():
        seconds = _timed(call)
        if work in targeted and len(result.members) == 100_000:
            yield Row(f"{work}: {name}", duration(seconds), "200 ms", seconds <= TARGET_SECONDS)
        else:
            yield Row(f"{work}: {name}", duration(seconds))


def _on_a_problem(causal: Graph) -> Iterator[Row]:
    problem, size = Problem(undersample(causal, 2)), len(causal)
    yield Row(
        f"Test a hypothesis at rates 1–20: {size} nodes",
        duration(_timed(lambda: curation.assess(problem, causal))),
    )
    # Every true edge is known, and one more that no member has.
    impossible = causal.pairs(~solve(problem, exact=True).possible.directed)[0]
    mistaken = curation.with_known(problem, present=[*causal.directed_edges, impossible])
    start = time.perf_counter()
    found = curation.conflict(mistaken, time_limit=30)
    outcome = f"{len(found.present)} edge, minimal" if found.minimal else "not proven minimal"
    yield Row(
        f"Conflict among {len(mistaken.known_present)} known edges: {size} nodes",
        f"{duration(time.perf_counter() - start)} ({outcome})",
    )


def _timed(call: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    return median(once() for _ in range(3))


def _product(size: int, rng: np.random.Generator) -> Result:
    """A choice of ten options over eight edges for each decimal digit of the size, a power of ten."""
    digits = np.unravel_index(np.arange(size), (10,) * round(np.log10(size)))
    options = [np.unpackbits(rng.permutation(256).astype(np.uint8)[:10, None], axis=1) for _ in digits]
    return _listed(
        np.hstack([table[digit] for table, digit in zip(options, digits, strict=True)]) > 0, 30, rng
    )


def _tangle(size: int, nodes: int, edges: int, rng: np.random.Generator) -> Result:
    """Members with no structure in common, as a wide tolerance gives."""
    return _listed(rng.integers(256, size=(size, edges), dtype=np.uint8) < 25, nodes, rng)


def _listed(has: np.ndarray, nodes: int, rng: np.random.Generator) -> Result:
    shared = random_component(nodes, rng)
    varying = np.sort(rng.choice(np.flatnonzero(~shared.directed), has.shape[1], replace=False))
    fits = np.eye(2, dtype=bool)[rng.integers(2, size=len(has))]
    members = Members(
        shared.nodes,
        np.flatnonzero(shared.directed),
        varying,
        has,
        np.array([2, 3]),
        fits,
        np.zeros(len(has)),
    )
    return Result(Problem(undersample(shared, 2)), "complete", True, members)
