"""Filtering and sorting the listed members."""

from collections.abc import Iterable
from typing import Literal, get_args

import numpy as np

from grace_dash.curation.marks import marked_rows
from grace_dash.errors import InputError, suggestion
from grace_dash.members import Integers
from grace_dash.result import Result

Order = Literal["cost", "rate", "edges"]
Shown = Literal["all", "starred", "unrejected", "rejected"]


def select(
    result: Result,
    *,
    rates: Iterable[int] | None = None,
    max_cost: float | None = None,
    min_edges: int | None = None,
    max_edges: int | None = None,
    show: Shown = "all",
    sort: Order = "cost",
    descending: bool = False,
) -> Integers:
    """The row numbers of the members that pass every filter, sorted. Ties keep the result's order.

    A member passes `rates` when it fits at any of them, and sorts by the lowest rate at which it fits.
    """
    for word, choices in ((show, get_args(Shown)), (sort, get_args(Order))):
        if word not in choices:
            raise InputError(f"{word!r} is not one of {', '.join(choices)}.{suggestion(word, choices)}")
    members = result.members
    passing = np.ones(len(members), bool)
    if rates is not None:
        passing &= members.fits[:, np.isin(members.rates, list(rates))].any(axis=1)
    if max_cost is not None:
        passing &= members.costs <= max_cost
    if min_edges is not None:
        passing &= members.edge_counts >= min_edges
    if max_edges is not None:
        passing &= members.edge_counts <= max_edges
    if show != "all":
        verdict = "starred" if show == "starred" else "rejected"
        marks = marked_rows(members, result.problem.marks)
        judged = np.zeros(len(members), bool)
        judged[[row for row, mark in marks.items() if mark.verdict == verdict]] = True
        passing &= ~judged if show == "unrejected" else judged

    rows = np.flatnonzero(passing)
    if not len(rows):
        return rows
    if sort == "cost":
        keys = members.costs[rows]
    else:
        keys = (members.edge_counts if sort == "edges" else members.fits.argmax(axis=1))[rows].astype(float)
    return rows[np.argsort(-keys if descending else keys, kind="stable")]
