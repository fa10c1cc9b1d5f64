"""Getting the compiled kernels ready without holding up a solve. Importing this does not load numba."""

import inspect
import os
import pkgutil
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from grace_dash.problem import Problem
from grace_dash.result import Settings
from grace_dash.solver.prices import Prices
from grace_dash.solver.search import Search

_KERNELS = {
    "annealing": "nearest.chain:advance",
    "branching": "nearest.tree:explore",
    "equations": "equations.descent:descend",
}
READY: dict[str, Future[None]] = {name: Future() for name in _KERNELS}
"""Each is done once that search's kernel can be called without delay."""

_lock = threading.Lock()
_loading = threading.Lock()
if hasattr(os, "register_at_fork"):  # a child would wait for ever on what a half-done import holds
    for _held in (_lock, _loading):
        os.register_at_fork(before=_held.acquire, after_in_parent=_held.release, after_in_child=_held.release)


def warm_up() -> None:
    """Compile the kernels, or load them from numba's cache, and return when they are ready."""
    begin(*READY)
    for ready in READY.values():
        ready.result()


def usable(name: str) -> bool:
    return READY[name].done() and not READY[name].exception()


def obtainable(name: str) -> bool:
    """Whether a kernel that is not ready could still become so. A program that is ending gets none."""
    return not READY[name].done() and threading.main_thread().is_alive()


def begin(*names: str) -> None:
    """Start getting some kernels ready in the background, unless that was done before."""
    with _lock:
        # Asking after the thread, not a flag, lets a process that was forked meanwhile start its own.
        under_way = {thread.name for thread in threading.enumerate()}
        for name in names:
            if (title := f"grace-dash {name} kernel") not in under_way and obtainable(name):
                threading.Thread(target=_prepare, args=(name,), name=title, daemon=False).start()


def _prepare(name: str) -> None:
    try:
        with _loading:
            kernel = pkgutil.resolve_name(f"{__package__}.{_KERNELS[name]}")
        # Compiling holds the interpreter for seconds and cannot be abandoned, so another process does it.
        # If this one ends first, that one still fills the cache for the next.
        compiler = _compiler(name) if _uncached(kernel) else None
        while compiler and compiler.poll() is None and threading.main_thread().is_alive():
            with suppress(subprocess.TimeoutExpired):
                compiler.wait(0.05)
        if threading.main_thread().is_alive():
            with _loading:
                exercise(name)
            READY[name].set_result(None)
    except Exception as error:
        READY[name].set_exception(error)


def _uncached(kernel: Any) -> bool:
    """Whether numba has a cache folder for a kernel, with no entry as new as its source."""
    source, folder = Path(inspect.getfile(kernel.py_func)), kernel.stats.cache_path
    return folder is not None and not any(
        index.stat().st_mtime >= source.stat().st_mtime
        for index in Path(folder).glob(f"{source.stem}.{kernel.py_func.__qualname__}-*.nbi")
    )


def _compiler(name: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-c", f"from {__name__} import exercise; exercise({name!r})"]
    return subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )


def exercise(name: str) -> None:
    """Call a search's kernel on the smallest problem, which compiles or loads it."""
    if name == "equations":
        from grace_dash.solver.equations.engine import Engine
        from grace_dash.solver.equations.powers import Powers

        equations = Powers(2, onward=False, layered=False, traced=True)
        Engine(equations.system, 1, equations.causal.at(np.ones((1, 1), bool))).advance(1)
        return
    from grace_dash.solver.nearest.annealing import Annealer
    from grace_dash.solver.nearest.branching import Brancher
    from grace_dash.solver.nearest.ledger import Ledger

    problem = Problem.from_dict({"nodes": ["A"], "directed": [["A", "A"]], "rates": [2, 2]})
    ledger, prices = Ledger(Search(problem, Settings(), threads=1)), Prices.of(problem)
    ledger.offer(problem.required[None])
    job = Annealer(ledger, prices) if name == "annealing" else Brancher(ledger, prices, problem.allowed_rates)
    job.pursue(lambda: False)
