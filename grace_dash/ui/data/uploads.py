"""Series files on the server: each in its browser's private folder, under the digest of its content."""

import hashlib
import io
from collections.abc import Mapping
from pathlib import Path
from threading import Condition
from typing import Annotated, Any

import msgspec
import numpy as np
from cachetools import LRUCache, cached
from dash import Dash
from flask import request

from grace_dash import limits, simulate
from grace_dash.errors import InputError
from grace_dash.estimate import Series, load_series
from grace_dash.formats import AmbiguityError, parse
from grace_dash.formats.files import write_bytes
from grace_dash.ui import endpoints, session

Digest = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{32}\Z")]

_CACHED_BYTES = 1_000 * limits.MB
_SIMULATED = "A -> B -> C -> D -> B; D -> E; A -> F -> E"


class File(msgspec.Struct, frozen=True):
    """An uploaded file, with the user's answers to what its reader asked."""

    id: Digest
    name: str
    orientation: str | None = None
    variable: str | None = None
    sheet: str | None = None


def path_of(digest: str) -> Path:
    return session.folder() / f"series-{digest}"


def series_of(file: File) -> list[Series]:
    path = path_of(file.id)
    if not path.exists():
        raise InputError(f"{file.name} is no longer on the server. Add it again: your choices are kept.")
    path.touch()  # a file in use is the last to be discarded
    return _read(path, file)


def _bytes_held(found: list[Series]) -> int:
    return sum(series.values.nbytes for series in found)


@cached(LRUCache(_CACHED_BYTES, _bytes_held), condition=Condition())
def _read(path: Path, file: File) -> list[Series]:
    return load_series(
        path.read_bytes(), file.name, orientation=file.orientation, variable=file.variable, sheet=file.sheet
    )


def _store(data: bytes, name: str) -> File:
    limits.require(len(data), limits.FILE_BYTES, f"The size in bytes of {name}")
    digest = hashlib.sha256(data).hexdigest()[:32]
    if not path_of(digest).exists():
        held = sum(path.stat().st_size for path in session.folder().glob("series-*"))
        limits.require(held + len(data), limits.UNPACKED_BYTES, "The size in bytes of all your series")
        write_bytes(path_of(digest), data)
    return File(digest, name)


def _check(file: File) -> dict[str, Any]:
    """The file, with the question that its reader still has. One that cannot be read is not kept."""
    try:
        series_of(file)
    except AmbiguityError as error:
        question = {"text": error.question, "option": error.option, "choices": list(error.choices.items())}
        return {"file": file, "question": question}
    except InputError:
        path_of(file.id).unlink(missing_ok=True)
        raise
    return {"file": file}


def _add(_: Mapping[str, str]) -> dict[str, Any]:
    upload = request.files["file"]
    return _check(_store(upload.read(), upload.filename or "series"))


def _remove(digests: list[str]) -> None:
    for digest in msgspec.convert(digests, list[Digest]):
        path_of(digest).unlink(missing_ok=True)


def _simulate(signal: str) -> dict[str, Any]:
    """A setup for four runs of a known system."""
    causal, rng = parse(_SIMULATED).graph, np.random.default_rng(1)
    if signal == "bold":
        values = np.vstack([simulate.bold_series(causal, 600, rng) for _ in range(4)])
        notes = f"Simulated BOLD. The true edges are {_SIMULATED}."
    else:
        causal = parse(f"{_SIMULATED}; A -> A; E -> E").graph
        values = simulate.linear_series(causal, 4800, rng)[::2]
        notes = (
            f"A simulated linear system, seen every 2 steps. The true edges are {_SIMULATED}; A -> A; E -> E."
        )
    table = io.BytesIO()
    runs = np.repeat(np.arange(4) + 1, 600)
    np.savetxt(table, np.c_[values, runs], "%.5g", ",", header=",".join([*causal.nodes, "run"]), comments="")
    file = _store(table.getvalue(), f"simulated-{signal}.csv")
    return {"files": [file], "signal": signal, "interval": 1.2 if signal == "bold" else None, "notes": notes}


def register(app: Dash) -> None:
    endpoints.expose(app, "series-add", _add)
    endpoints.expose(app, "series-check", lambda file: _check(msgspec.convert(file, File)))
    endpoints.expose(app, "series-remove", _remove)
    endpoints.expose(app, "series-simulate", _simulate)
