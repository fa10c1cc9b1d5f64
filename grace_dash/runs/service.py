"""The runs of every browser that uses one server: start, watch, stop and reopen them."""

import logging
import secrets
import threading
import time
from dataclasses import dataclass, field

import msgspec
from cachetools import LRUCache, cached
from msgspec.structs import replace as changed

from grace_dash import limits
from grace_dash.errors import GraceError
from grace_dash.problem import Problem
from grace_dash.result import Result, Settings
from grace_dash.runs.backends import open_backend
from grace_dash.runs.config import Config
from grace_dash.runs.job import Job, Update, answered
from grace_dash.runs.notes import Change, Notes
from grace_dash.runs.packing import unpack
from grace_dash.runs.store import Part, Run, Store

HELD_UNSAVED = 100
CACHED_BYTES = 500 * limits.MB
INTERRUPTED = "The server was shut down during this solve."


@dataclass
class _Held:
    """A run in memory: one that is under way, or one that the disk would not take."""

    browser: str
    run: Run
    parts: dict[Part, bytes]
    saved: set[Part] = field(default_factory=set)
    stop: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)


def _bytes_of(work: Problem | Result) -> int:
    """Roughly. Anything fits in the cache, and its number of entries is bounded too."""
    if isinstance(work, Result):
        size = work.members.has.nbytes + work.members.fits.nbytes + _bytes_of(work.problem)
    else:
        size = 30 * len(work.nodes) ** 2 + 200 * (len(work.weights.directed) + len(work.weights.bidirected))
    return min(size + limits.MB // 2, CACHED_BYTES // 2)


class Runs:
    """A run is reached only together with the id of the browser that started it."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.store = Store(config.folder)
        self.backend = open_backend(config)
        self._held: dict[str, _Held] = {}
        self._lock = threading.RLock()
        self._annotating = threading.Lock()
        self._closing = False
        self._cache: LRUCache = LRUCache(CACHED_BYTES, _bytes_of)
        self._caching = threading.Condition()
        self._problem = cached(self._cache, condition=self._caching)(self._load_problem)
        self._result = cached(self._cache, condition=self._caching)(self._load_result)

    def start(self, browser: str, problem: Problem, settings: Settings, replacing: str | None = None) -> Run:
        """Start a solve and stop the one it replaces. One that asks the same and is under way is kept."""
        new = self._new(browser, problem, settings)
        with self._lock:
            going = [held.run for held in self._of(browser) if held.run.active and not held.stop.is_set()]
            for run in going:
                if (run.fingerprint, run.settings) == (problem.fingerprint, settings):
                    return run
            if replacing:
                self.stop(browser, replacing)
            if sum(run.id != replacing for run in going) >= limits.SOLVES_A_BROWSER:
                raise GraceError(f"This browser has {len(going)} solves under way: stop one first.")
            self._held[new.run.id] = new
        threading.Thread(target=self._carry_out, args=[new], daemon=True).start()
        return new.run

    def adopt(self, browser: str, result: Result) -> Run:
        """Keep a result from elsewhere as a run."""
        held = self._new(browser, result.problem, result.settings)
        with self._lock:
            self._held[held.run.id] = held
        self._finish(held, answered("done", result))
        return held.run

    def stop(self, browser: str, run: str) -> None:
        if held := self._find(browser, run):
            held.stop.set()

    def status(self, browser: str, run: str, wait: float = 0) -> Run | None:
        """The run as it stands when it ends, or after `wait` seconds if that is sooner."""
        if held := self._find(browser, run):
            held.ended.wait(wait)
            return held.run
        record = self.store.record(browser, run)
        return changed(record, state="interrupted", fault=INTERRUPTED) if record and record.active else record

    def history(self, browser: str) -> list[Run]:
        """A browser's runs, the newest first."""
        ids = {held.run.id for held in self._of(browser)}.union(self.store.ids(browser))
        return [run for name in sorted(ids, reverse=True) if (run := self.status(browser, name))]

    def problem(self, browser: str, run: str) -> Problem | None:
        """The problem as it was solved."""
        try:
            return self._problem(browser, run)
        except (LookupError, GraceError, msgspec.DecodeError):
            return None

    def result(self, browser: str, run: str, revision: int | None = None) -> Result | None:
        """The answer, or None if there is none. Asking again for a revision gives the same object."""
        if revision is None:
            revision = record.revision if (record := self.status(browser, run)) else 0
        try:
            return self._result(browser, run, revision)
        except (LookupError, GraceError, msgspec.DecodeError):
            return None

    def notes(self, browser: str, run: str) -> Notes:
        if stored := self.store.read(browser, run, "notes.json"):
            return msgspec.json.decode(stored, type=Notes)
        problem = self.problem(browser, run)
        return Notes(problem.marks if problem else ())

    def annotate(self, browser: str, run: str, change: Change) -> None:
        """Keep a change of notes with a run. From then on the run's problem is never discarded."""
        with self._annotating:
            if self.status(browser, run):
                notes = change.applied_to(self.notes(browser, run))
                self.store.write(browser, run, "notes.json", msgspec.json.encode(notes))

    def close(self) -> None:
        """End every solve, keeping what it has found, and leave no process behind."""
        self._closing = True
        going = list(self._held.values())
        for held in going:
            held.stop.set()
        deadline = time.monotonic() + 3
        for held in going:
            held.ended.wait(max(0, deadline - time.monotonic()))
        self.backend.close()

    def _new(self, browser: str, problem: Problem, settings: Settings) -> _Held:
        name = f"{time.time_ns():016x}{secrets.token_hex(8)}"
        run = Run(name, time.time(), problem.title, len(problem.nodes), problem.fingerprint, settings)
        held = _Held(browser, run, {"problem.json": msgspec.json.encode(problem.to_dict())})
        with self._caching:
            self._cache[browser, name] = problem
        if problem.marks:
            held.parts["notes.json"] = msgspec.json.encode(Notes(problem.marks))
        return held

    def _of(self, browser: str) -> list[_Held]:
        with self._lock:
            return [held for held in self._held.values() if held.browser == browser]

    def _find(self, browser: str, run: str) -> _Held | None:
        held = self._held.get(run)
        return held if held and held.browser == browser else None

    def _part(self, browser: str, run: str, part: Part) -> bytes:
        held = self._find(browser, run)
        content = held.parts.get(part) if held else self.store.read(browser, run, part)
        if content is None:
            raise LookupError(part)  # and so, unlike None, it is not cached
        return content

    def _load_problem(self, browser: str, run: str) -> Problem:
        return Problem.from_dict(msgspec.json.decode(self._part(browser, run, "problem.json")))

    def _load_result(self, browser: str, run: str, revision: int) -> Result:
        return unpack(self._part(browser, run, "answer.bin"), self._problem(browser, run))

    def _carry_out(self, held: _Held) -> None:
        def report(update: Update) -> None:
            held.run = self._updated(held, update)
            if update.answer:
                held.run = self._save(held, held.run)

        held.run = self._save(held, held.run)
        settings = held.run.settings
        try:
            last = self.backend.run(Job(held.parts["problem.json"], settings), report, held.stop.is_set)
        except Exception as error:
            logging.getLogger(__name__).exception("A solve could not be run")
            last = Update("failed", f"The solve could not be run: {error}")
        if self._closing and last.state != "done":
            last = changed(last, state="interrupted", stage=INTERRUPTED)
        self._finish(held, last)

    def _updated(self, held: _Held, update: Update) -> Run:
        run = changed(held.run, state=update.state, seconds=max(update.seconds, held.run.seconds))
        if update.answer:
            held.parts["answer.bin"] = update.answer
            held.saved.discard("answer.bin")
            run = changed(run, revision=run.revision + 1, headline=update.headline)
        if run.active or update.answer:
            run = changed(run, members=update.members, cost=update.cost)
        if run.active:
            return changed(run, stage=update.stage, place=update.place)
        return changed(run, stage="", place=0, fault=update.stage)

    def _finish(self, held: _Held, last: Update) -> None:
        held.run = self._save(held, self._updated(held, last))
        held.ended.set()
        with self._lock:
            unsaved = [name for name, other in self._held.items() if other.ended.is_set()]
            for name in unsaved[:-HELD_UNSAVED] if held.run.unsaved else [held.run.id]:
                self._held.pop(name, None)
            spared = {held.run.id, *self._held}
        self.store.prune(held.browser, spared)

    def _save(self, held: _Held, run: Run) -> Run:
        """Write what has changed, the record last. A disk that refuses does not stop the solve."""
        run = changed(run, unsaved="")
        try:
            for part in held.parts.keys() - held.saved:
                self.store.write(held.browser, run.id, part, held.parts[part])
                held.saved.add(part)
            self.store.write(held.browser, run.id, "run.json", msgspec.json.encode(run))
        except OSError as error:
            return changed(run, unsaved=error.strerror or str(error))
        return run
