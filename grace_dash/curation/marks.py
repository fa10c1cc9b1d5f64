"""Stars, rejections and notes. A mark names its graph by the edges, so it outlasts a new solve."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import numpy as np

from grace_dash.graph import Pair
from grace_dash.members import Members
from grace_dash.problem import Mark, Problem


def mark_of(problem: Problem, edges: Iterable[Pair]) -> Mark:
    """The mark on the causal graph with just these edges. It is blank when there is none."""
    blank = Mark(frozenset(edges))
    return next((mark for mark in problem.marks if mark.edges == blank.edges), blank)


def with_mark(
    problem: Problem,
    edges: Iterable[Pair],
    verdict: Literal["starred", "rejected"] | None = None,
    note: str = "",
) -> Problem:
    """The problem with this verdict and note on a causal graph. With neither, its mark is removed."""
    new = Mark(frozenset(edges), verdict, note)
    others = tuple(mark for mark in problem.marks if mark.edges != new.edges)
    return replace(problem, marks=(*others, new) if verdict or note else others)


def marked_rows(members: Members, marks: Iterable[Mark]) -> dict[int, Mark]:
    """The marks whose graphs are listed, by row number."""
    marks = list(marks)
    rows = _rows(members, [mark.edges for mark in marks])
    return {row: mark for row, mark in zip(rows, marks, strict=True) if row is not None}


def row_of(members: Members, edges: Iterable[Pair]) -> int | None:
    """The row number of the member with just these edges, or None when it is not listed."""
    return _rows(members, [frozenset(edges)])[0]


def _rows(members: Members, graphs: list[frozenset[Pair]]) -> list[int | None]:
    if not graphs:
        return []
    index = {name: row for row, name in enumerate(members.nodes)}
    packed = np.packbits(members.has, axis=1)

    def find(edges: frozenset[Pair]) -> int | None:
        if not all(source in index and target in index for source, target in edges):
            return None
        codes = [index[source] * len(index) + index[target] for source, target in edges]
        wanted = np.isin(members.open, codes)
        if len(codes) != len(members.fixed) + wanted.sum() or not np.isin(members.fixed, codes).all():
            return None
        rows = np.arange(len(members))
        for column, byte in enumerate(np.packbits(wanted)):
            rows = rows[packed[rows, column] == byte]
        return int(rows[0]) if len(rows) else None

    return [find(edges) for edges in graphs]
