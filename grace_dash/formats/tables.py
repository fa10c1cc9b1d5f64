"""A table of numbers with whatever people put around it: titles, a header, names, gaps, decimal commas."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import nan
from statistics import mode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.formats.sheets import Sheet, is_comment, read_sheet, unguarded
from grace_dash.problem import Numbers

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", ".", "?", "*", "<na>"})

_SAMPLE_ROWS = 40
_SAMPLE_CELLS = 300
_CHUNK_CHARACTERS = 200_000
DECIMAL_COMMA = {ord(","): "."}
_TRUTH = {"true": 1.0, "false": 0.0}


@dataclass(frozen=True)
class Table:
    """`numbers` has NaN for a cell that is empty, missing or text; `text` has each column that holds text.

    `header` is set when a row of words heads the numbers. `first` is the first row that is no title, header
    or not, as it was written. `preamble` holds the titles and comments that were passed over.
    """

    header: list[str] | None
    numbers: Numbers
    text: dict[int, list[str]]
    first: list[str]
    preamble: list[str]
    body: Sheet
    columns: range

    @property
    def lines(self) -> NDArray[np.intp]:
        """The line of each row in the file. A jump marks empty rows."""
        return np.array(self.body.lines)

    def cells(self, row: int) -> list[str]:
        """One row as it was written."""
        return _padded(self.body.cells(self.body.rows[row]), self.columns.stop)[self.columns.start :]

    def column(self, index: int) -> list[str]:
        """One column as it was written."""
        return _column(self.body, self.columns[index])


def read_table(data: bytes, sheet: str | None = None) -> Table:
    """Read delimited text or a workbook's sheet. The content tells which it is."""
    return table_of(read_sheet(data, sheet))


def table_of(sheet: Sheet) -> Table:
    sample = [sheet.cells(row) for row in sheet.rows[:_SAMPLE_ROWS]]
    spelling = number_spelling((cell for row in sample for cell in row[:_SAMPLE_CELLS]), sheet.separator)
    to_number = partial(read_number, spelling=spelling)
    start, header = _heading(sample, to_number)
    stop = len(sheet.rows)
    while stop > start + 1 and _is_footnote(sheet.cells(sheet.rows[stop - 1]), sample[start], to_number):
        stop -= 1
    kept = [row for row in range(start, stop) if not is_comment(sheet.rows[row])]
    if not kept:
        raise InputError("There are no rows of numbers.")
    body = Sheet([sheet.rows[row] for row in kept], [sheet.lines[row] for row in kept], sheet.separator)
    names = None if header is None else _names(sample[header])
    width = max(len(names or ()), mode(sorted((len(row) for row in sample[start:stop]), reverse=True)))
    if names is None and sheet.separator:
        width = max(len(row) for row in sample[start:stop])
    elif names and len(names) == width - 1 and sheet.separator != "," and to_number(sample[start][0]) is None:
        names.insert(0, "")  # R writes no heading over the row names
    elif names and len(names) == width - 1 == len(body.rows):
        names.insert(0, "")
    if names and len(names) != width and not sheet.separator:
        raise InputError(f"Line {sheet.lines[header or 0]} has {len(names)} names for {width} columns.")
    limits.require(len(kept) * width * 8, limits.UNPACKED_BYTES, "The table's size in bytes")
    numbers, worded = _numbers(body, width, spelling)
    first = _padded(names or body.cells(body.rows[0]), width)
    margin = min(next((at for at, cell in enumerate(row) if cell), 0) for row in [first, *sample[start:stop]])
    if not np.isnan(numbers[:, :margin]).all() or min(worded, default=width) < margin:
        margin = 0
    passed = [*range(start), *range(stop, len(sheet.rows))]
    return Table(
        header=first[margin:] if names else None,
        numbers=numbers[:, margin:],
        text={column - margin: _column(body, column) for column in sorted(worded)},
        first=first[margin:],
        preamble=[sheet.rows[row] for row in passed if row != header],
        body=body,
        columns=range(margin, width),
    )


