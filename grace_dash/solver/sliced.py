"""Many sparse Boolean matrices that differ in a few entries, worked on 64 to a word."""

from dataclasses import dataclass, replace

import numpy as np

from grace_dash.graph import Matrix
from grace_dash.graph.matrices import Words, packed, unions, unpacked
from grace_dash.members import Integers
from grace_dash.problem import Numbers

_WORDS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Sliced:
    """All `count` matrices hold the `sure` entries. Bit i of `bits[j]` says that matrix i holds `codes[j]`.

    An entry's code is its flat index. Both lists are sorted. Each of `codes` is in some matrices, not all.
    """

    size: int
    count: int
    everyone: Words
    sure: Integers
    codes: Integers
    bits: Words

    @classmethod
    def of(cls, size: int, sure: Integers, codes: Integers, has: Matrix) -> "Sliced":
        """Matrix i holds the `sure` entries, and `codes[j]` when `has[i, j]`."""
        everyone, bits = packed(np.ones((1, len(has)), bool)), packed(has.T)
        return cls(size, len(has), everyone, sure, codes, bits)._united(sure, codes, bits)

    def _united(self, sure: Integers, codes: Integers, bits: Words) -> "Sliced":
        """As many other matrices, from entries in any order. Entries of one code merge."""
        order = np.argsort(codes)
        order = order[~self._among(codes[order], sure)]
        starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
        codes, bits = codes[order[starts]], unions(bits, order, starts)
        in_all = (bits == self.everyone).all(axis=1)
        in_some = bits.any(axis=1) & ~in_all
        sure = np.sort(np.append(sure, codes[in_all]))
        return replace(
            self, sure=sure[np.diff(sure, prepend=-1) > 0], codes=codes[in_some], bits=bits[in_some]
        )

    def _among(self, codes: Integers, others: Integers) -> Matrix:
        table = np.zeros(self.size**2, bool)
        table[others] = True
        return table[codes]

    def _entries(self) -> tuple[Integers, Integers, Words]:
        """Every code in order, and its row in a table of bits whose row 0 is everyone."""
        codes = np.append(self.sure, self.codes)
        order = np.argsort(codes, kind="stable")
        return codes[order], np.maximum(order - len(self.sure) + 1, 0), np.vstack([self.everyone, self.bits])

    def __or__(self, other: "Sliced") -> "Sliced":
        sure, codes = np.append(self.sure, other.sure), np.append(self.codes, other.codes)
        return self._united(sure, codes, np.vstack([self.bits, other.bits]))

    def __matmul__(self, other: "Sliced") -> "Sliced":
        size = self.size
        (firsts, first_rows, first_bits), (seconds, second_rows, second_bits) = (
            self._entries(),
            other._entries(),
        )
        rows, middles = np.divmod(firsts, size)
        starts = np.searchsorted(seconds, np.arange(size + 1) * size)
        counts = np.diff(starts)[middles]
        left = np.repeat(np.arange(len(rows)), counts)
        right = np.arange(len(left)) + np.repeat(starts[middles] - (np.cumsum(counts) - counts), counts)
        codes, left, right = rows[left] * size + seconds[right] % size, first_rows[left], second_rows[right]
        # Where one term holds in every matrix, the other terms of that entry add nothing.
        sure = codes[left + right == 0]
        needed = np.flatnonzero(~self._among(codes, sure))
        step = _WORDS_AT_ONCE // self.everyone.size
        parts = [
            self._united(sure[:0], codes[part], first_bits[left[part]] & second_bits[right[part]])
            for part in np.split(needed, range(step, len(needed), step))
        ]
        return self._united(
            np.hstack([sure, *(part.sure for part in parts)]),
            np.hstack([part.codes for part in parts]),
            np.vstack([part.bits for part in parts]),
        )

    def transposed(self) -> "Sliced":
        sure, codes = (each % self.size * self.size + each // self.size for each in (self.sure, self.codes))
        return self._united(sure, codes, self.bits)

    def same(self, other: "Sliced") -> bool:
        return all(
            map(np.array_equal, (self.sure, self.codes, self.bits), (other.sure, other.codes, other.bits))
        )

    def misfit(self, wanted: Integers, weights: Numbers) -> tuple[Numbers, Numbers]:
        """For each matrix, the weight of the wanted entries that it lacks, and of the others that it holds.

        Nothing is subtracted, so a perfect fit costs exactly 0, however heavy the weights.
        """
        never = wanted[~self._among(wanted, np.append(self.sure, self.codes))]
        always = self.sure[~self._among(self.sure, wanted)]
        is_wanted, picked = self._among(self.codes, wanted), weights.flat[self.codes]
        lacking = np.einsum("e,eg", picked[is_wanted], unpacked(~self.bits[is_wanted], self.count))
        surplus = np.einsum("e,eg", picked[~is_wanted], unpacked(self.bits[~is_wanted], self.count))
        return weights.flat[never].sum() + lacking, weights.flat[always].sum() + surplus
