"""Graph files: reading and writing problems and results in the formats of the field's tools."""

import warnings
from pathlib import Path
from typing import Any

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.formats import arrows, native
from grace_dash.formats.arrows import arrow_text
from grace_dash.formats.files import PathLike, located, read_bytes, write_bytes
from grace_dash.formats.reading import AmbiguityError, FormatWarning, Reading, Upload
from grace_dash.graph import Graph
from grace_dash.problem import Problem
from grace_dash.result import Result

__all__ = [
    "AmbiguityError",
    "FormatWarning",
    "Reading",
    "Upload",
    "arrow_text",
    "dump",
    "load",
    "parse",
    "read",
    "read_result",
    "write",
]


def parse(text: str) -> Problem:
    """Read arrow text or DAGitty."""
    return _warned(arrows.read_text(text)).problem


def load(data: bytes, name: str, **options: Any) -> Reading:
    """Read a file's content."""
    with located(name):
        limits.require(len(data), limits.FILE_BYTES, "The size in bytes")
        text = Upload(name, data).text
        if name.lower().endswith(".json"):
            return native.read_document(native.decode_json(text))
        return arrows.read_text(text)


def read(source: PathLike, **options: Any) -> Problem:
    """Read a problem from a file."""
    return _warned(load(read_bytes(source), str(source), **options)).problem


def read_result(path: PathLike) -> Result:
    """Read a saved result."""
    result = load(read_bytes(path), str(path)).result
    if result is None:
        raise InputError(f"{path} holds a problem, not a result.")
    return result


def dump(work: Problem | Result | Graph, format: str = "json") -> tuple[bytes, tuple[str, ...]]:
    """A file's content, and sentences on whatever the format cannot hold."""
    work = Problem(work) if isinstance(work, Graph) else work
    return native.encode_json(work.to_dict()), ()


def write(work: Problem | Result | Graph, path: PathLike) -> None:
    """Write a file."""
    write_bytes(Path(path), dump(work)[0])


def _warned(reading: Reading) -> Reading:
    for notice in reading.notices:
        warnings.warn(notice, FormatWarning, stacklevel=3)
    return reading
