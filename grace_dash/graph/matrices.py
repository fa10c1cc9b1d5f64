"""Boolean matrices, with row = source. The products also take stacks of them."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.bool_]
Words = NDArray[np.uint64]

_SPARSE_FROM_NODES = 64
_SPARSE_UP_TO_DENSITY = 0.04
_WORDS_A_ROUND = 1000
"""`reduceat` is slow for each word of its result, but saves the rounds of a loop."""


def product(left: Matrix, right: Matrix) -> Matrix:
    """The Boolean product: a step of `left`, then a step of `right`."""
    if left.ndim == right.ndim == 2:
        if _sparse(left):
            return _sparse_product(left, right)
        if _sparse(right):
            return np.ascontiguousarray(_sparse_product(right.T, left.T).T)
    return left.astype(np.float32) @ right.astype(np.float32) > 0


def meeting(pairs: Matrix, left: Matrix, right: Matrix) -> Matrix:
    """Those of the pairs (i, j) for which row i of `left` and row j of `right` share an entry."""
    if not (pairs.ndim == left.ndim == right.ndim == 2 and _sparse(pairs)):
        return pairs & product(left, right.mT)
    rows, columns = entries(pairs)
    met = np.zeros_like(pairs)
    met[rows, columns] = (packed(left)[rows] & packed(right)[columns]).any(axis=1)
    return met


def closure(matrix: Matrix) -> Matrix:
    """The pairs that a walk of one step or more joins, in one matrix. This is Warshall's algorithm."""
    reach = packed(matrix)
    octets = reach.view(np.uint8)
    for middle in range(len(matrix)):
        reach[np.flatnonzero(octets[:, middle // 8] & 128 >> middle % 8)] |= reach[middle]
    return unpacked(reach, len(matrix))


def entries(matrix: Matrix) -> tuple[NDArray[np.intp], ...]:
    """What `np.nonzero` gives, many times sooner for a large and sparse array."""
    return np.unravel_index(np.flatnonzero(matrix), matrix.shape)


def unions(words: Words, picks: NDArray[np.intp], starts: NDArray[np.intp]) -> Words:
    """The bitwise union of each run of picked rows. The runs begin at `starts`."""
    lengths = np.diff(starts, append=len(picks))
    longest = lengths.max(initial=0)
    if len(starts) * words.shape[1] < _WORDS_A_ROUND * longest:
        return np.bitwise_or.reduceat(words[picks], starts)
    united, runs = words[picks[starts]], np.arange(len(starts))
    for place in range(1, longest):
        runs = runs[lengths[runs] > place]
        united[runs] |= words[picks[starts[runs] + place]]
    return united


def _sparse(matrix: Matrix) -> bool:
    large = max(matrix.shape) >= _SPARSE_FROM_NODES
    return large and bool(np.count_nonzero(matrix) <= matrix.size * _SPARSE_UP_TO_DENSITY)


def _sparse_product(left: Matrix, right: Matrix) -> Matrix:
    """Unite, 64 columns at a time, the rows of `right` that each row of `left` selects."""
    words, (rows, middles) = packed(right), entries(left)
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    united = np.zeros((len(left), words.shape[1]), np.uint64)
    united[rows[starts]] = unions(words, middles, starts)
    return unpacked(united, right.shape[1])


def packed(matrix: Matrix) -> Words:
    """Each row as words of 64 columns."""
    width = matrix.shape[1]
    octets = np.zeros((len(matrix), -(-width // 64) * 8), np.uint8)
    octets[:, : -(-width // 8)] = np.packbits(np.ascontiguousarray(matrix), axis=1)
    return octets.view(np.uint64)


def unpacked(words: Words, width: int) -> Matrix:
    return np.unpackbits(words.view(np.uint8), axis=1, count=width).view(np.bool_)


def within(inner: Matrix, outer: Matrix) -> bool:
    """Whether every edge of `inner` is in `outer`."""
    return not (inner & ~outer).any()
