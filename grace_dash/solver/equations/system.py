"""Stating constraints between Boolean matrices of one size."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from grace_dash.graph import Matrix
from grace_dash.solver.equations.state import WIDTH, Codes, Wiring


@dataclass(frozen=True)
class View:
    """A matrix of a system. `~view` is its negation."""

    code: int
    symmetric: bool

    @property
    def transposed(self) -> "View":
        return self if self.symmetric else View(self.code ^ 2, False)

    def __invert__(self) -> "View":
        return View(self.code ^ 1, self.symmetric)

    def at(self, entries: Matrix) -> Codes:
        """The literals which say that these entries are true. The view is not a transposed one."""
        rows, columns = np.nonzero(np.triu(entries) if self.symmetric else entries)
        return ((self.code * WIDTH + rows) * WIDTH + columns).astype(np.uint32)


class System:
    """Matrices and the products that tie them. It does not depend on their size or on what is known of them.

    The search decides the entries of the `chosen` matrices, which must fix all others, and reports the first.
    """

    def __init__(self, chosen: int) -> None:
        self._views: list[View] = []
        self._implications: set[tuple[int, int, int]] = set()
        self._supports: set[tuple[int, int, int]] = set()
        self.chosen = [self.matrix() for _ in range(chosen)]

    def __len__(self) -> int:
        return len(self._views)

    def matrix(self, symmetric: bool = False) -> View:
        self._views.append(View(4 * len(self), symmetric))
        return self._views[-1]

    def includes(self, whole: View, left: View, right: View) -> None:
        """whole ⊇ left·right. So no three nodes form a triangle of left, right and not whole."""
        sides = [left, right, ~whole.transposed]
        for first, second, third in (sides, [side.transposed for side in reversed(sides)]):
            for _ in sides:
                self._implications.add((first.code, second.code, (~third.transposed).code))
                first, second, third = second, third, first

    def within(self, whole: View, left: View, right: View) -> None:
        """whole ⊆ left·right, but for the diagonal of a symmetric whole."""
        self._supports.add((whole.code, left.code, right.code))
        self._supports.add((whole.transposed.code, right.transposed.code, left.transposed.code))

    def equals(self, whole: View, left: View, right: View) -> None:
        self.includes(whole, left, right)
        self.within(whole, left, right)

    @cached_property
    def wiring(self) -> Wiring:
        """The constraints as the kernel reads them. None can be added afterwards."""
        supports = sorted(self._supports)
        mirror = [
            (view.code + kind) ^ (0 if view.symmetric else 2) for view in self._views for kind in range(4)
        ]
        affected = [
            (view, number) for number, (whole, left, _) in enumerate(supports) for view in (whole, left ^ 1)
        ]
        affected_from, numbers = self._by_view(affected)
        return Wiring(
            np.array(mirror, np.uint32),
            *self._by_view(self._implications),
            np.array(supports, np.uint32),
            affected_from,
            numbers.ravel(),
        )

    def _by_view(self, entries: Iterable[tuple[int, ...]]) -> tuple[Codes, Codes]:
        table = np.array(sorted(entries), np.uint32)
        starts = np.searchsorted(table[:, 0], np.arange(4 * len(self) + 1))
        return starts.astype(np.uint32), table[:, 1:].copy()
