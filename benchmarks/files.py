"""Reading, converting, exporting and reporting, on a small input, a large one and one ten times as large."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.table import Row, duration
from grace_dash import Graph, Members, Problem, Result, Weights, formats, publish
from grace_dash.formats.tables import read_table

_FORMATS = ("json", "arrows", "tetrad", "edges", "graphml", "clingo", "zkl", "tigramite", "mat", "xlsx")
_INSTANT = 0.1
_MOST_GROWTH = 15


def run(seed: int, quick: bool) -> list[Row]:
    rng = np.random.default_rng(seed)
    with tempfile.TemporaryDirectory() as folder:
        return [
            *_graphs(rng, (7, 20, 63) if quick else (7, 126, 400), Path(folder)),
            *_results(rng, (10, 200, 2_000) if quick else (10, 10_000, 100_000), Path(folder)),
            _series(rng, (100, 1_000, 10_000) if quick else (100, 21_000, 210_000)),
        ]


def _graphs(rng: np.random.Generator, sizes: tuple[int, ...], folder: Path) -> Iterator[Row]:
    """The last size has ten times the pairs of the one before. Every pair has a weight."""
    problems, nodes = [_problem(rng, size) for size in sizes], _listed(sizes, "nodes")
    for name in _FORMATS:
        entry = formats.WRITABLE[name]
        files = [formats.dump(problem, name)[0] for problem in problems]
        yield _row(f"write {entry.title}: {nodes}", [partial(formats.dump, one, name) for one in problems])
        reads = [partial(formats.load, data, "graph" + entry.suffixes[0]) for data in files]
        yield _row(f"read {entry.title}: {nodes}", reads)
    commands = []
    for size, problem in zip(sizes, problems, strict=True):
        formats.write(problem, path := folder / f"{size}.json")
        commands.append(partial(_command, "convert", path, folder / "graph.graphml"))
    yield _row(f"`grace-dash convert`, JSON to GraphML: {nodes}", commands, small=1)


def _results(rng: np.random.Generator, counts: tuple[int, ...], folder: Path) -> Iterator[Row]:
    results, members = [_result(rng, 30, count) for count in counts], _listed(counts, "members of 30 nodes")
    for name, title in publish.TABLE_FORMATS.items():
        yield _row(f"members as {title}: {members}", [partial(publish.members, one, name) for one in results])
    yield _row(f"edge shares as CSV: {members}", [partial(publish.shares, one) for one in results])
    yield _row(f"report: {members}", [partial(publish.report, one) for one in results])
    commands = []
    for count, result in zip(counts, results, strict=True):
        formats.write(result, path := folder / f"{count}.result.json")
        commands.append(partial(_command, "report", path, "-o", folder / "report.html"))
    yield _row(f"`grace-dash report`: {members}", commands, small=1)
    for work, result in (f"{counts[-1]:,} members", results[-1]), ("400 nodes", _result(rng, 400, 100)):
        size = len(publish.report(result).encode()) / 1e6
        yield Row(f"size of the report with {work}", f"{size:.2f} MB", "2 MB", size <= 2)


def _series(rng: np.random.Generator, lengths: tuple[int, ...]) -> Row:
    block = "".join(",".join(f"{x:.6f}" for x in row) + "\n" for row in rng.normal(size=(100, 100))).encode()
    files = [block * (length // 100) for length in lengths]
    work = f"read a CSV of 100 columns: {_listed(lengths, 'rows')} (up to {len(files[-1]) / 1e6:.0f} MB)"
    return _row(work, [partial(read_table, data) for data in files])


def _row(work: str, calls: list[Callable[[], object]], small: float = _INSTANT) -> Row:
    calls[0]()  # loads any library
    times = []
    for call in calls:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    met = times[0] <= small and times[2] <= max(_MOST_GROWTH * times[1], _INSTANT)
    target = f"first in {duration(small)}; last within {_MOST_GROWTH}× the second"
    return Row(work, " / ".join(map(duration, times)), target, met)


def _listed(sizes: tuple[int, ...], noun: str) -> str:
    return f"{' / '.join(f'{size:,}' for size in sizes)} {noun}"


def _command(*words: object) -> None:
    subprocess.run([sys.executable, "-m", "grace_dash", *map(str, words)], check=True, capture_output=True)


def _problem(rng: np.random.Generator, size: int) -> Problem:
    directed, bidirected = rng.random((2, size, size)) < 0.3
    graph = Graph([f"R{at}" for at in range(size)], directed, np.triu(bidirected, 1))
    every = np.ones_like(directed)
    weights = (
        dict(zip(graph.pairs(pairs), rng.integers(1, 21, pairs.sum()).tolist(), strict=True))
        for pairs in (every, np.triu(every, 1))
    )
    return Problem(graph, Weights(1, 1, *weights))


def _result(rng: np.random.Generator, size: int, count: int) -> Result:
    """Made-up members of a likely shape: a sparse graph, with some edges open."""
    problem = _problem(rng, size)
    codes = rng.choice(size * size, size + 30, replace=False)
    has, fits = rng.random((count, 30)) < 0.5, np.ones((count, 1), bool)
    listed = Members(
        problem.nodes, np.sort(codes[30:]), np.sort(codes[:30]), has, np.array([2]), fits, np.zeros(count)
    )
    return Result(problem, "capped", True, listed)
