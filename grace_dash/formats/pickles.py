"""Plain data out of a pickle, without unpickling: only its harmless instructions are followed."""

import gzip
import io
import pickletools
from typing import Any, NamedTuple

import numpy as np

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.formats.files import damaged

GZIP = b"\x1f\x8b"

_LITERALS = ("INT", "LONG", "FLOAT", "STRING", "UNICODE", "BYTES")
_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_EMPTY = {"EMPTY_DICT": dict, "EMPTY_LIST": list, "EMPTY_TUPLE": tuple}
_ALLOWED = {
    "numpy dtype": "dtype",
    "numpy.core.multiarray scalar": "scalar",
    "numpy._core.multiarray scalar": "scalar",
    "_codecs encode": "encode",
}


class _Name(NamedTuple):
    """Stands for a numpy function or type. Nothing that a file names is ever imported or called."""

    name: str


def plain_data(data: bytes) -> Any:
    """The dicts, lists, tuples, text and numbers in a pickle, gzipped or not."""
    with damaged("pickle"):
        if data.startswith(GZIP):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.PICKLE_BYTES + 1)
        if len(data) > limits.PICKLE_BYTES:
            raise InputError(f"The pickle unpacks past the limit of {limits.PICKLE_BYTES:,} bytes.")
        return _follow(data)


def _follow(data: bytes) -> Any:
    stack: list[Any] = []
    marks: list[int] = []
    memo: dict[int, Any] = {}

    def take(count: int | None = None) -> list[Any]:
        start = marks.pop() if count is None else len(stack) - count
        taken, stack[start:] = stack[start:], []
        return taken

    for instruction, argument, _ in pickletools.genops(data):
        match code := instruction.name:
            case _ if code.rstrip("1248").endswith(_LITERALS):
                stack.append(argument)
            case "PROTO" | "FRAME" | "STOP":
                pass
            case "MARK":
                marks.append(len(stack))
            case "MEMOIZE" | "PUT" | "BINPUT" | "LONG_BINPUT":
                memo[len(memo) if argument is None else argument] = stack[-1]
            case "GET" | "BINGET" | "LONG_BINGET":
                stack.append(memo[argument])  # type: ignore[index]
            case "NONE" | "NEWTRUE" | "NEWFALSE":
                stack.append(_CONSTANTS[code])
            case "EMPTY_DICT" | "EMPTY_LIST" | "EMPTY_TUPLE":
                stack.append(_EMPTY[code]())
            case "LIST":
                stack.append(take())
            case "TUPLE" | "TUPLE1" | "TUPLE2" | "TUPLE3":
                stack.append(tuple(take(int(code[5:]) if code[5:] else None)))
            case "APPEND" | "APPENDS":
                items = take(1 if code == "APPEND" else None)
                stack[-1].extend(items)
            case "DICT":
                stack.append(_entries(take()))
            case "SETITEM" | "SETITEMS":
                entries = _entries(take(2 if code == "SETITEM" else None))
                stack[-1].update(entries)
            case "GLOBAL" | "STACK_GLOBAL":
                stack.append(_named(argument or " ".join(take(2))))
            case "REDUCE":
                stack.append(_numpy_value(*take(2)))
            case "BUILD" if isinstance(stack[-2], _Name):
                stack.pop()  # a type's byte order
            case _:
                raise InputError(f"The pickle holds more than plain containers and numbers ({code}).")
    return stack.pop()


def _entries(items: list[Any]) -> dict[Any, Any]:
    if not all(isinstance(key, int | float | str) for key in items[::2]):
        raise InputError("The pickle has a key that is neither a number nor text.")
    return dict(zip(items[::2], items[1::2], strict=True))


def _named(name: str) -> _Name:
    if name not in _ALLOWED:
        raise InputError(
            f"The pickle calls {name.replace(' ', '.')[:80]}, and a file may not run code. "
            "Only plain containers and numbers are read."
        )
    return _Name(_ALLOWED[name])


def _numpy_value(function: Any, arguments: Any) -> Any:
    match function, arguments:
        case _Name("dtype"), (str(kind), *_) if kind[:1] in "biuf" and kind[1:] in ("1", "2", "4", "8"):
            return _Name(kind)
        case _Name("encode"), (str(text), "latin1"):
            return text
        case _Name("scalar"), (_Name(kind), bytes() | str() as raw) if len(raw) <= 8:
            return np.frombuffer(raw.encode("latin1") if isinstance(raw, str) else raw, "<" + kind).item()
    raise InputError("The pickle holds a numpy value that is not a plain number.")
