"""Boolean matrices, with row = source. Every function also takes a stack of them."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.bool_]

_SPARSE_FROM_NODES = 64
_SPARSE_UP_TO_DENSITY = 0.04


def product(left: Matrix, right: Matrix) -> Matrix:
    """The Boolean product: a step of `left`, then a step of `right`."""
    if left.ndim == right.ndim == 2 and len(right) >= _SPARSE_FROM_NODES:
        if np.count_nonzero(left) <= left.size * _SPARSE_UP_TO_DENSITY:
            return _sparse_product(left, right)
        if np.count_nonzero(right) <= right.size * _SPARSE_UP_TO_DENSITY:
            return np.ascontiguousarray(_sparse_product(right.T, left.T).T)
    return left.astype(np.float32) @ right.astype(np.float32) > 0


def _sparse_product(left: Matrix, right: Matrix) -> Matrix:
    """Unite, 64 columns at a time, the rows of `right` that each row of `left` selects."""
    width = right.shape[1]
    words = -(-width // 64)
    packed = np.zeros((len(right), words * 8), np.uint8)
    packed[:, : -(-width // 8)] = np.packbits(np.ascontiguousarray(right), axis=1)
    rows, middles = np.divmod(np.flatnonzero(left), len(right))
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    united = np.zeros((len(left), words), np.uint64)
    united[rows[starts]] = np.bitwise_or.reduceat(packed.view(np.uint64)[middles], starts)
    return np.unpackbits(united.view(np.uint8), axis=1, count=width).view(np.bool_)


def within(inner: Matrix, outer: Matrix) -> bool:
    """Whether every edge of `inner` is in `outer`."""
    return not (inner & ~outer).any()