def number_spelling(cells: Iterable[str], separator: str | None) -> dict[int, str]:
    """The translation that turns the file's way of writing numbers into Python's."""
    cells = list(cells)
    if "," not in "".join(cells):
        return {}
    numeric = [cell.lstrip("+-−") for cell in cells if re.fullmatch(r"[-+−]?[\d.,]+([eE][-+]?\d+)?%?", cell)]
    commas = [cell for cell in numeric if "," in cell]
    if not commas:
        return {}
    if not all(re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", cell) for cell in commas):
        dotted = [cell for cell in numeric if "." in cell]
        grouped = dotted and all(re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d*)?", cell) for cell in dotted)
        return DECIMAL_COMMA | {ord("."): ""} if grouped else DECIMAL_COMMA
    if any("." in cell or cell.count(",") > 1 for cell in numeric):
        return {ord(","): ""}
    if separator == ";":
        return DECIMAL_COMMA
    raise InputError(
        f"In {commas[0]!r} the comma may mark decimals or thousands. Save the numbers with a decimal point "
        "and no thousands separator."
    )


def read_number(cell: str, spelling: dict[int, str]) -> float | None:
    """A cell's number: NaN when it is missing, and None when it is text."""
    if "_" in cell:
        return None
    try:
        return float(cell.translate(spelling) if spelling else cell)
    except ValueError:
        cell = cell.strip()
        if cell.lower() in MISSING:
            return nan
        written = re.sub("[\u00a0\u202f]", "", cell).replace("−", "-").translate(spelling)
        with suppress(ValueError):
            return float(written[:-1]) / 100 if written.endswith("%") else float(written)
        return _TRUTH.get(cell.lower())


def _heading(rows: list[list[str]], to_number: Callable[[str], float | None]) -> tuple[int, int | None]:
    """Which of the first rows starts the numbers, and which, if any, is their header."""
    if corners := [
        at for at, row in enumerate(rows[:-1]) if re.fullmatch(r"\w+ ?\\ ?\w+", row[0]) and row[1:]
    ]:
        return corners[0] + 1, corners[0]  # such as from \ to
    worded = [_words(row[:_SAMPLE_CELLS], to_number) for row in rows]
    words, filled = [len(columns) for columns in worded], [sum(map(bool, row)) for row in rows]
    numeric = [row for row in range(len(rows)) if words[row] < min(filled[row], _SAMPLE_CELLS)]
    if not numeric:
        raise InputError("There are no rows of numbers.")
    later = numeric[len(numeric) // 2 :]
    usual_filled = mode(filled[row] for row in later)
    texts = Counter(column for row in later for column in worded[row])
    usual_words = sum(count * 2 > len(later) for column, count in texts.items() if column)
    # Row names may look like numbers or gaps (a region named NA), so one word shows their column.
    usual_words += any(worded[row][:1] == [0] and filled[row] >= usual_filled for row in numeric[1:])

    def is_data(row: int) -> bool:
        if is_comment(rows[row][0]):
            return False
        if words[row] <= usual_words:
            return not (filled[row] <= 2 < usual_filled and _is_title(rows, row, words[row], filled[row]))
        if filled[row] < usual_filled or (words[row] - usual_words) * 2 > usual_filled - usual_words:
            return False
        # A full row of numbers with a stray word is no header if they have decimals, or a header is above.
        headed = row > 0 and words[row - 1] * 2 > filled[row - 1] >= max(usual_filled - usual_words, 2)
        return headed or any((to_number(cell) or 0) % 1 > 0 for cell in rows[row][:_SAMPLE_CELLS])

    start = next(filter(is_data, range(later[0])), later[0])
    width = max(len(rows[row]) for row in later)

    def may_head(row: int) -> bool:
        if is_comment(rows[row][0]):
            return len(_names(rows[row])) == width and not re.search(r"[:=] ", " ".join(rows[row]))
        return filled[row] >= max(usual_filled - 1, min(usual_filled, 2))

    def fitness(row: int) -> tuple[bool, int, int]:
        return abs(len(_names(rows[row])) - width) <= 1, len(set(_names(rows[row])[:width]) - {""}), row

    return start, max(filter(may_head, range(start)), key=fitness, default=None)


def _words(cells: list[str], to_number: Callable[[str], float | None]) -> list[int]:
    """Which cells are text."""
    if not re.search(r"[^-\d.,]", "".join(cells)):
        return []
    return [at for at, cell in enumerate(cells) if to_number(cell) is None]


def _is_title(rows: list[list[str]], row: int, words: int, filled: int) -> bool:
    """A short leading row is a title if it is words, or the table's shape. Otherwise it is data with gaps."""
    if words:
        return row == 0 or words == filled
    return len(rows[row]) == 2 and any(str(len(rows[row + 1]) - labels) in rows[row] for labels in (0, 1))


def _is_footnote(cells: list[str], usual: list[str], to_number: Callable[[str], float | None]) -> bool:
    filled = [cell for cell in cells if cell]
    numbered = to_number(usual[0]) is not None or (len(usual) > len(cells) > 0 and " " in cells[0])
    return numbered and len(usual) > 1 and all(to_number(cell) is None for cell in filled)


def _names(cells: list[str]) -> list[str]:
    """A header's cells. AFNI starts the row, or each name, with '#', and numpy starts it with '# '."""
    if is_comment(cells[0]):
        cells = [cell.removeprefix("#").strip() for cell in cells[cells[0] == "#" :]]
    return [unguarded(cell) for cell in cells]


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))


