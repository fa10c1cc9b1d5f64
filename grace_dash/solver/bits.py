"""What the compiled kernels share: how they are compiled, bit counting and random numbers."""

import inspect
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numba.extending
import numpy as np
from numba import types

from grace_dash.graph.matrices import Matrix, Words

# Their stubs describe Python, not compiled code.
njit: Any = numba.njit
intrinsic: Any = numba.extending.intrinsic
integer: Any = np.int64
"""Makes a signed word of any number. For bare literals, numba compiles a helper once for each value."""

# Kernels allocate nothing, so they need no reference counts, which would cost time in every call.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
helper = njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)

ZERO, ONE = np.uint64(0), np.uint64(1)


def square(rows: Words) -> Matrix:
    """The square matrix, or the stack, that a kernel holds as words for each row, lowest bit first."""
    octets = rows.astype("<u8").view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=rows.shape[-2], bitorder="little").view(np.bool_)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function to run without the interpreter's lock, and cache it if there is anywhere to."""
    # Numba watches only a kernel's own file, so the name in the cache stands for the helpers' files.
    sources = map(
        Path.read_bytes, [Path(__file__), *sorted(Path(inspect.getfile(function)).parent.glob("*.py"))]
    )
    function.__qualname__ += f"_{zlib.crc32(b''.join(text for text in sources if b'@helper' in text)):x}"
    compiled = njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):
        compiled.enable_caching()
    return compiled


@intrinsic
def lowest_bit(_context: Any, _word: Any) -> Any:
    """The position of the lowest set bit of a word that is not zero."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, True))

    return types.int64(types.uint64), generate


@helper
def below(seed: Words, count: int) -> int:
    """A random number from 0 to `count` - 1, by a linear congruential generator whose state is `seed[0]`."""
    seed[0] = seed[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return integer((seed[0] >> np.uint64(32)) * np.uint64(count) >> np.uint64(32))


@intrinsic
def bit_count(_context: Any, _word: Any) -> Any:
    """The number of set bits in a word."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), generate
