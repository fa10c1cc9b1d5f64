"""The answers of many subjects side by side: tidy tables, and the group's share of each edge."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from grace_dash import limits
from grace_dash.curation import EdgeShare, consensus
from grace_dash.errors import InputError
from grace_dash.problem import Numbers
from grace_dash.result import Result
from grace_dash.schema import plain

RESULT_SUFFIX = ".result.json"
_ENDINGS = {
    "capped": "cut at the limit",
    "timeout": "out of time",
    "cancelled": "stopped",
    "error": "not solved",
}


class Subject(msgspec.Struct, frozen=True):
    """One subject's answer in brief. `status` is a result's, or `error` or `pending` when there is none.

    `message` is the error, or whatever the reader of the file had to say.
    """

    name: str
    status: str
    message: str = ""
    headline: str = ""
    optimal: bool | None = None
    cost: float | None = None
    rates: tuple[int, ...] = ()
    members: int | None = None
    seconds: float | None = None
    nodes: tuple[str, ...] = ()
    edges: tuple[EdgeShare, ...] = ()

    @classmethod
    def of(cls, name: str, result: Result, message: str = "") -> "Subject":
        return cls(
            name=name,
            status=result.status,
            message=message,
            headline=result.headline(),
            optimal=result.optimal,
            cost=result.cost,
            rates=tuple(result.rates),
            members=len(result.members),
            seconds=round(result.seconds, 3),
            nodes=result.problem.nodes,
            edges=tuple(consensus(result).edges()),
        )

    @property
    def settled(self) -> bool:
        """Whether every member is listed."""
        return self.status == "complete"

    @property
    def ending(self) -> str:
        """The status in plain words."""
        return _ENDINGS.get(self.status, self.status)


@dataclass(frozen=True, eq=False)
class Group:
    """Matrices over every subject's nodes, matched by name. A pair that no subject has is NaN.

    Over the `counts[source, target]` subjects that have both nodes and some member, `share` is the mean share
    of members with the edge, `certain` the part of the subjects in whose whole class it is proven to be, and
    `possible` the part in which some member is known to have it.
    """

    nodes: tuple[str, ...]
    counts: Numbers
    share: Numbers
    certain: Numbers
    possible: Numbers


def group(subjects: Iterable[Subject]) -> Group:
    """
    >>> from grace_dash import parse, solve
    >>> texts = {"one": "A -> B", "two": "B -> A"}
    >>> group(Subject.of(name, solve(parse(text))) for name, text in texts.items()).share.tolist()
    [[0.0, 0.5], [0.5, 0.0]]
    """
    answered = [subject for subject in subjects if subject.members]
    if not answered:
        raise InputError("None of these results has a member, so there is nothing to average.")
    nodes = tuple(dict.fromkeys(node for subject in answered for node in subject.nodes))
    limits.require(len(nodes), limits.NODES, "The number of different nodes in these results")
    index = {node: row for row, node in enumerate(nodes)}
    counts, share, certain, possible = np.zeros((4, len(nodes), len(nodes)))
    for subject in answered:
        rows = [index[node] for node in subject.nodes]
        counts[np.ix_(rows, rows)] += 1
        cells = [index[edge.source] for edge in subject.edges], [index[edge.target] for edge in subject.edges]
        share[cells] += [edge.share for edge in subject.edges]
        certain[cells] += [edge.standing == "certain" for edge in subject.edges]
        possible[cells] += 1
    among = np.where(counts, counts, np.nan)
    return Group(nodes, counts, share / among, certain / among, possible / among)


_ANSWER = ["subject", "status", "optimal", "rate", "rates", "cost", "members"]


def _answer(subject: Subject) -> list[Any]:
    cost = None if subject.cost is None else plain(subject.cost)
    rate, rates = min(subject.rates, default=None), " ".join(map(str, subject.rates))
    return [subject.name, subject.status, subject.optimal, rate, rates, cost, subject.members]


def subject_rows(subjects: Sequence[Subject]) -> Iterator[list[Any]]:
    """A header, then a row for each subject. `rate` is the lowest of its `rates`."""
    yield [*_ANSWER, "seconds", "message"]
    for subject in subjects:
        yield [*_answer(subject), subject.seconds, subject.message]


def edge_rows(subjects: Sequence[Subject]) -> Iterator[list[Any]]:
    """A header, then a row for each subject and each edge that one of its members has.

    A subject without edges still gets a row, so that none goes missing from the table.
    """
    yield [*_ANSWER, "source", "target", "share", "standing"]
    for subject in subjects:
        answer = _answer(subject)
        for edge in subject.edges:
            yield [*answer, edge.source, edge.target, plain(round(edge.share, 8)), edge.standing]
        if not subject.edges:
            yield [*answer, None, None, None, None]
