"""The time to estimate 100 regions × 1,200 samples × 20 runs, and ten times the samples."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser

from benchmarks.browser import chromium, serving, visit
from benchmarks.table import Row, duration
from grace_dash import simulate
from grace_dash.estimate import SIGNALS, Series, assemble, weigh

RUNS, SAMPLES = 20, 1_200


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def through_api(files: list[Series], signal: str) -> float:
    return timed(lambda: weigh(assemble(files), signal).problem())


def through_command_line(paths: list[Path], signal: str) -> float:
    output = paths[0].with_name("problem.json")
    command = [sys.executable, "-m", "grace_dash", "estimate", *paths, "--signal", signal, "-o", output]
    return timed(partial(subprocess.run, command, check=True, capture_output=True))


def through_page(browser: Browser, address: str, paths: list[Path]) -> dict[str, float]:
    with browser.new_context() as context:
        context.set_default_timeout(300_000)
        page = visit(context.new_page(), f"{address}/data")
        page.wait_for_function("window.Plotly && grace.data.setup.files")

        def load() -> None:
            page.set_input_files("#data-chooser", paths)
            page.wait_for_selector("#data-preview .ytick >> text=X1")

        def estimate() -> None:
            page.click("[data-signal=bold]")
            page.wait_for_selector("#data-priors .hm image")

        def move_threshold() -> None:
            before = page.inner_text("#data-summary")
            page.click(".data-threshold >> text=0.001")
            page.wait_for_function(
                "before => document.getElementById('data-summary').innerText !== before", arg=before
            )

        return {
            "upload and preview": timed(load),
            "estimate, bold": timed(estimate),
            "move the threshold": timed(move_threshold),
        }


def run(seed: int, quick: bool) -> list[Row]:
    rng = np.random.default_rng(seed)
    causal = simulate.random_modular(2 if quick else 10, 10, rng)
    rows, usual = [], dict[str, float]()
    through_api([Series(causal.nodes, simulate.bold_series(causal, SAMPLES, rng))], "bold")  # loads scipy
    with tempfile.TemporaryDirectory() as folder, serving() as address, chromium() as browser:
        for samples in (SAMPLES,) if quick else (SAMPLES, 10 * SAMPLES):
            files = [Series(causal.nodes, simulate.bold_series(causal, samples, rng)) for _ in range(RUNS)]
            paths = [Path(folder) / f"run{number}.csv" for number in range(RUNS)]
            for path, series in zip(paths, files, strict=True):
                np.savetxt(path, series.values, "%.6f", ",", header=",".join(causal.nodes), comments="")
            times = {f"API, {signal}": through_api(files, signal) for signal in SIGNALS}
            times |= {f"command line, {signal}": through_command_line(paths, signal) for signal in SIGNALS}
            times |= {
                f"page, {step}": seconds for step, seconds in through_page(browser, address, paths).items()
            }
            megabytes = sum(path.stat().st_size for path in paths) / 1e6
            for way, seconds in times.items():
                work = f"{len(causal)} regions × {samples:,} × {RUNS} runs ({megabytes:.0f} MB of CSV), {way}"
                if way in usual:
                    ratio = seconds / usual[way]
                    rows.append(
                        Row(
                            work,
                            f"{duration(seconds)}, {ratio:.1f} times",
                            "about 10 times, 12 at most",
                            ratio <= 12,
                        )
                    )
                else:
                    rows.append(Row(work, duration(seconds), "2 s", seconds <= 2))
            usual = times
    return rows
