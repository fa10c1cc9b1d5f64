"""Solve a cohort: a result for each subject, two tidy tables, and a rerun that does only what is left."""

import hashlib
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from dataclasses import astuple
from importlib.metadata import version
from pathlib import Path

import msgspec

from grace_dash import formats
from grace_dash.errors import InputError
from grace_dash.formats.files import PathLike, read_bytes, write_bytes
from grace_dash.formats.sheets import write_delimited
from grace_dash.result import Settings
from grace_dash.runs.backends import open_backend
from grace_dash.runs.cohort import RESULT_SUFFIX, Subject, edge_rows, subject_rows
from grace_dash.runs.config import Config
from grace_dash.runs.job import Backend, Job, Update
from grace_dash.runs.packing import unpack
from grace_dash.runs.subjects import expand, name_subjects
from grace_dash.solver import cores

TABLES = {"subjects.csv": subject_rows, "edges.csv": edge_rows}
RECEIPTS = ".grace-dash"
SUPERSEDED = "superseded"
SENT_AHEAD = 64
ATTEMPTS = 3
"""How often a subject is sent out, when the workers that take it are lost."""


class _Receipt(msgspec.Struct, tag_field="format", tag="grace-dash-receipt/1"):
    """Written after a result file: digests of what was asked and of that file, and the answer in brief."""

    question: str
    file: str
    subject: Subject


class Batch:
    """Problem files, or folders and patterns of them, to be solved into `folder`.

    `read` takes a file's content and name. Give your own to answer a format's questions, or to change rates.
    """

    def __init__(
        self,
        sources: Iterable[PathLike],
        folder: PathLike,
        settings: Settings | None = None,
        read: Callable[[bytes, str], formats.Reading] = formats.load,
    ) -> None:
        self._folder, self._settings, self._read = Path(folder).resolve(), settings or Settings(), read
        self._release, self._stop = version("grace-dash"), threading.Event()
        if self._folder.is_file():
            raise InputError(f"{folder} is a file: name a folder for the results.")
        for table in TABLES:
            if (self._folder / table).exists() and not (self._folder / RECEIPTS).exists():
                raise InputError(f"{folder} has a file {table} that no batch wrote: name another folder.")
        self.files = name_subjects(file for file in expand(sources) if not self._is_output(file))
        if not self.files:
            raise InputError("There is no file to solve.")

    def run(
        self, config: Config | None = None, progress: Callable[[Subject, bool], None] | None = None
    ) -> list[Subject]:
        """Solve what is not solved yet. `progress` gets each subject, and whether an earlier run had done it.

        A file that cannot be read or solved has the status `error`, and is tried again by the next run.
        """
        config = config or Config.from_environment()
        with closing(open_backend(config)) as backend:
            # Spare threads keep the workers fed while files are read and written, and feed any that join.
            threads = ThreadPoolExecutor(max(2 * backend.capacity(), SENT_AHEAD if config.broker else 0))
            subjects = {name: Subject(name, "pending") for name in self.files}
            self._clear_folder()
            self._stop.clear()
            try:
                for done in as_completed([threads.submit(self._do, backend, name) for name in self.files]):
                    subject, earlier = done.result()
                    subjects[subject.name] = subject
                    if progress:
                        progress(subject, earlier)
            finally:
                self._stop.set()
                threads.shutdown(cancel_futures=True)
                for table, rows in TABLES.items():
                    write_bytes(self._folder / table, write_delimited(rows(list(subjects.values()))))
        return list(subjects.values())

    def _is_output(self, file: Path) -> bool:
        """With the folder of the inputs as the output, `*` also matches what an earlier run wrote."""
        ours = file.name in TABLES or file.name.endswith(RESULT_SUFFIX)
        return ours and file.parent.resolve() == self._folder

    def _clear_folder(self) -> None:
        """Remove the drafts of a run that was killed, and tables that would be wrong if this one is."""
        (self._folder / RECEIPTS).mkdir(parents=True, exist_ok=True)
        for stale in [*self._folder.glob(f".{'[0-9a-f]' * 16}.part"), *map(self._folder.joinpath, TABLES)]:
            stale.unlink(missing_ok=True)

    def _do(self, backend: Backend, name: str) -> tuple[Subject, bool]:
        result_path = self._folder / f"{name}{RESULT_SUFFIX}"
        receipt_path = self._folder / RECEIPTS / f"{name}.receipt"
        try:
            reading = self._read(read_bytes(self.files[name]), self.files[name].name)
        except Exception as error:  # whatever is wrong with one file, the others are still solved
            _set_aside(result_path)
            return Subject(name, "error", str(error) or type(error).__name__), False
        job = Job(msgspec.json.encode(reading.problem.to_dict()), self._settings)
        settings = [float(value or 0) for value in astuple(self._settings)]  # 30 and 30.0 are one limit
        question = _digest(repr((self._release, settings)).encode() + job.problem)
        with suppress(OSError, msgspec.DecodeError):
            receipt = msgspec.json.decode(receipt_path.read_bytes(), type=_Receipt)
            if (receipt.question, receipt.file) == (question, _digest(result_path.read_bytes())):
                return receipt.subject, True
        _set_aside(result_path)
        last = self._solve(backend, job)
        if last.state != "done" or last.answer is None:
            return Subject(name, "error", last.stage), False
        result = unpack(last.answer, reading.problem)
        subject, document = Subject.of(name, result, " ".join(reading.notices)), formats.dump(result)[0]
        write_bytes(result_path, document)
        write_bytes(receipt_path, msgspec.json.encode(_Receipt(question, _digest(document), subject)))
        return subject, False

    def _solve(self, backend: Backend, job: Job) -> Update:
        if len(self.files) >= cores():  # a list that is cut at its limit may depend on the threads
            job = msgspec.structs.replace(job, threads=1)
        for _ in range(ATTEMPTS):
            last = backend.run(job, lambda update: None, self._stop.is_set)
            if last.state != "interrupted":
                break
        if last.state in ("failed", "interrupted"):
            backend.capacity()  # with no worker left this ends the batch, and the rest stay pending
        return last


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _set_aside(result: Path) -> None:
    """Keep a result that answers another question, or into which someone has saved notes."""
    if result.exists():
        folder, name = result.parent / SUPERSEDED, result.name.removesuffix(RESULT_SUFFIX)
        folder.mkdir(exist_ok=True)
        result.replace(folder / f"{name}.{_digest(result.read_bytes())[:8]}{RESULT_SUFFIX}")
