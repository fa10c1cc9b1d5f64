"""A command's input: a graph file, arrow text or standard input, and the flags that settle its meaning."""

import os
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from grace_dash import formats, limits
from grace_dash.cli.output import tell
from grace_dash.errors import InputError
from grace_dash.formats import AmbiguityError, Reading
from grace_dash.formats.files import read_bytes
from grace_dash.formats.reading import CHOICES

_FLAGS = {
    "sources": (None, "whether a matrix's rows or its columns are the sources of edges"),
    "values": (None, "what a matrix's numbers are"),
    "threshold": ("X", "the strength above which, or the p-value up to which, an edge is present"),
    "undirected": (None, "what an undirected edge stands for"),
    "table": (None, "whether a table is a matrix or an edge list"),
    "header": (None, "whether an edge list's first row is a header"),
    "third": (None, "what the third argument of a clingo fact is"),
    "pick": ("NAME", "the sheet, variable or record to read, in a file with several"),
    "bidirected": ("FILE", "a second matrix, of bidirected edges: a file, a sheet or a variable"),
    "knowledge": ("FILE", "a Tetrad knowledge file, to add as known edges"),
}


def add_reading_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading a graph file (needed only when a message asks)")
    group.add_argument(
        "--from", dest="read_format", metavar="FORMAT", choices=formats.FORMATS, help="the input's format"
    )
    for option, (metavar, purpose) in _FLAGS.items():
        group.add_argument(f"--{option}", metavar=metavar, choices=CHOICES.get(option), help=purpose)


def reading_options(arguments: Namespace) -> dict[str, Any]:
    """The options for `formats.read` or `formats.load` that the flags give."""
    options = {"format": arguments.read_format} | {option: getattr(arguments, option) for option in _FLAGS}
    return formats.with_files({option: value for option, value in options.items() if value is not None})


def load_source(source: str, arguments: Namespace) -> Reading:
    """Read a file, `-` for standard input, or arrow text such as "A -> B". Notices go to standard error."""
    options = reading_options(arguments)
    if source == "-":
        name, data = "standard input", sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    elif any(arrow in source for arrow in ("->", "<-", "→", "←", "↔", ";")) and not os.path.exists(source):  # noqa: PTH110
        name, data, options = "arrow text", os.fsencode(source), options | {"format": "arrows"}
    else:
        name, data = source, read_bytes(source)
    try:
        reading = formats.load(data, name, **options)
    except AmbiguityError as error:
        raise InputError(f"{name}: {as_flags(error)}") from None
    tell(reading.notices)
    return reading


def as_flags(error: AmbiguityError) -> str:
    """A file's question, with the flag for each answer."""
    flags = {f"--{error.option} {answer}": meaning for answer, meaning in error.choices.items()}
    width = max(map(len, flags))
    return f"{error.question} Add one of:" + "".join(f"\n  {flag:{width}}  {flags[flag]}" for flag in flags)
