"""A cohort by `grace-dash batch`: killed halfway and resumed, on this machine and on two Celery workers."""

import json
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.cluster import GRACE_DASH, redis_server, started, until, worker
from benchmarks.table import Row, duration
from grace_dash import Problem, undersample, write
from grace_dash.simulate import random_component, with_errors


def _subject(rng: np.random.Generator) -> Problem:
    """One in five is a small graph with errors, which needs the nearest search."""
    if rng.random() < 0.2:
        return Problem(with_errors(undersample(random_component(5, rng), 2), rng), rates=(1, 3))
    return Problem(undersample(random_component(int(rng.integers(8, 17)), rng), int(rng.integers(2, 4))))


def _answers(folder: Path) -> dict[str, Any]:
    """What each result claims. Times, and how far the dearer rates were explored, may differ between runs."""
    keys = ["problem", "status", "cost", "optimal", "members", "certain", "possible"]
    documents = {file.name: json.loads(file.read_bytes()) for file in folder.glob("*.result.json")}
    return {name: [document[key] for key in keys] for name, document in documents.items()}


def _killed_and_resumed(where: str, inputs: Path, output: Path, count: int, *options: str) -> Row:
    command = [*GRACE_DASH, "batch", inputs, "-o", output, *options]
    began = time.perf_counter()
    with started(command):
        until(lambda: len(list(output.glob(".grace-dash/*.receipt"))) >= count // 2, patience=600)
    stamps = {file: file.stat().st_mtime_ns for file in output.glob("*.result.json")}
    subprocess.run(command, check=True, capture_output=True)
    seconds = time.perf_counter() - began
    kept = sum(file.stat().st_mtime_ns == stamp for file, stamp in stamps.items())
    complete = sum(answer[1] == "complete" for answer in _answers(output).values())
    return Row(
        f"{count} problems {where}, killed halfway and resumed",
        f"{duration(seconds)}; {kept} kept from before the kill; {complete} complete",
        "the first half kept, and a result for each",
        count // 2 <= kept < count == len(_answers(output)),
    )


def run(seed: int, quick: bool) -> list[Row]:
    rng, count = np.random.default_rng(seed), 30 if quick else 300
    with TemporaryDirectory() as name:
        inputs, here, there = (Path(name, folder) for folder in ("problems", "here", "there"))
        inputs.mkdir()
        for number in range(count):
            write(_subject(rng), inputs / f"sub-{number:03}.json")
        rows = [_killed_and_resumed("on this machine", inputs, here, count)]
        if not shutil.which("redis-server"):
            return [*rows, Row("The same on two Celery workers", "not run: no redis-server on PATH")]
        with redis_server() as broker, worker(broker), worker(broker):
            rows.append(
                _killed_and_resumed("on two Celery workers", inputs, there, count, "--broker", broker)
            )
        local, remote = _answers(here), _answers(there)
        same = sum(remote.get(name) == answer for name, answer in local.items())
        return [*rows, Row("Results that are the same in both", f"{same} of {count}", "all", same == count)]
