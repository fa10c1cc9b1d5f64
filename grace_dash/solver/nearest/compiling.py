"""Getting the compiled kernels ready without holding up a solve. Importing this does not load numba."""

import inspect
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from grace_dash.problem import Problem
from grace_dash.result import Settings
from grace_dash.solver.nearest.ledger import Ledger
from grace_dash.solver.prices import Prices
from grace_dash.solver.search import Search

READY: dict[str, Future[None]] = {"annealing": Future(), "branching": Future()}
"""Each is done once that module's kernel can be called without delay."""

_THREAD = "grace-dash kernels"
_lock = threading.Lock()


def warm_up() -> None:
    """Compile the kernels, or load them from numba's cache, and return when they are ready."""
    begin()
    for ready in READY.values():
        ready.result()


def begin() -> None:
    """Start getting the kernels ready in the background, unless that was done before."""
    with _lock:
        # Asking after the thread, not a flag, lets a process that was forked meanwhile start its own.
        under_way = any(thread.name == _THREAD for thread in threading.enumerate())
        if not under_way and not all(ready.done() for ready in READY.values()):
            threading.Thread(target=_prepare, name=_THREAD, daemon=False).start()


def _prepare() -> None:
    try:
        from grace_dash.solver.nearest import chain, tree

        # Compiling holds the interpreter for seconds and cannot be abandoned, so other processes do it.
        # If this one ends first, they still fill the cache for the next.
        kernels = {"annealing": chain.advance, "branching": tree.explore}
        compilers = {name: _compiler(name) for name, kernel in kernels.items() if _uncached(kernel)}
        for name in [name for name in kernels if not READY[name].done()]:
            while name in compilers and compilers[name].poll() is None and threading.main_thread().is_alive():
                with suppress(subprocess.TimeoutExpired):
                    compilers[name].wait(0.05)
            if not threading.main_thread().is_alive():
                return
            exercise(name)
            READY[name].set_result(None)
    except Exception as error:
        for ready in READY.values():
            if not ready.done():
                ready.set_exception(error)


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
    """Call a module's kernel on the smallest problem, which compiles or loads it."""
    from grace_dash.solver.nearest.annealing import Annealer
    from grace_dash.solver.nearest.branching import Brancher

    problem = Problem.from_dict({"nodes": ["A"], "directed": [["A", "A"]], "rates": [2, 2]})
    ledger, prices = Ledger(Search(problem, Settings(), threads=1)), Prices.of(problem)
    ledger.offer(problem.required[None])
    job = Annealer(ledger, prices) if name == "annealing" else Brancher(ledger, prices, problem.allowed_rates)
    job.pursue(lambda: False)
