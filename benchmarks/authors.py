"""A sample of the benchmark graphs of gunfolds' authors, in the `graphs` folder under GRACE_TEST_DATA."""

import json
import os
from pathlib import Path

from benchmarks import plots
from benchmarks.measure import timed_apart, verdict
from benchmarks.table import Row
from grace_dash import Graph, Problem, undersample


def run(seed: int, quick: bool) -> list[Row]:
    if "GRACE_TEST_DATA" not in os.environ:
        return [Row("the authors' graphs", "not run: GRACE_TEST_DATA is not set")]
    rows, every, peak, groups = [], [], 0.0, {}
    for path in sorted(Path(os.environ["GRACE_TEST_DATA"], "graphs").glob("*.jsonl")):
        lines = path.read_text(encoding="utf-8").splitlines()[:: 24 if quick else 1]
        solved, megabytes = timed_apart([_problem(json.loads(line)) for line in lines])
        rows.append(Row(path.stem, verdict(solved, megabytes)[0]))
        every, peak = every + solved, max(peak, megabytes)
        groups[path.stem] = [case.seconds for case in solved]
    plots.dots("authors", "The authors' graphs, rates 1–20 (the time limit is 30 s)", "seconds", {"": groups})
    return [*rows, Row("all of them", *verdict(every, peak))]


def _problem(record: dict) -> Problem:
    edges = [(str(source), str(target)) for source, target in record["edges"]]
    return Problem(undersample(Graph.from_edges(map(str, range(record["nodes"])), edges), record["rate"]))
