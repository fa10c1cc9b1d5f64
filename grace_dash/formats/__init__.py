"""Graph files: reading and writing problems and results in the formats of the field's tools."""

import gc
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from grace_dash.errors import InputError, suggestion
from grace_dash.formats import arrows, catalogue, grids, knowledge, native, networks
from grace_dash.formats.arrows import arrow_text
from grace_dash.formats.catalogue import FORMATS, SUFFIXES, WRITABLE
from grace_dash.formats.files import PathLike, located, read_bytes, require_size, write_bytes
from grace_dash.formats.matrices import with_bidirected
from grace_dash.formats.reading import AmbiguityError, FormatWarning, Options, Reading, Upload
from grace_dash.formats.words import require_names
from grace_dash.graph import Graph
from grace_dash.problem import Problem
from grace_dash.result import Result

__all__ = [
    "FORMATS",
    "SUFFIXES",
    "WRITABLE",
    "AmbiguityError",
    "FormatWarning",
    "Options",
    "Reading",
    "Upload",
    "arrow_text",
    "dump",
    "load",
    "parse",
    "read",
    "read_result",
    "with_files",
    "write",
]

Work = Problem | Result | Graph


def parse(text: str) -> Problem:
    """Read arrow text or DAGitty.

    >>> parse("A -> B -> A; B <-> C").graph
    Graph(nodes=('A', 'B', 'C'), directed=[('A', 'B'), ('B', 'A')], bidirected=[('B', 'C')])
    """
    reading = arrows.read_text(text)
    _warn(reading.notices)
    return reading.problem


def read(source: Any, **options: Any) -> Problem:
    """Read a problem from a file in any format, or from a networkx graph. A result gives its problem.

    Whatever is left out raises a `FormatWarning`. A file that can be read in two ways raises an
    `AmbiguityError` that names the option to set; they are the fields of `Options`.
    """
    options = with_files(options)
    if isinstance(source, str | os.PathLike):
        reading = load(read_bytes(source), os.fspath(source), **options)
    elif hasattr(source, "is_multigraph"):
        chosen = _options(options)
        if isinstance(chosen.bidirected, str):
            raise InputError(f"There is no file {chosen.bidirected!r} of bidirected edges.")
        reading = _completed(networks.read_network(source, chosen), chosen)
    else:
        raise InputError(f"Expected a file's path or a networkx graph, not {type(source).__name__}.")
    _warn(reading.notices)
    return reading.problem


def read_result(path: PathLike) -> Result:
    """Read a saved result."""
    result = load(read_bytes(path), os.fspath(path)).result
    if result is None:
        raise InputError(f"{path} holds a problem, not a result. Solve it first, and save the result.")
    return result


def load(data: bytes, name: str, **options: Any) -> Reading:
    """Read a file's content, as `read` would, and return the notices instead of warning. It opens no file."""
    file, chosen = Upload(name, data), _options(options)
    with located(name), _collector_paused():
        require_size(data)
        entry = catalogue.named(chosen.format, FORMATS) if chosen.format else catalogue.recognise(file)
        if isinstance(chosen.bidirected, str) and entry.read not in (grids.read_xlsx, grids.read_binary):
            raise InputError(f"There is no file {chosen.bidirected!r} of bidirected edges.")
        reading = entry.read(file, chosen)
    return _completed(reading, chosen)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large file makes millions of small lists and no cycles. Searching them would double the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def with_files(options: dict[str, Any]) -> dict[str, Any]:
    """Options with their paths read, for `load`. A `bidirected` that is no file names a sheet or variable."""
    paths = {
        option: value
        for option, value in options.items()
        if isinstance(value, os.PathLike | str)
        and (option == "knowledge" or (option == "bidirected" and Path(value).is_file()))
    }
    uploads = {option: Upload(os.fspath(path), read_bytes(path)) for option, path in paths.items()}
    return {
        key: os.fspath(value) if isinstance(value, os.PathLike) else value for key, value in options.items()
    } | uploads


def _options(given: dict[str, Any]) -> Options:
    known = [option.name for option in fields(Options)]
    for name in given.keys() - known:
        raise InputError(f"There is no option {name!r}.{suggestion(name, known)}")
    return Options(**given)


def _completed(reading: Reading, options: Options) -> Reading:
    """Add the files that go with a graph: a matrix of bidirected edges, and knowledge."""
    if isinstance(file := options.bidirected, Upload):
        with located(file.name):
            reading = with_bidirected(reading, grids.second_matrix(file), options)
    if (file := options.knowledge) is not None:
        with located(file.name):
            added = knowledge.read(file, Options(current=reading.problem))
        reading = Reading(added.problem, reading.notices + added.notices)
    return reading


def dump(work: Work, format: str = "json") -> tuple[bytes, tuple[str, ...]]:
    """A file's content, and sentences on what it leaves out. A format that would lose an edge refuses."""
    entry = catalogue.named(format, WRITABLE)
    if isinstance(work, Result) and format == "json":
        return native.write(work), ()
    problem = Problem(work) if isinstance(work, Graph) else work.problem if isinstance(work, Result) else work
    require_names(problem.nodes, entry.unfit, entry.title)
    assert entry.write is not None
    notices = entry.losses(problem)
    if isinstance(work, Result):
        notices.insert(0, "Only the measured graph of the result is written, not its members.")
    return entry.write(problem), tuple(notices)


def write(work: Work, path: PathLike, format: str | None = None) -> None:
    """Write a problem, a graph or a result, in the format that is named or that goes with the path's ending.

    The file is replaced whole or not at all. Whatever it leaves out raises a `FormatWarning`.
    """
    data, notices = dump(work, format or catalogue.for_suffix(Path(path).suffix))
    _warn(notices)
    write_bytes(path, data)


def _warn(notices: tuple[str, ...]) -> None:
    for notice in notices:
        warnings.warn(notice, FormatWarning, stacklevel=3)
