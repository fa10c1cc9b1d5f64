"""Finding a square matrix and its nodes' names in a table, or among named arrays."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.formats import edges
from grace_dash.formats.arrays import Arrays
from grace_dash.formats.matrices import Square
from grace_dash.formats.sheets import Sheet
from grace_dash.formats.tables import DECIMAL_COMMA, Table, read_number, table_of
from grace_dash.formats.words import SERIES_HINT, some
from grace_dash.graph import Graph

Squares = Mapping[str, Callable[[], Square]]
"""Matrices by name, each read only when it is wanted."""

_NAME_ARRAYS = ("nodes", "names", "labels", "var_names", "regions")
_BLANKS = ("", "-", "–", "—", ".")
_TOTALS = ("total", "sum")


def stated_direction(corner: str) -> str | None:
    """The direction that a corner cell such as `from \\ to` states."""
    words = re.fullmatch(r"(\w+)\W*[\\/|]\W*(\w+)\W*", corner.lower())
    columns = edges.named_columns(list(words.groups())) if words else None
    return ("columns" if columns["source"] else "rows") if columns else None


def sheet_squares(sheets: Mapping[str, Sheet]) -> Squares:
    return {
        name: partial(lambda sheet: table_square(table_of(sheet)), sheet) for name, sheet in sheets.items()
    }


def table_square(table: Table) -> Square:
    """The matrix in a table. With names on both sides, they may differ in order and in letter case."""
    header, label, start = _margins(table)
    rows = list(range(start, len(table.numbers)))
    columns = [at for at in range(table.numbers.shape[1]) if at != label]
    down = None if label is None else table.column(label)
    if down and header and _counts(down[start:]) and sorted(down[start:]) != sorted(header[1:]):
        down = None  # rows that are only numbered
    extras = []
    if down and header:
        empty = np.isnan(table.numbers)
        spare_rows = _spare({at: down[at] for at in rows}, header, empty[:, columns].all(axis=1))
        spare_columns = _spare({at: header[at] for at in columns}, down, empty.all(axis=0))
        extras = [f"the row {down[at]!r}" for at in spare_rows]
        extras += [f"the column {header[at]!r}" for at in spare_columns]
        rows = [at for at in rows if at not in spare_rows]
        columns = [at for at in columns if at not in spare_columns]
    if len(rows) != len(columns) or not rows:
        raise InputError(
            f"A matrix is square, but this table has {len(rows):,} rows and {len(columns):,} columns of "
            f"numbers. {SERIES_HINT}"
        )
    limits.require(len(rows), limits.NODES, "The number of nodes")
    if down and header:
        columns = _in_order_of([down[at] for at in rows], [header[at] for at in columns], columns)
    for column in table.text.keys() & set(columns):
        for row in rows:
            if read_number(cell := table.text[column][row], DECIMAL_COMMA | {ord("."): ""}) is None:
                raise InputError(f"Line {table.lines[row]}: {cell[:40]!r} is not a number.")
    numbers = table.numbers[np.ix_(rows, columns)]
    blank = np.zeros(numbers.shape, bool)
    for at in np.flatnonzero(np.isnan(numbers).any(axis=1)).tolist():
        cells = table.cells(rows[at])
        blank[at] = [cells[column] in _BLANKS for column in columns]
    return Square(
        numbers,
        [down[at] for at in rows] if down else header and [header[at] for at in columns],
        stated_direction(header[label]) if header and label is not None else None,
        blank,
        (f"Left out {some(extras)}.",) if extras else (),
    )


def _margins(table: Table) -> tuple[list[str] | None, int | None, int]:
    """The columns' names, the column of the rows' names, and the first row of the matrix itself."""
    (rows, columns), header, first = table.numbers.shape, table.header, table.first
    if header is None:  # names that are numbers look like part of the matrix
        if rows == columns and (not first[0] or 0 in table.text) and first[1:] == table.column(0)[1:]:
            return first, 0, 1
        if rows == columns + 1 and (_counts(first) or len(set(first)) == columns > 2):
            return first, None, 1
        return None, 0 if 0 in table.text and rows != columns else None, 0
    heads = {name.casefold() for name in header}
    shared = {at: len(heads.intersection(map(str.casefold, cells))) for at, cells in table.text.items()}
    if any(shared.values()):
        return header, max(shared, key=shared.__getitem__), 0
    return header, 0 if not header[0] or rows == columns - 1 else None, 0


def _counts(names: list[str]) -> bool:
    return any(names == [str(at + start) for at in range(len(names))] for start in (0, 1))


def _spare(names: dict[int, str], opposite: list[str], empty: Any) -> list[int]:
    """The rows or columns that name no node, and hold either totals or no number."""
    nodes = {name.casefold() for name in opposite if name}
    return [
        at
        for at, name in names.items()
        if name.casefold() not in nodes and (empty[at] or name.casefold() in _TOTALS)
    ]


def _in_order_of(down: list[str], across: list[str], columns: list[int]) -> list[int]:
    Graph(down)  # checks the names
    for spelt in (str, str.casefold):
        places = dict(zip(map(spelt, across), columns, strict=True))
        if len(places) == len(down) and places.keys() == set(map(spelt, down)):
            return [places[spelt(name)] for name in down]
    raise InputError(f"The rows and the columns differ in these names: {some(sorted({*across} ^ {*down}))}.")


def array_squares(arrays: Arrays) -> Squares:
    def square(name: str) -> Square:
        size = len(arrays[name])
        limits.require(size, limits.NODES, "The number of nodes")
        lists = {
            key: array for key, array in arrays.items() if array.dtype.kind == "U" and array.size == size
        }
        lists.pop("sources", None)
        usual = [key for key in lists if key.lower().rpartition(".")[2] in _NAME_ARRAYS]
        names = lists[(usual or list(lists))[0]].ravel().tolist() if lists else None
        stated = "".join(map(str, arrays.get("sources", np.array([])).ravel()[:1]))
        # CIJ is the Brain Connectivity Toolbox's name, and its rows are sources.
        sources = stated if stated in ("rows", "columns") else "rows" if name == "CIJ" else None
        return Square(arrays[name].astype(float), names, sources)

    found = [
        name
        for name, array in arrays.items()
        if array.dtype.kind in "biuf" and array.ndim == 2 and array.shape[0] == array.shape[1]
    ]
    found = [name for name in found if len(arrays[name]) > 1] or found  # MATLAB's scalars are 1 × 1
    if not found:
        held = some(f"{name} ({' × '.join(map(str, array.shape))})" for name, array in arrays.items())
        raise InputError(
            f"There is no square matrix of numbers here, only {held or 'nothing'}. {SERIES_HINT}"
        )
    return {name: partial(square, name) for name in found}
