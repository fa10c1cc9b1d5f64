"""Real servers, brokers and workers on this machine, and work for them, for the tests and the benchmarks."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.browser import free_port
from grace_dash import Graph, Problem, Settings, undersample
from grace_dash.simulate import random_component

GRACE_DASH = [sys.executable, "-m", "grace_dash"]
LONG_SETTINGS = Settings(exact=True, limit=1_000_000, time_limit=None)


def long_problem(variant: int = 0) -> Problem:
    """With `LONG_SETTINGS`, its first members come at once, and its last ones not for a long while.

    Every node has just a self-loop, so each permutation of the nodes fits, at the rate that undoes it.
    """
    nodes = [f"X{number}" for number in range(20 + variant)]
    return Problem(Graph.from_edges(nodes, [(node, node) for node in nodes]), title="A long problem")


def short_problem(seed: int) -> Problem:
    """A problem that is solved in a moment. Its title tells it from the others."""
    return Problem(undersample(random_component(5 + seed % 4, seed), 2), title=f"Problem {seed}")


def until(condition: Callable[[], Any], patience: float = 120) -> Any:
    """Wait for a condition to hold, and give its value."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("The condition never held.")
        time.sleep(0.02)
    return value


def ended(process: psutil.Process) -> bool:
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def started(command: list[Any], **environment: str) -> Iterator[psutil.Popen]:
    """A process in an empty folder, with a data folder of its own. It is killed at the end."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GRACE_DASH_")}
        variables = inherited | {"GRACE_DASH_DATA": folder} | environment
        with psutil.Popen(command, cwd=folder, env=variables, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process
            finally:
                with suppress(psutil.NoSuchProcess):
                    process.kill()


@contextmanager
def server(*options: str, **environment: str) -> Iterator[tuple[str, psutil.Popen]]:
    """`grace-dash serve`, on a free port unless the options name one: its address and its process."""
    with started([*GRACE_DASH, "serve", "--no-browser", "--port=0", *options], **environment) as process:
        yield process.stdout.readline().split()[-1], process


@contextmanager
def redis_server() -> Iterator[str]:
    """The address of a new broker on a free loopback port."""
    port = free_port()
    with started(["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]) as process:
        if not any("ready to accept" in line.lower() for line in process.stdout):
            raise RuntimeError("redis-server stopped as it started.")
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def worker(broker: str) -> Iterator[psutil.Popen]:
    """A worker that does one solve at a time, once it is ready."""
    with started([*GRACE_DASH, "worker", "--broker", broker, "--workers", "1"]) as process:
        if "ready" not in process.stdout.readline():
            raise RuntimeError("The worker stopped as it started.")
        yield process
