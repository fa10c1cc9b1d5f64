"""A command's output: a file or standard output, and notices on standard error."""

import sys
from collections.abc import Iterable
from pathlib import Path

from grace_dash import formats
from grace_dash.formats.catalogue import for_suffix
from grace_dash.formats.files import write_bytes

STANDARD_OUTPUT = "-"


def emit(target: str, content: bytes) -> None:
    """Write to a file, or for `-` to standard output as it stands, whatever the console's encoding."""
    if target == STANDARD_OUTPUT:
        sys.stdout.buffer.write(content)
    else:
        write_bytes(target, content)


def format_of(target: str) -> str:
    """The format that goes with a target's ending. Standard output gets JSON."""
    return "json" if target == STANDARD_OUTPUT else for_suffix(Path(target).suffix)


def save(work: formats.Work, target: str = STANDARD_OUTPUT, format: str = "json") -> None:
    """Write a problem, a graph or a result, and tell what the format leaves out."""
    content, notices = formats.dump(work, format)
    emit(target, content)
    tell(notices)


def tell(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"note: {notice}", file=sys.stderr)
