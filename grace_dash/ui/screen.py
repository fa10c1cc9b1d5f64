"""The result on screen, which every tab of the results pane speaks of.

The browser sends each edit of the problem once, and gets a key to what the server made of it. The store
`SCREEN` holds that key with the tab, the chosen member and rate, the focus and the theme, so it stays small.
"""

import secrets
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Lock
from typing import Any

from cachetools import LRUCache
from dash import set_props
from dash.exceptions import PreventUpdate

from grace_dash import curation, limits
from grace_dash.figures import Look, Theme
from grace_dash.problem import Mark, Problem
from grace_dash.result import Result
from grace_dash.ui import session

SCREEN = "screen"
FORGOTTEN = "screen-forgotten"
"""Set when the server no longer knows a key, so that the browser sends its problem again."""


@dataclass(frozen=True)
class Work:
    """The problem being edited, and the run's result with that problem's positions and marks.

    While the result is `current` it is narrowed by the known edges added since the run. `solved` is the
    result as the run left it, and `live` says that the run goes on.
    """

    document: dict[str, Any]
    problem: Problem
    solved: Result | None
    result: Result | None
    current: bool
    live: bool

    @cached_property
    def look(self) -> Look:
        shown = self.result.problem if self.result else self.problem
        return Look.of(shown.graph, shown.positions)

    @cached_property
    def marks(self) -> dict[int, Mark]:
        """The marks of the result's members, by row."""
        return curation.marked_rows(self.result.members, self.problem.marks) if self.result else {}


@dataclass(frozen=True)
class Screen:
    """The work, and how it is being looked at. `member` is a row of the result's members."""

    problem: Problem
    result: Result | None
    current: bool
    look: Look
    member: int
    rate: int | None
    focus: list[str]
    theme: Theme


_KEPT_BYTES = 500 * limits.MB


def _bytes(work: Work) -> int:
    """A rough size: the matrices of the problem, its listed weights, and the table of members."""
    weights, table = work.problem.weights, work.result.members.has.size if work.result else 0
    listed = len(weights.directed) + len(weights.bidirected) + len(work.problem.priors)
    return min(200_000 + 30 * len(work.problem.nodes) ** 2 + 400 * listed + table, _KEPT_BYTES // 4)


_kept: LRUCache[tuple[str, str], Work] = LRUCache(_KEPT_BYTES, _bytes)
_lock = Lock()


def keep(document: dict[str, Any], run: dict[str, Any] | None) -> tuple[str, Work]:
    """Hold a problem against one of this browser's runs, and give the key to the outcome."""
    problem, solved = Problem.from_dict(document), session.result(run)
    narrowed = curation.narrow(solved, problem) if solved else None
    result = narrowed or (_dressed(solved, problem) if solved else None)
    work = Work(document, problem, solved, result, narrowed is not None, bool(run and run.get("live")))
    key = secrets.token_hex(8)
    with _lock:
        _kept[session.browser(), key] = work
    return key, work


def _dressed(result: Result, problem: Problem) -> Result:
    """An out-of-date result still answers its own problem, but follows moved nodes and new marks."""
    old = result.problem
    if set(problem.nodes) != set(old.nodes):
        return result
    return replace(result, problem=replace(old, positions=problem.positions, marks=problem.marks))


def recall(key: str | None) -> Work | None:
    """The work behind one of this browser's keys, unless it has been forgotten."""
    with _lock:
        return _kept.get((session.browser(), key or ""))


def release(key: str | None) -> None:
    with _lock:
        _kept.pop((session.browser(), key or ""), None)


def screen_of(data: dict[str, Any]) -> Screen:
    """The screen for the data of `SCREEN`, in a callback. With a forgotten key, the callback runs again."""
    work = recall(data["key"])
    if work is None:
        set_props(FORGOTTEN, {"data": data["key"]})
        raise PreventUpdate
    member = data["member"] if work.result and data["member"] < len(work.result.members) else 0
    focus = [name for name in data["focus"] if name in work.look.colors]
    return Screen(
        work.problem, work.result, work.current, work.look, member, data["rate"], focus, data["theme"]
    )
