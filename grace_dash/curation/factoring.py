"""A class as a product of independent choices."""

from dataclasses import dataclass
from math import prod

import numpy as np

from grace_dash.curation.columns import Columns
from grace_dash.curation.shares import fits_at
from grace_dash.graph import Matrix, Pair
from grace_dash.members import Integers
from grace_dash.result import Result


@dataclass(frozen=True, eq=False)
class Choice:
    """Edges that vary together, and apart from all others. `options[i, j]`: has option i the edge j?"""

    edges: list[Pair]
    options: Matrix

    def __len__(self) -> int:
        return len(self.options)

    def option(self, row: int) -> list[Pair]:
        """The edges of one option."""
        return [self.edges[column] for column in np.flatnonzero(self.options[row])]

    def answer(self, row: int) -> tuple[list[Pair], list[Pair]]:
        """A few edges to require, and a few to rule out, that leave just this option."""
        chosen = self.options[row]
        rivals = np.delete(self.options, row, axis=0) != chosen
        present: list[Pair] = []
        absent: list[Pair] = []
        while len(rivals):
            column = (2 * rivals.sum(axis=0) + chosen).argmax()
            (present if chosen[column] else absent).append(self.edges[column])
            rivals = rivals[~rivals[:, column]]
        return present, absent


def choices(result: Result, rate: int | None = None) -> list[Choice] | None:
    """The finest split of a class, or of its members at one rate, into independent choices.

    Every member is the certain edges plus one option of each choice, and every such combination is a member.
    That is checked by counting, since edges can be independent in pairs and yet not as a whole. Returns None
    when the class is not complete.
    """
    if result.status != "complete":
        return None
    members = result.members if rate is None else result.members.take(fits_at(result.members, rate))
    table = Columns.of(members)
    blocks = [_Block.of(table, leaders, len(members)) for leaders in _dependent_groups(table, len(members))]
    if prod(block.size for block in blocks) > len(members):
        blocks = _independent(blocks)

    found = []
    for block in sorted(blocks, key=lambda block: block.leaders.min()):
        inside = np.isin(table.kinds, block.leaders)
        examples = np.empty(block.size, np.intp)
        examples[block.labels[::-1]] = np.arange(len(members))[::-1]
        options = members.has[np.sort(examples)][:, table.columns[inside]]
        found.append(Choice(table.pairs(inside), options))
    return found


def _dependent_groups(table: Columns, total: int) -> list[Integers]:
    """The kinds of edge, joined wherever two are not independent. No choice can part such a group."""
    groups, rest = [], table.leaders
    while len(rest):
        group, rest = [int(rest[0])], rest[1:]
        for edge in group:
            dependent = table.both(edge, rest) * total != table.counts[edge] * table.counts[rest]
            group.extend(rest[dependent].tolist())
            rest = rest[~dependent]
        groups.append(np.array(group))
    return groups


@dataclass(frozen=True, eq=False)
class _Block:
    """Some kinds of edge, the number of patterns that they take, and which one each member has."""

    leaders: Integers
    labels: Integers
    size: int

    @classmethod
    def of(cls, table: Columns, leaders: Integers, total: int) -> "_Block":
        if len(leaders) == len(table.leaders):
            return cls(leaders, np.arange(total), total)
        labels, size = np.zeros(total, np.intp), 1
        for edge in leaders:
            has = np.unpackbits(table.bits[edge].view(np.uint8), count=total, bitorder="little")
            labels, size = 2 * labels + has, 2 * size
            if size > total:
                labels, size = _renumbered(labels)
        return cls(leaders, *_renumbered(labels))

    @classmethod
    def joining(cls, blocks: list["_Block"]) -> "_Block":
        labels, size = blocks[0].labels, blocks[0].size
        for block in blocks[1:]:
            labels, size = labels * block.size + block.labels, size * block.size
            if size > len(labels):
                labels, size = _renumbered(labels)
        return cls(np.concatenate([block.leaders for block in blocks]), *_renumbered(labels))


def _renumbered(labels: Integers) -> tuple[Integers, int]:
    """The same classes numbered from 0 with no gap, and how many there are."""
    if labels.max() > 4 * len(labels):
        distinct, labels = np.unique(labels, return_inverse=True)
        return labels, len(distinct)
    numbers = np.cumsum(np.bincount(labels) > 0)
    return numbers[labels] - 1, int(numbers[-1])


def _independent(blocks: list[_Block]) -> list[_Block]:
    """Take the blocks in turn. Each joins the earlier factors that stop being independent once it is seen.

    A factor is independent of the rest just when their numbers of patterns multiply to that of the whole.
    """
    factors: list[_Block] = []
    for block in blocks:
        seen = [*factors, block]
        whole = _Block.joining(seen).size
        if whole == prod(part.size for part in seen):
            factors = seen
            continue
        tied = [
            factor
            for factor in factors
            if factor.size * _Block.joining([part for part in seen if part is not factor]).size > whole
        ]
        factors = [*(factor for factor in factors if factor not in tied), _Block.joining([*tied, block])]
    return factors
