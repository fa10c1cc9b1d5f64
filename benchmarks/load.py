"""A classroom on one server: many users editing and solving at once, and many short solves in a row."""

import time
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import requests

from grace_dash import Problem, Settings


class Visitor:
    """A browser without the browser: it makes the requests that the page makes, with cookies of its own."""

    def __init__(self, address: str) -> None:
        self._address, self._http = address, requests.Session()
        self._http.trust_env = False
        self.get("")
        self.waits: list[float] = []

    def get(self, path: str) -> requests.Response:
        reply = self._http.get(self._address + path, timeout=60)
        reply.raise_for_status()
        return reply

    def _post(self, path: str, body: Any, **query: str) -> Any:
        reply = self._http.post(self._address + path, json=body, params=query, timeout=60)
        reply.raise_for_status()
        return reply.json()

    def ask(self, name: str, question: Any) -> Any:
        began = time.perf_counter()
        answer = self._post(f"ask/{name}", question)["answer"]
        self.waits.append(time.perf_counter() - began)
        return answer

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
                yield reply["response"]["solve-report"]["data"]
                return
            yield from reply.get("progress", {}).values()
