"""Named arrays from .npy, .npz and .mat files. Nothing is unpickled, and sizes are checked before reading."""

import io
import math
import struct
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.formats.files import ZIP, damaged, require_unpackable

SUFFIXES = (".npy", ".npz", ".mat")
NPY, MAT = b"\x93NUMPY", b"MATLAB"

Arrays = dict[str, NDArray[Any]]

# The element types and array classes of a version 5 .mat file.
_MATRIX, _COMPRESSED = 14, 15
_PLAIN_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
_CELL, _STRUCT, _CHAR, _SPARSE, _LAST_NUMERIC = 1, 2, 4, 5, 15
_COMPLEX_FLAG = 0x800


def read_arrays(data: bytes, name: str) -> Arrays:
    """Every array of numbers or of text. A struct's field is named `a.b`, and a cell's item `a{1}`."""
    with warnings.catch_warnings(action="ignore"):
        if data.startswith(NPY):
            with damaged(".npy file"):
                return {PurePath(name).stem: _npy(io.BytesIO(data), len(data), "The array")}
        if data.startswith(ZIP):
            require_unpackable(data)
            with damaged(".npz file"), zipfile.ZipFile(io.BytesIO(data)) as archive:
                entries = {entry.filename.removesuffix(".npy"): entry for entry in archive.infolist()}
                return {key: _npy(archive.open(at), at.file_size, repr(key)) for key, at in entries.items()}
        if data.startswith((b"MATLAB 7.3", b"\x89HDF")):
            raise InputError("This is an HDF5 file (MATLAB's -v7.3). Save it again with save(..., '-v7').")
        with damaged(".mat file" if data.startswith(MAT) else ".npy, .npz or .mat file"):
            return _mat(data)


def _npy(file: IO[bytes], size: int, what: str) -> NDArray[Any]:
    npy = np.lib.format
    read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    if dtype.hasobject:
        raise InputError(f"{what} holds Python objects, which could run code. Save plain numbers or text.")
    if math.prod(max(side, 1) for side in shape) * max(dtype.itemsize, 1) > size and 0 not in shape:
        raise InputError(f"{what} is cut short: the file is too small for the shape {shape}.")
    file.seek(0)
    array = npy.read_array(file, allow_pickle=False)
    if dtype.kind == "U":
        array.astype(dtype.newbyteorder("<")).tobytes().decode("utf-32-le")  # numpy checks no characters
    return array.astype(str) if dtype.kind == "S" else array


def _mat(data: bytes) -> Arrays:
    from scipy.io import loadmat

    if data[126:128] in (b"IM", b"MI") and 0 not in data[:4]:
        data = _checked_mat(data)
    variables = loadmat(io.BytesIO(data))
    arrays: Arrays = {}
    for key, value in variables.items():
        if not key.startswith("__"):
            arrays.update(_flattened(key, value))
    return arrays


def _flattened(name: str, value: Any) -> Iterator[tuple[str, NDArray[Any]]]:
    if hasattr(value, "toarray"):
        limits.require(math.prod(value.shape) * 8, limits.UNPACKED_BYTES, f"The size in bytes of {name!r}")
        if hasattr(value, "check_format"):
            value.check_format(full_check=True)
        yield name, value.toarray()
    elif value.dtype.names:
        for at, item in enumerate(value.ravel(), 1):
            for key in value.dtype.names:
                yield from _flattened(
                    f"{name}.{key}" if value.size == 1 else f"{name}({at}).{key}", item[key]
                )
    elif value.dtype.kind == "U":
        yield name, np.char.rstrip(value)
    elif value.dtype.kind != "O":
        yield name, value
    elif all(getattr(item, "dtype", value.dtype).kind == "U" for item in value.flat):
        yield name, np.array(["".join(item.ravel()) for item in value.flat], str)
    else:
        for at, item in enumerate(value.ravel(order="F"), 1):
            if item is not None:
                yield from _flattened(f"{name}{{{at}}}", item)


def _checked_mat(data: bytes) -> bytes:
    """The file unpacked, less any variable that is no plain data.

    scipy trusts the sizes and types that a file states, and a damaged one can crash the process.
    """
    order = "<" if data[126:128] == b"IM" else ">"
    parts: list[bytes | memoryview] = [data[:128]]
    room = limits.UNPACKED_BYTES
    for kind, content in _elements(memoryview(data)[128:], order):
        if kind == _COMPRESSED:
            room -= _unpacked_size(content, room)
            [(kind, content)] = _elements(memoryview(zlib.decompress(content)), order)
        if kind == _MATRIX and _is_plain(content, order, 0):
            parts += [struct.pack(order + "II", kind, len(content)), content]
    return b"".join(parts)


def _unpacked_size(packed: memoryview, room: int) -> int:
    stream, size = zlib.decompressobj(), 0
    for start in range(0, len(packed), 2**14):
        size += len(stream.decompress(packed[start : start + 2**14]))
        if size > room:
            raise InputError(f"The file unpacks past the limit of {limits.UNPACKED_BYTES:,} bytes.")
    return size


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    at = 0
    while at < len(data):
        kind, size = struct.unpack_from(order + "II", data, at)
        if kind >> 16:  # a small element shares eight bytes with its tag
            kind, size, start, at = kind & 0xFFFF, kind >> 16, at + 4, at + 8
        else:
            start, at = at + 8, at + 8 + size + (0 if kind == _COMPRESSED else -size % 8)
        if start + size > min(at, len(data)):
            raise ValueError("it is cut short")
        yield kind, data[start : start + size]


def _is_plain(matrix: memoryview, order: str, depth: int) -> bool:
    """Whether a sound array holds only numbers, text, cells and structs."""
    limits.require(depth, limits.NESTING, "The depth of cells and structs")
    if not matrix:
        return True
    parts = list(_elements(matrix, order))
    flags, _ = struct.unpack(order + "II", parts[0][1])
    group = flags & 0xFF
    if group not in (_CELL, _STRUCT, *range(_CHAR, _LAST_NUMERIC + 1)):
        return False
    shape = np.frombuffer(parts[1][1], order + "i4").tolist()
    items = math.prod(shape)
    if group == _CELL:
        plain, nested = 3, items
    elif group == _STRUCT:
        plain, nested = 5, items * (len(parts[4][1]) // struct.unpack(order + "i", parts[3][1])[0])
    else:
        plain, nested = (6 if group == _SPARSE else 4) + bool(flags & _COMPLEX_FLAG), 0
    if (
        len(shape) < 2
        or min(shape) < 0
        or (group != _SPARSE and items > len(matrix))
        or len(parts) != plain + nested
        or any(kind not in _PLAIN_TYPES for kind, _ in parts[:plain])
        or any(kind != _MATRIX for kind, _ in parts[plain:])
    ):
        raise ValueError("an array does not match its description")
    return all(_is_plain(content, order, depth + 1) for _, content in parts[plain:])
