"""Exact search beside gunfolds 0.0.33, on the paper's Figure 2 and on components of 8 to 12 nodes.

GUNFOLDS_PYTHON names a Python that has gunfolds. It gets the better of one and two threads, and is killed at
a time limit, since it ignores its own; the ratio of such a case is then a lower bound. Neither side's time
includes starting Python or importing, which for us takes in loading the kernels. A further row does without.
"""

import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks import plots
from benchmarks.measure import peak_memory, spread, timed_apart
from benchmarks.table import Row, duration
from grace_dash import Problem, simulate, solve, undersample

LIMIT = 10


@dataclass(frozen=True)
class Answer:
    seconds: float
    members: set[frozenset[tuple[int, ...]]] | None
    megabytes: float


def run(seed: int, quick: bool) -> list[Row]:
    rng = np.random.default_rng(seed)
    six = [(6, density * 6) for density in (0.2, 0.25, 0.3)] * 3
    sets = {"6 nodes": (six, 200, 20), "8–12 nodes": ([(size, 1.4) for size in (8, 10, 12)], 1000, 0)}
    rows, series = [], {"grace-dash": {}, "gunfolds": {}}
    for name, (shapes, median, least) in sets.items():
        problems = [
            _listable(size, degree, rate, rng)
            for size, degree in shapes[: 1 if quick else None]
            for rate in (2, 3, 4)
        ]
        ours, megabytes = timed_apart(problems, warm=True)
        cold = [timed_apart([problem])[0][0] for problem in problems]
        rows.append(Row(f"{name}, {len(ours)} cases: grace-dash", f"{spread(ours)}; {megabytes:.0f} MB"))
        rows.append(Row(f"{name}: grace-dash, each case in a new process", spread(cold)))
        if "GUNFOLDS_PYTHON" not in os.environ:
            rows.append(Row(f"{name}: gunfolds", "not run: GUNFOLDS_PYTHON is not set"))
            continue
        theirs = [_best_of_gunfolds(problem) for problem in problems]
        peer = np.array([answer.seconds for answer in theirs])
        ratios, cold_ratios = (peer / [case.seconds for case in own] for own in (ours, cold))
        rows += [
            Row(f"{name}: gunfolds", _account(problems, theirs)),
            Row(
                f"{name}: times faster",
                _times(ratios),
                f"median {median:,}×" + (f", least {least}×" if least else ""),
                bool(np.median(ratios) >= median and min(ratios) >= least),
            ),
            Row(f"{name}: times faster in a new process", _times(cold_ratios)),
        ]
        for groups, answers in zip(series.values(), (ours, theirs), strict=True):
            for problem, answer in zip(problems, answers, strict=True):
                groups.setdefault(f"{len(problem.nodes)} nodes", []).append(answer.seconds)
    if series["gunfolds"]:
        plots.dots(
            "peers", f"The whole class, rates 1–20 (gunfolds is stopped at {LIMIT} s)", "seconds", series
        )
    return rows


def _times(ratios: np.ndarray) -> str:
    return f"median {np.median(ratios):,.0f}×, least {min(ratios):,.0f}×"


def _listable(size: int, degree: float, rate: int, rng: np.random.Generator) -> Problem:
    """gunfolds is asked for whole classes, so one past our default limit is drawn again."""
    while True:
        problem = Problem(undersample(simulate.random_component(size, rng, degree), rate))
        if solve(problem).status != "capped":
            return problem


def _account(problems: list[Problem], answers: list[Answer]) -> str:
    same = fewer = other = 0
    for problem, answer in zip(problems, answers, strict=True):
        if answer.members is not None:
            members = solve(problem).members
            ours = {frozenset(map(tuple, np.argwhere(member.graph.directed).tolist())) for member in members}
            same += answer.members == ours
            fewer += answer.members < ours
            other += not answer.members <= ours
    seconds = float(np.median([answer.seconds for answer in answers]))
    return (
        f"median {duration(seconds)}; {max(answer.megabytes for answer in answers):.0f} MB; "
        f"the same members in {same}, only some of ours in {fewer}, a member that we lack in {other}, "
        f"stopped in {len(answers) - same - fewer - other}"
    )


def _best_of_gunfolds(problem: Problem) -> Answer:
    first = _gunfolds(problem, 1, LIMIT)
    second = _gunfolds(problem, 2, first.seconds)
    return second if second.seconds < first.seconds else first


def _gunfolds(problem: Problem, threads: int, limit: float) -> Answer:
    codes = (problem.graph.directed + 2 * problem.graph.bidirected).tolist()
    script = Path(__file__).with_name("gunfolds_side.py")
    command = [os.environ["GUNFOLDS_PYTHON"], "-P", script, json.dumps(codes), str(threads)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as peer, ThreadPoolExecutor(1) as pool:
        if peer.stdout.readline() != "ready\n":
            raise RuntimeError("GUNFOLDS_PYTHON could not import gunfolds.")
        deadline, solved = time.perf_counter() + limit, pool.submit(peer.stdout.readline)
        megabytes = peak_memory(peer.pid, lambda: solved.done() or time.perf_counter() > deadline)
        if not solved.done():
            peer.kill()
            return Answer(limit, None, megabytes)
        answer = json.loads(peer.stdout.read())
    return Answer(answer["seconds"], {frozenset(map(tuple, edges)) for edges in answer["members"]}, megabytes)
