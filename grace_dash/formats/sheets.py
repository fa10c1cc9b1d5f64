"""Rows of cells, from delimited text or a workbook, and text made safe for a spreadsheet."""

import codecs
import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import zip_longest
from types import SimpleNamespace
from typing import Any
from unicodedata import normalize

from grace_dash import limits
from grace_dash.errors import InputError, suggestion
from grace_dash.formats.files import ZIP, damaged, decode, require_unpackable
from grace_dash.formats.reading import AmbiguityError

_SAMPLE_ROWS = 60
_SAMPLE_CHARACTERS = 100_000
_FORMULA = re.compile(r"(?!-->$)'*[=+\-@#\t\r]")  # tigramite's arrow must stay as it is
_EMPTY = re.compile(r'[\s,;|"]*+\Z')


@dataclass(frozen=True)
class Sheet:
    """The rows that are not empty, still unsplit, with their line numbers. No separator means spaces."""

    rows: list[str]
    lines: list[int]
    separator: str | None

    def cells(self, row: str) -> list[str]:
        """A row's cells without their padding, and without the empty ones at its end."""
        cells = [cell.strip() for cell in self.split(row)]
        while cells and not cells[-1]:
            cells.pop()
        return cells

    def split(self, row: str) -> list[str]:
        if '"' not in row:
            return row.split(self.separator)
        spaced = row if self.separator else row.strip().replace("\t", " ")
        with damaged("table"):
            return next(csv.reader([spaced], delimiter=self.separator or " ", skipinitialspace=True))

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        return zip(self.lines, map(self.cells, self.rows), strict=True)


def read_sheet(data: bytes, sheet: str | None = None) -> Sheet:
    """Delimited text, or one sheet of an .xlsx workbook."""
    require_modern(data)
    if not data.startswith(ZIP):
        return text_sheet(decode(data))
    sheets = read_workbook(data)
    if sheet is None and len(sheets) > 1:
        choices = {name: f"{name} ({len(found.rows):,} rows)" for name, found in sheets.items()}
        raise AmbiguityError("The workbook has several sheets. Which is meant?", "sheet", choices)
    if sheet is not None and sheet not in sheets:
        raise InputError(f"There is no sheet {sheet!r} with cells in it.{suggestion(sheet, sheets)}")
    return next(iter(sheets.values())) if sheet is None else sheets[sheet]


def require_modern(data: bytes) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old or encrypted Excel file. Save it as .xlsx or CSV.")


def text_sheet(text: str) -> Sheet:
    every = normalize("NFC", text).split("\n")  # Macs save an accent apart from its letter
    if stated := re.fullmatch(r'"?sep=([^"])"?\s*', every[0], re.IGNORECASE):  # Excel's hint
        every[0] = ""
    lines = [line for line, row in enumerate(every, 1) if not _EMPTY.match(row)]
    if not lines:
        raise InputError("The file is empty.")
    rows = [every[line - 1] for line in lines]
    separator = stated[1] if stated else _separator(rows)
    if separator and '"' in text and any(row.count('"') % 2 for row in rows):
        rows, lines = _rejoined(rows, lines, separator)
    return Sheet(rows, lines, separator)


def _separator(rows: list[str]) -> str | None:
    """The first separator that most rows hold outside quotes. A comma between digits may be a decimal one."""
    spread = rows[:: max(len(rows) // _SAMPLE_ROWS, 1)]
    sample = [re.sub(r'"[^"]*"', "q", row[:_SAMPLE_CHARACTERS]) for row in spread]
    sample = [row for row in sample if not row.startswith("#")] or sample
    holding = Counter(sign for row in sample for sign in "\t;|," if sign in row.rstrip(" "))
    spaced = sum(
        bool(re.match(r"(\S+ +)?[-+]?\d+,\d+(e.\d+)? +[-+]?\d", row.strip(), re.I)) for row in sample
    )
    if not any("\t" in row.strip() for row in sample):
        holding["\t"] = 0
    if spaced * 2 >= holding[","]:
        holding[","] = 0
    most = max(holding.values(), default=0)
    return next((sign for sign in "\t;|," if holding[sign] * 2 > most >= len(sample) / 3), None)


def _rejoined(rows: list[str], lines: list[int], separator: str) -> tuple[list[str], list[int]]:
    """Rows put together again where a quoted cell holds a line break."""
    reader = csv.reader(rows, delimiter=separator, skipinitialspace=True)
    with damaged("table"):
        ends = [reader.line_num for _ in reader]
    spans = list(zip([0, *ends], ends, strict=False))
    joined = ["\n".join(rows[start:end]) for start, end in spans]
    for row, (start, end) in zip(joined, spans, strict=True):
        if end - start > 1 and row.count('"') % 2:
            raise InputError(f"Line {lines[start]} opens a quotation that is never closed.")
    return joined, [lines[start] for start, _ in spans]


def read_workbook(data: bytes) -> dict[str, Sheet]:
    """Every visible sheet that holds something. A formula gives its stored value and is never run."""
    from openpyxl import load_workbook

    require_unpackable(data)
    sheets, cells = {}, 0
    with (
        damaged("Excel workbook"),
        warnings.catch_warnings(action="ignore"),
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
    ):
        for page in (page for page in book.worksheets if page.sheet_state == "visible"):
            page.reset_dimensions()  # other programs state them wrongly
            rows, lines = [], []
            for line, values in enumerate(page.iter_rows(values_only=True), 1):
                cells += len(values) + 100
                limits.require(cells * 8, limits.UNPACKED_BYTES, "The unpacked size in bytes")
                if not _EMPTY.match(row := "\t".join(map(_cell_text, values))):
                    rows.append(row)
                    lines.append(line)
            if rows:
                sheets[page.title] = Sheet(rows, lines, "\t")
    if not sheets:
        raise InputError("The workbook is empty.")
    return sheets


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        value = normalize("NFC", value)
        return '"' + value.replace('"', '""') + '"' if re.search('["\t\n\r]', value) else value
    return "" if value is None else str(value)


def is_comment(row: str) -> bool:
    """Excel's errors, such as #N/A and #DIV/0!, start no comment."""
    return row.startswith("#") and not re.match(r"#(N/A|[A-Z/0]+[!?])", row)


def guarded(text: str) -> str:
    """Text that a spreadsheet will not run as a formula, and no reader take for a comment.

    >>> guarded("=1+1"), unguarded(guarded("=1+1")), guarded("CA1")
    ("'=1+1", '=1+1', 'CA1')
    """
    return "'" + text if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def write_delimited(
    rows: Iterable[Iterable[Any]], separator: str = ",", tails: Iterable[bytes] = ()
) -> bytes:
    """CSV that is safe to open in a spreadsheet. Text beyond ASCII brings the mark that Excel needs.

    Each of `tails` is added to the end of its row as it stands.
    """
    lines: list[str] = []
    safe = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(SimpleNamespace(write=lines.append), delimiter=separator).writerows(safe)
    ended = zip_longest((line[:-2].encode() for line in lines), tails, fillvalue=b"")
    mark = b"" if all(map(str.isascii, lines)) else codecs.BOM_UTF8
    return b"".join([mark, *(part for line, tail in ended for part in (line, tail, b"\r\n"))])


def write_workbook(sheets: Mapping[str, Iterable[Sequence[Any]]]) -> bytes:
    """An .xlsx file in which all text is text, never a formula."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)

    def text(page: Any, value: str) -> Any:
        cell = WriteOnlyCell(page, guarded(value) if value.startswith(("'", "#")) else value)
        cell.data_type = "s"
        return cell

    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append([text(page, cell) if isinstance(cell, str) else cell for cell in row])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()