def _column(body: Sheet, column: int) -> list[str]:
    rows = (body.split(row) if '"' in row else row.split(body.separator, column + 1) for row in body.rows)
    return [unguarded(cells[column].strip()) if column < len(cells) else "" for cells in rows]


def _numbers(body: Sheet, width: int, spelling: dict[int, str]) -> tuple[Numbers, set[int]]:
    """The numbers, and the columns that hold text. Only stretches with surprises are read cell by cell."""
    numbers = np.full((len(body.rows), width), nan)
    worded: set[int] = set()

    def convert(column: int, cell: str) -> float:
        if (value := read_number(cell, spelling)) is None:
            worded.add(column)
            return nan
        return value

    def is_plain(cell: str) -> bool:
        return bool(re.fullmatch(r"\s*[-+]?[\d.,]*\d[\d.,]*([eE][-+]?\d+)?\s*", cell))

    usual = body.split(body.rows[len(body.rows) // 2])
    odd: dict[Any, Any] = {
        column: partial(convert, column) for column, cell in enumerate(usual) if not is_plain(cell)
    }
    step = max(_CHUNK_CHARACTERS // len(body.rows[0]), 1)
    for start in range(0, len(body.rows), step):
        rows = body.rows[start : start + step]
        with suppress(ValueError):
            if not spelling or (body.separator != "," and len(spelling) == 1):
                respelt = [row.replace(",", spelling[ord(",")]) for row in rows] if spelling else rows
                block = np.loadtxt(
                    respelt, delimiter=body.separator, converters=odd, comments=None, quotechar='"', ndmin=2
                )
                nothing_beyond = np.isnan(block[:, width:]).all() and max(worded, default=0) < width
                if block[:, :width].shape == (len(rows), width) and nothing_beyond:
                    numbers[start : start + step] = block[:, :width]
                    continue
        for at, row in enumerate(rows, start):
            cells = body.cells(row)
            if len(cells) > width or (len(cells) < width and not body.separator):
                raise InputError(f"Line {body.lines[at]} has {len(cells):,} cells, and the table {width:,}.")
            numbers[at, : len(cells)] = list(map(convert, range(width), cells))
    return numbers, worded
