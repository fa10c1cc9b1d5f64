"""Series from a table or an array, whichever way round it is and wherever its names are."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grace_dash.errors import InputError, suggestion
from grace_dash.estimate.series import Series
from grace_dash.formats import AmbiguityError, arrays
from grace_dash.formats.files import PathLike, located, read_bytes, require_size
from grace_dash.formats.tables import MISSING, Table, read_table
from grace_dash.formats.words import numbered
from grace_dash.problem import Numbers

TIME_BY_REGION, REGION_BY_TIME = ORIENTATIONS = ("time-by-region", "region-by-time")

_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.I)


def read_series(path: PathLike, **options: str | None) -> list[Series]:
    """The series in a file. See `load_series`."""
    return load_series(read_bytes(path), Path(path).name, **options)


def load_series(
    data: bytes,
    name: str,
    *,
    orientation: str | None = None,
    variable: str | None = None,
    sheet: str | None = None,
) -> list[Series]:
    """The series in a file's content: one, or one a run when the file stacks several.

    The options answer what an `AmbiguityError` asks: which way round, which array, and which sheet.
    """
    with located(name):
        if orientation not in (None, *ORIENTATIONS):
            raise InputError(f"The orientation is {' or '.join(ORIENTATIONS)}, not {orientation!r}.")
        require_size(data)
        if PurePath(name).suffix.lower() in arrays.SUFFIXES or data.startswith((arrays.NPY, arrays.MAT)):
            return _from_arrays(
                arrays.read_arrays(data, name), name, orientation, variable, data.startswith(arrays.MAT)
            )
        return _from_table(read_table(data, sheet), name, orientation)


def _from_table(table: Table, name: str, orientation: str | None) -> list[Series]:
    skip = int(table.header is None and _is_header(table.numbers))
    header = table.first if skip else table.header
    summed = 0 in table.text and _SUMMARY.fullmatch(table.text[0][-1])
    body = slice(skip, -1 if summed else None)
    values, lines = table.numbers[body], table.lines[body]
    text = {column: cells[body] for column, cells in table.text.items()}
    notices = [f"The last row, {summed[0]!r}, was passed over."] if summed else []
    if not len(values):
        raise InputError("There are no samples.")
    if skip:
        notices.append(f"The first row ({', '.join(table.first[:3])}, …) was taken as a header.")
    if (np.diff(lines) > 1).any():
        notices.append("Empty rows were passed over. To mark a censored sample, fill its row with n/a.")
    side = text.get(0, [])
    named_rows = len(set(side)) == len(values) > 1
    if orientation is None and (named_rows or (table.header is None and not text)):
        orientation = _orientation(values[:, int(named_rows) :], [] if named_rows else notices)
    if orientation == REGION_BY_TIME:
        labelled = 0 in text or _is_header(values.T)
        if stray := set(text) - {0}:
            raise InputError(_stray_text(text[min(stray)], values[:, min(stray)], lines, "a row of samples"))
        names = table.column(0)[body] if labelled else numbered(len(values))
        return [Series(names, values[:, int(labelled) :].T.copy(), name, notices=notices)]

    names = [
        given or spare
        for given, spare in zip(header or [""] * values.shape[1], numbered(values.shape[1]), strict=True)
    ]
    repeats = [row for row, cell in enumerate(side) if cell == names[0] and table.cells(row + skip) == header]
    parts = [
        slice(start + 1, stop) for start, stop in zip([-1, *repeats], [*repeats, len(values)], strict=True)
    ]
    return [
        _with_text(
            names, values[part], {at: cells[part] for at, cells in text.items()}, lines[part], label, notices
        )
        for part, label in zip(parts, _run_names(name, len(parts)), strict=True)
    ]


def _with_text(
    names: list[str],
    values: Numbers,
    text: dict[int, list[str]],
    lines: NDArray[np.intp],
    name: str,
    notices: list[str],
) -> Series:
    """A column with more than a few numbers is no column of words: its words are faults."""
    faults, worded = {}, {}
    for column, cells in text.items():
        unread = np.flatnonzero(np.isnan(values[:, column])).tolist()
        words = sum(cells[row].lower() not in MISSING for row in unread)
        if words:
            worded[names[column]] = cells
        if words and len(unread) < 0.9 * len(cells):
            faults[names[column]] = _stray_text(
                cells, values[:, column], lines, f"the column {names[column]!r}"
            )
    return Series(names, values, name, worded, faults, notices)


def _stray_text(cells: list[str], numbers: Numbers, lines: NDArray[np.intp], place: str) -> str:
    unread = np.flatnonzero(np.isnan(numbers)).tolist()
    row = next((row for row in unread if cells[row].lower() not in MISSING), 0)
    return f"Line {lines[row]} has {cells[row][:40]!r} in {place}. Write a number, or n/a for a gap."


def _is_header(values: Numbers) -> bool:
    """Whether a first row of numbers labels the columns: it counts, or it alone is whole numbers."""
    first, below = values[0][~np.isnan(values[0])], values[1:20]
    if len(first) < 2 or len(set(first)) < len(first) or not np.isfinite(first).all():
        return False
    steps = np.diff(first)
    if first[0] in (0, 1, steps[0]) and np.allclose(steps, steps[0]) and (len(first) > 3 or steps[0] == 1):
        return True
    below = below[np.isfinite(below)]
    return bool(
        (first >= 0).all() and not (first % 1).any() and np.count_nonzero(below % 1) > 0.9 * below.size > 0
    )


def _orientation(values: Numbers, notices: list[str]) -> str:
    """Time runs along the longer side. When the values are far smoother along the other, the user decides."""
    rows, columns = values.shape
    meanings = {
        TIME_BY_REGION: f"{columns:,} regions of {rows:,} samples, a region in each column",
        REGION_BY_TIME: f"{rows:,} regions of {columns:,} samples, a region in each row",
    }
    guess, along = (TIME_BY_REGION, values) if rows > columns else (REGION_BY_TIME, values.T)
    close = 20 <= min(rows, columns) > max(rows, columns) / 10
    if rows == columns or (close and _smoothness(along.T) > _smoothness(along) + 0.3):
        raise AmbiguityError("Which way round are the series?", "orientation", meanings)
    if close or guess == REGION_BY_TIME:
        notices.append(f"Read as {meanings[guess]}.")
    return guess


def _smoothness(values: Numbers) -> float:
    """The typical correlation of one value in a column with the next, less the means of rows and columns."""
    with np.errstate(all="ignore"):
        rest = np.nan_to_num(values[:500, :500])
        rest -= rest.mean(axis=0)
        rest -= rest.mean(axis=1, keepdims=True)
        return float(np.median(np.nan_to_num((rest[1:] * rest[:-1]).sum(axis=0) / (rest**2).sum(axis=0))))


def _from_arrays(
    found: arrays.Arrays, name: str, orientation: str | None, variable: str | None, matlab: bool
) -> list[Series]:
    runs, notices = list[NDArray[Any]](), list[str]()
    for array in _chosen_arrays(found, variable):
        if array.ndim == 3:
            runs.extend(np.moveaxis(array, -1 if matlab else 0, 0))
            shape = " × ".join(f"{side:,}" for side in array.shape)
            notices.append(f"The {'last' if matlab else 'first'} axis of {shape} was taken to count runs.")
        else:
            runs.append(array)
    orientation = orientation or _orientation(runs[0].astype(float, copy=False), notices)
    labels = [array.ravel().tolist() for array in found.values() if array.dtype.kind == "U"]
    series = []
    for run, label in zip(runs, _run_names(name, len(runs)), strict=True):
        values = run.T if orientation == REGION_BY_TIME else run
        size = values.shape[1]
        names = next((names for names in labels if len(set(names)) == len(names) == size), None)
        series.append(
            Series(names or numbered(size), np.ascontiguousarray(values, float), label, notices=notices)
        )
    return series


def _chosen_arrays(found: arrays.Arrays, variable: str | None) -> list[NDArray[Any]]:
    """The arrays of one variable: a matrix, or a matrix for each item of a cell or struct array."""
    variables: dict[str, list[NDArray[Any]]] = {}
    for key, array in found.items():
        if array.dtype.kind in "fiu" and array.size and array.squeeze().ndim in (2, 3):
            variables.setdefault(re.sub(r"\{\d+\}|\(\d+\)", "", key), []).append(array.squeeze())
    if not variables:
        raise InputError("There is no matrix of real numbers, samples × regions, in this file.")
    oblong = [key for key, (first, *_) in variables.items() if len(set(first.shape)) > 1]
    if variable in variables:
        return variables[variable]
    if variable is None and 1 in (len(variables), len(oblong)):
        return variables[next(iter(oblong or variables))]
    shapes = {key: " × ".join(map(str, first.shape)) for key, (first, *_) in variables.items()}
    unknown = (
        "" if variable is None else f"There is no matrix {variable!r}.{suggestion(variable, variables)} "
    )
    raise AmbiguityError(
        f"{unknown}Which variable holds the series?",
        "variable",
        {key: f"{key}, {shape}" for key, shape in shapes.items()},
    )


def _run_names(name: str, count: int) -> Sequence[str]:
    return [name] if count == 1 else [f"{name}, part {number + 1}" for number in range(count)]
