"""`solve`: exact search first, then nearest search where that is not the whole answer."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait

import numpy as np

from grace_dash.errors import InputError
from grace_dash.graph import Graph
from grace_dash.problem import Problem
from grace_dash.result import Progress, Result, Settings
from grace_dash.solver.exact import find_class
from grace_dash.solver.search import Search

_POLL_SECONDS = 0.1
_GRACE_SECONDS = 0.4
_THREAD = "grace-dash solve"


def solve(
    problem: Problem | Graph,
    exact: bool = False,
    limit: int = 10_000,
    time_limit: float | None = 30,
    tolerance: float = 0,
    *,
    progress: Callable[[Progress], None] | None = None,
    stop: Callable[[], bool] | None = None,
    threads: int | None = None,
) -> Result:
    """The causal graphs of least cost, at any allowed rate.

    At cost 0 they are the class of the measured graph. `exact` takes that graph literally, ignores weights
    and priors, and may return no member. `tolerance` also admits graphs that cost at most that much more than
    the best. At most `limit` members are listed, within `time_limit` seconds.

    About ten times a second, on the calling thread, `progress` is called and `stop` is asked whether to end
    with what was found. `threads` defaults to the number of cores.

    >>> from grace_dash import parse
    >>> result = solve(parse("1 -> 3 -> 1; 2 -> 4 -> 2"))
    >>> result.status, result.cost, len(result.members)
    ('complete', 0.0, 3)
    """
    if isinstance(problem, Graph):
        problem = Problem(problem)
    if not problem.nodes:
        raise InputError("The measured graph has no nodes, so there is nothing to solve.")
    if threads is not None and threads < 1:
        raise InputError(f"The number of threads is 1 or more, not {threads}.")
    search = Search(problem, Settings(exact, limit, time_limit, tolerance), threads or cores())
    work: Future[None] = Future()
    # Grounding and compiling cannot be interrupted, so they run on a thread that can be left to wind down.
    threading.Thread(target=_work, args=(search, work), name=_THREAD).start()
    try:
        while not wait([work], min(_POLL_SECONDS, search.remaining)).done and not search.halted():
            if progress:
                progress(search.progress())
            if stop and stop():
                search.cancelled = True
        if wait([work], _GRACE_SECONDS).done:
            work.result()
        return search.result()
    finally:
        search.cancelled = True


def winding_down() -> bool:
    """Whether a solve has left a thread at work, for which Python would wait before it exits."""
    return any(thread.name == _THREAD for thread in threading.enumerate())


def cores() -> int:
    """The cores that this process may use, which under a cluster's scheduler are not all of them."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _work(search: Search, work: Future[None]) -> None:
    try:
        _search(search)
    except BaseException as error:
        work.set_exception(error)
    else:
        work.set_result(None)


def _search(search: Search) -> None:
    problem, settings = search.problem, search.settings
    decisive = search.decisive
    # Nearest search must have its turn, unless exact search has shown that none is needed.
    patience = np.inf if settings.exact else (0.5 if decisive else 0.1) * (settings.time_limit or 60)

    def halted() -> bool:
        return search.halted() or (search.seconds > patience and not (decisive and search.count))

    outcome = find_class(search, problem.graph, problem.allowed_rates, halted)
    for rate in outcome.refuted:
        search.prove(rate, search.least_misfit)
    if settings.exact or (decisive and search.count):
        search.exhausted, search.consensus = outcome.finished, outcome.consensus
    elif not search.halted():
        from grace_dash.solver import nearest  # loads numba

        nearest.run(search)
