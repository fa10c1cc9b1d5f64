"""Runs on disk: `runs/<browser>/<run>/`, with the run's record, problem, answer and notes in a file each."""

import re
import shutil
import time
from bisect import bisect
from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Literal

import msgspec

from grace_dash import limits
from grace_dash.formats.files import write_bytes
from grace_dash.result import Settings
from grace_dash.runs.job import ACTIVE, State

Part = Literal["run.json", "problem.json", "answer.bin", "notes.json"]

SCRATCH_SECONDS = 7 * 24 * 3600
SWEEP_SECONDS = 10


class Run(msgspec.Struct, frozen=True, tag_field="format", tag="grace-dash-run/1"):
    """What is known of a solve. `revision` counts its answers, so it is 0 until there is one.

    `fault` says why it failed or was interrupted, and `unsaved` why it is not on disk.
    """

    id: str
    started: float
    title: str
    nodes: int
    fingerprint: str
    settings: Settings
    state: State = "queued"
    stage: str = ""
    place: int = 0
    seconds: float = 0
    members: int = 0
    cost: float | None = None
    headline: str = ""
    revision: int = 0
    fault: str = ""
    unsaved: str = ""

    @property
    def active(self) -> bool:
        return self.state in ACTIVE


class Store:
    """Every write is atomic, and everything is private to the account."""

    def __init__(self, folder: Path) -> None:
        self._runs, self._scratch = folder / "runs", folder / "scratch"
        self._written, self._swept = limits.STORED_BYTES, 0.0

    def write(self, browser: str, run: str, part: Part, content: bytes) -> None:
        write_bytes(_private_folder(self._runs / _name(browser) / _name(run)) / part, content)
        self._written += len(content)

    def read(self, browser: str, run: str, part: Part) -> bytes | None:
        try:
            return (self._runs / _name(browser) / _name(run) / part).read_bytes()
        except OSError:
            return None

    def record(self, browser: str, run: str) -> Run | None:
        try:
            return msgspec.json.decode(self.read(browser, run, "run.json") or b"", type=Run)
        except msgspec.DecodeError:
            return None

    def ids(self, browser: str) -> list[str]:
        return [folder.name for folder in (self._runs / _name(browser)).glob("*/")]

    def scratch(self, browser: str) -> Path:
        """A folder for what a browser has uploaded, and can upload again. Old files are cleared first."""
        if time.time() - self._swept > SWEEP_SECONDS:
            self._swept = time.time()
            with suppress(OSError):
                self._sweep()
        return _private_folder(self._scratch / _name(browser))

    def prune(self, browser: str, spared: set[str]) -> None:
        """Discard the oldest runs, past the limits on a browser's runs and on the bytes of all."""
        own = _newest_first((self._runs / browser).glob("*/"))
        _discard(own, limits.RUNS_A_BROWSER, spared)
        if self._written > limits.STORED_BYTES / 100:  # measuring every run takes a while
            self._written = 0
            everyone = _newest_first(self._runs.glob("*/*/"))
            _discard(everyone, bisect(list(accumulate(map(_size, everyone))), limits.STORED_BYTES), spared)

    def _sweep(self) -> None:
        total = 0
        files = [(file.stat(), file) for file in self._scratch.rglob("*") if file.is_file()]
        for facts, file in sorted(files, key=lambda found: -found[0].st_mtime):
            total += facts.st_size
            if total > limits.STORED_BYTES or time.time() - facts.st_mtime > SCRATCH_SECONDS:
                file.unlink()


def _newest_first(runs: Iterable[Path]) -> list[Path]:
    return sorted(runs, key=lambda run: run.name, reverse=True)  # an id starts with its time


def _size(run: Path) -> int:
    try:
        return sum(file.stat().st_size for file in run.iterdir())
    except OSError:
        return 0


def _discard(runs: list[Path], keep: int, spared: set[str]) -> None:
    """Discard all runs but the first `keep`.

    One whose notes no newer run of its browser holds loses only its members, which solving it brings back.
    """
    kept_notes = set()
    for place, run in enumerate(runs if keep < len(runs) else []):
        with suppress(OSError):
            file = run / "notes.json"
            notes = (run.parent, file.read_bytes()) if file.exists() else None
            if place >= keep and run.name not in spared:
                if notes and notes not in kept_notes:
                    (run / "answer.bin").unlink(missing_ok=True)
                else:
                    shutil.rmtree(run)
            kept_notes.add(notes)


def _private_folder(path: Path) -> Path:
    """Make a folder, and any missing above it, that only this account can enter."""
    if not path.parent.exists():
        _private_folder(path.parent)
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def _name(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{32}", text):
        raise FileNotFoundError(f"{text!r} is not an id")
    return text
