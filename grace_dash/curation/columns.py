"""The edges on which members differ, each as the bit set of the members that have it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grace_dash.graph import Pair
from grace_dash.members import Integers, Members

Bits = NDArray[np.uint64]


@dataclass(frozen=True, eq=False)
class Columns:
    """For each edge that some members have and some lack: its column of `has`, its bits, and their count.

    Edges of one `kind` split the members alike: they always go together, or each stands in for the other.
    `leaders` holds the first edge of each kind.
    """

    edges: list[Pair]
    columns: Integers
    bits: Bits
    counts: Integers
    kinds: Integers
    leaders: Integers

    @classmethod
    def of(cls, members: Members) -> "Columns":
        total = len(members)
        bits = _bit_sets(members)
        counts = _sizes(bits)
        columns = np.flatnonzero((counts > 0) & (counts < total))
        bits = bits[columns]
        everyone = np.packbits(np.arange(bits.shape[1] * 64) < total, bitorder="little").view(np.uint64)
        splits = np.where(members.has[:1, columns].T, bits ^ everyone, bits) if total else bits
        first: dict[bytes, int] = {}
        kinds = np.array([first.setdefault(split.tobytes(), at) for at, split in enumerate(splits)], np.intp)
        edges = named(members, members.open[columns])
        return cls(edges, columns, bits, counts[columns], kinds, np.unique(kinds))

    def both(self, edge: int, others: Integers | slice = slice(None)) -> Integers:
        """How many members have this edge together with each of the others."""
        return _sizes(self.bits[others] & self.bits[edge])

    def pairs(self, picked: NDArray[np.bool_]) -> list[Pair]:
        return [self.edges[at] for at in np.flatnonzero(picked)]


def named(members: Members, codes: Integers) -> list[Pair]:
    """Edge codes as pairs of names."""
    nodes = members.nodes
    return [(nodes[code // len(nodes)], nodes[code % len(nodes)]) for code in codes.tolist()]


def _bit_sets(members: Members) -> Bits:
    """Shifting whole rows is several times faster than `np.packbits` down the columns."""
    packed = np.zeros((-(-len(members) // 64) * 8, len(members.open)), np.uint8)
    for bit in range(8):
        rows = members.has[bit::8].view(np.uint8)
        packed[: len(rows)] |= rows * np.uint8(1 << bit)
    return np.ascontiguousarray(packed.T).view(np.uint64)


def _sizes(bits: Bits) -> Integers:
    return np.bitwise_count(bits).sum(axis=1, dtype=np.intp)
