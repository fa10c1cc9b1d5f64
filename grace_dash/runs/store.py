"""Runs on disk: `runs/<browser>/<run>/`, with the run's record, problem, answer and notes in a file each."""

import re
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from grace_dash import limits
from grace_dash.formats.files import write_bytes
from grace_dash.result import Settings
from grace_dash.runs.job import ACTIVE, State

Part = Literal["run.json", "problem.json", "answer.bin", "notes.json"]

RUNS_A_BROWSER = 50
STORED_BYTES = 2_000 * limits.MB
SCRATCH_SECONDS = 7 * 24 * 3600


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

    def write(self, browser: str, run: str, part: Part, content: bytes) -> None:
        write_bytes(_private_folder(self._runs / _name(browser) / _name(run)) / part, content)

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
        """A folder for what a browser has uploaded, and can upload again."""
        return _private_folder(self._scratch / _name(browser))

    def trim(self, browser: str, spared: set[str]) -> None:
        """Discard a browser's runs past the newest `RUNS_A_BROWSER`. Ids sort by age."""
        for run in sorted(self.ids(browser))[:-RUNS_A_BROWSER]:
            if run not in spared:
                _discard(self._runs / browser / run)

    def prune(self, spared: set[str]) -> None:
        """Discard the oldest runs until all fit in `STORED_BYTES`, and likewise scratch files."""
        total = 0
        for folder in sorted(self._runs.glob("*/*/"), key=lambda folder: folder.name, reverse=True):
            with suppress(OSError):
                total += sum(file.stat().st_size for file in folder.iterdir())
            if total > STORED_BYTES and folder.name not in spared:
                _discard(folder)
        total = 0
        with suppress(OSError):
            files = [(file.stat(), file) for file in self._scratch.rglob("*") if file.is_file()]
            for facts, file in sorted(files, key=lambda found: -found[0].st_mtime):
                total += facts.st_size
                if total > STORED_BYTES or time.time() - facts.st_mtime > SCRATCH_SECONDS:
                    file.unlink()


def _discard(folder: Path) -> None:
    """A run with notes loses only its members, which solving it again brings back."""
    with suppress(OSError):
        if (folder / "notes.json").exists():
            (folder / "answer.bin").unlink(missing_ok=True)
        else:
            shutil.rmtree(folder)


def _private_folder(path: Path) -> Path:
    """Make a folder, and any missing above it, that only this account can enter."""
    if not path.parent.exists():
        _private_folder(path.parent)
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def is_id(text: object) -> bool:
    return isinstance(text, str) and re.fullmatch(r"[0-9a-f]{32}", text) is not None


def _name(text: str) -> str:
    if not is_id(text):
        raise FileNotFoundError(f"{text!r} is not an id")
    return text
