"""Bytes in and out: limits on size, text, and files that are replaced whole or not at all."""

import glob
import io
import os
import secrets
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import webencodings

from grace_dash import limits
from grace_dash.errors import GraceError, InputError

PathLike = str | os.PathLike[str]

ZIP = b"PK\x03\x04"


def matching(pattern: PathLike) -> list[Path]:
    """The matches of a pattern, which a Windows shell leaves to us. Any other path stands for itself."""
    found = [] if Path(pattern).exists() else glob.glob(os.fspath(pattern), recursive=True)  # noqa: PTH207
    return sorted(map(Path, found)) or [Path(pattern)]


def require_size(data: bytes) -> None:
    limits.require(len(data), limits.FILE_BYTES, "The size in bytes")


def read_bytes(path: PathLike) -> bytes:
    """A file's content. One past the limit is refused unread."""
    try:
        limits.require(Path(path).stat().st_size, limits.FILE_BYTES, f"The size in bytes of {path}")
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def write_bytes(path: PathLike, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old content."""
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device cannot be replaced
        Path(path).write_bytes(data)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def decode(data: bytes) -> str:
    """UTF-8, or UTF-16 with its mark, as text whose lines end in a line feed."""
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line} is not UTF-8 text. Save the file again as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def require_unpackable(data: bytes) -> None:
    """Refuse a zip archive that would unpack past the limit. No entry is read beyond its stated size."""
    with damaged("zip archive"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
    limits.require(size, limits.UNPACKED_BYTES, "The unpacked size in bytes")


@contextmanager
def damaged(kind: str) -> Iterator[None]:
    """Turn whatever a library raises on a broken file into our own error."""
    try:
        yield
    except GraceError:
        raise
    except Exception as error:
        raise InputError(
            f"This is not a readable {kind}: {str(error)[:200] or type(error).__name__}"
        ) from error


@contextmanager
def located(place: str) -> Iterator[None]:
    """Start the message of any input error with the place where it arose."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise
