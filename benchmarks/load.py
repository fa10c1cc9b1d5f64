"""A classroom on one server: many users editing and solving at once, and many short solves in a row."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import requests

from benchmarks.cluster import LONG_SETTINGS, long_problem, server, short_problem
from benchmarks.table import Row, duration
from grace_dash import Problem, Result, Settings, solve
from grace_dash.runs import Config, Runs

PATIENCE = 60
"""Seconds after which a request or a solve counts as hung."""


class Visitor:
    """A browser without the browser: it makes the requests that the page makes, with cookies of its own."""

    def __init__(self, address: str) -> None:
        self._address, self._http = address, requests.Session()
        self._http.trust_env = False
        self._run = self._key = None
        self.get("")

    def get(self, path: str) -> requests.Response:
        reply = self._http.get(self._address + path, timeout=PATIENCE)
        reply.raise_for_status()
        return reply

    def _post(self, path: str, body: Any, **query: str) -> Any:
        reply = self._http.post(self._address + path, json=body, params=query, timeout=PATIENCE)
        reply.raise_for_status()
        return reply.json()

    def ask(self, name: str, question: Any) -> Any:
        return self._post(f"ask/{name}", question)["answer"]

    def look(self, problem: Problem) -> tuple[str | None, Any]:
        """Fetch the results pane, and give its headline and the edges of the graph that it draws."""
        question = {"base": None, "spent": self._key, "changed": problem.to_dict(), "run": self._run}
        head = self.ask("screen", question)
        self._key = head["key"]
        unset = dict.fromkeys(["pinned", "rate", "clicked", "strip_key"])
        view = {"key": self._key, "filters": {}, "place": 0, "focus": [], "theme": "light", "digests": {}}
        return head.get("headline"), self.ask("member", view | unset).get("edges")

    def solve(self, problem: Problem, settings: Settings) -> Iterator[dict[str, Any]]:
        """Press Solve, and give each report that the panel would show."""
        command = {"action": "solve", "serial": 1, "problem": problem.to_dict(), "settings": asdict(settings)}
        body = {
            "output": "solve-report.data",
            "outputs": {"id": "solve-report", "property": "data"},
            "inputs": [{"id": "solve-command", "property": "data", "value": command}],
            "changedPropIds": ["solve-command.data"],
        }
        handles = self._post("_dash-update-component", body)
        body["inputs"][0]["value"] = None
        while True:
            reply = self._post(
                "_dash-update-component", body, cacheKey=handles["cacheKey"], job=handles["job"]
            )
            if "response" in reply:
                report = reply["response"]["solve-report"]["data"]
                self._run = report.get("run")
                yield report
                return
            yield from reply.get("progress", {}).values()


@dataclass
class _Diary:
    """What one user did and got."""

    edits: list[float] = field(default_factory=list)
    solves: list[float] = field(default_factory=list)
    answers: list[tuple[Problem, Result | None]] = field(default_factory=list)
    browsers: set[str] = field(default_factory=set)
    failures: int = 0
    deepest: int = 0

    def edit(self, visitor: Visitor, problem: Problem) -> None:
        graph = problem.graph
        question = {
            "nodes": graph.nodes,
            "directed": graph.directed_edges,
            "bidirected": [],
            "positions": None,
        }
        began = time.perf_counter()
        visitor.ask("structure", question)
        visitor.look(problem)
        self.edits.append(time.perf_counter() - began)

    def solve(self, visitor: Visitor, problem: Problem, settings: Settings, stored: Runs) -> None:
        began = time.perf_counter()
        for report in visitor.solve(problem, settings):
            self.deepest = max(self.deepest, report.get("place", 0))
            if time.perf_counter() - began > PATIENCE:
                raise TimeoutError
        if settings.exact:  # a long one, which is only there to fill the queue
            self.failures += report["state"] != "done"
            return
        shown = visitor.look(problem)
        self.solves.append(time.perf_counter() - began)
        folder = next(stored.config.folder.glob(f"runs/*/{report['id']}"))
        self.browsers.add(folder.parent.name)
        result = stored.result(folder.parent.name, report["id"])
        if result and shown != (result.headline(), [list(edge) for edge in result.members[0].edges]):
            result = None
        self.answers.append((problem, result))

    def wrong(self) -> int:
        """How many results were not stored, not shown, or not what solving their problem afresh gives."""
        return sum(
            result is None
            or result.problem != problem
            or result.members.to_dicts() != solve(problem).members.to_dicts()
            for problem, result in self.answers
        )


def _student(address: str, stored: Runs, rng: np.random.Generator, seconds: float) -> _Diary:
    """A few edits, half a second apart, then a solve; one solve in fifty holds a core for 3 s."""
    diary, deadline, visitor = _Diary(), time.monotonic() + seconds, Visitor(address)
    visitor.get("_dash-layout")
    while time.monotonic() < deadline:
        problem = short_problem(int(rng.integers(1 << 30)))
        try:
            for _ in range(rng.integers(2, 6)):
                time.sleep(rng.exponential(0.5))
                diary.edit(visitor, problem)
            if rng.random() < 0.02:
                diary.solve(visitor, long_problem(), replace(LONG_SETTINGS, time_limit=3), stored)
            diary.solve(visitor, problem, Settings(), stored)
        except (OSError, KeyError, StopIteration):
            diary.failures += 1
    return diary


def _spread(seconds: list[float]) -> str:
    return "median {}, 95% within {}".format(*map(duration, np.percentile(seconds, [50, 95])))


def _classroom(address: str, stored: Runs, seed: int, users: int, seconds: int) -> list[Row]:
    with ThreadPoolExecutor(users) as threads:
        generators = np.random.default_rng(seed).spawn(users)
        diaries = list(threads.map(lambda rng: _student(address, stored, rng, seconds), generators))
    edits = [wait for diary in diaries for wait in diary.edits]
    solves = [wait for diary in diaries for wait in diary.solves]
    failed, wrong = sum(diary.failures for diary in diaries), sum(diary.wrong() for diary in diaries)
    homes = [browser for diary in diaries for browser in diary.browsers]
    apart = len(homes) == len(set(homes)) == users
    deepest = max(diary.deepest for diary in diaries)
    return [
        Row(
            f"{users} users editing and solving for {seconds} s",
            f"{len(edits):,} edits, {len(solves):,} solves; {failed} failed, {wrong} lost or crossed",
            "none failed, lost or crossed",
            apart and not failed and not wrong,
        ),
        Row("The server's answer to an edit, meanwhile", _spread(edits)),
        Row("A short solve and its drawings, meanwhile", f"{_spread(solves)}; up to {deepest} in the queue"),
    ]


def _in_a_row(address: str, stored: Runs, seed: int, count: int) -> Row:
    diary, visitor = _Diary(), Visitor(address)
    for number in range(count):
        try:
            diary.solve(visitor, short_problem(seed + number), Settings(), stored)
        except (OSError, KeyError, StopIteration):
            diary.failures += 1
    bad = diary.failures + diary.wrong()
    measured = f"{bad} hung or lost; {_spread(diary.solves)}"
    return Row(f"{count} short solves in a row", measured, "none hung or lost", bad == 0)


def run(seed: int, quick: bool) -> list[Row]:
    with TemporaryDirectory() as folder, server(f"--data={folder}") as (address, _):
        stored = Runs(Config(folder=Path(folder)))
        return [
            _in_a_row(address, stored, seed, 50 if quick else 500),
            *_classroom(address, stored, seed, 30, 10 if quick else 120),
        ]
