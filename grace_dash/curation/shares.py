"""What the members of a class agree on."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from grace_dash.graph import Graph, Matrix
from grace_dash.members import Integers, Members
from grace_dash.problem import Numbers
from grace_dash.result import Result

Standing = Literal["certain", "open", "unproven"]


@dataclass(frozen=True)
class EdgeShare:
    """How many listed members have an edge, and what holds of it over the whole class.

    It is `certain` when every member has it, `open` when some do and some do not, and `unproven` when every
    listed member has it but nothing is established of the rest. An open edge has a share of 0 or 1 when only
    unlisted members differ.
    """

    source: str
    target: str
    count: int
    share: float
    standing: Standing


@dataclass(frozen=True, eq=False)
class Consensus:
    """The edges of `count` listed members: of all of them, or of those that fit at `rate`.

    `counts[source, target]` of them have that edge. `whole` says that no member is unlisted. `certain` and
    `possible` hold over the whole class, listed or not, and are None when that was not established.
    """

    nodes: tuple[str, ...]
    rate: int | None
    count: int
    whole: bool
    counts: Integers
    certain: Graph | None
    possible: Graph | None

    @property
    def shares(self) -> Numbers:
        """The share of the counted members that has each edge. It is not a probability."""
        return self.counts / max(self.count, 1)

    @property
    def held(self) -> Matrix:
        """The edges that some member, listed or not, is known to have."""
        return self.counts > 0 if self.possible is None else self.possible.directed

    def edges(self) -> list[EdgeShare]:
        """Every edge that is held, most shared first."""
        held = self.held
        cells = np.argwhere(held)[np.argsort(-self.counts[held], kind="stable")]
        return [self._edge(row, column) for row, column in cells.tolist()]

    def _edge(self, row: int, column: int) -> EdgeShare:
        count = int(self.counts[row, column])
        standing: Standing = "open"
        if self.certain is None:
            standing = "unproven" if count == self.count else "open"
        elif self.certain.directed[row, column]:
            standing = "certain"
        return EdgeShare(self.nodes[row], self.nodes[column], count, count / max(self.count, 1), standing)

    def scope(self) -> str:
        """A sentence on what the shares are shares of."""
        at = "" if self.rate is None else f" at rate {self.rate}"
        graphs = f"{self.count:,} {'graph' if self.count == 1 else 'graphs'}"
        if self.whole:
            return f"Shares are shares of the whole class{at} ({graphs}), not probabilities."
        rest = (
            "Certain and possible edges hold for the whole class."
            if self.certain is not None and self.possible is not None
            else "Unlisted members may differ at any edge."
        )
        return f"Shares cover only the {graphs} listed{at}, and are not probabilities. {rest}"


def consensus(result: Result, rate: int | None = None) -> Consensus:
    """The share of the members that has each edge, overall or among those that reach their cost at a rate."""
    members = result.members if rate is None else result.members.take(fits_at(result.members, rate))
    counts, whole = edge_counts(members), result.status == "complete"
    certain, possible = (result.certain, result.possible) if rate is None else (None, None)
    if whole:
        certain, possible = bounds(members.nodes, counts, len(members))
    return Consensus(members.nodes, rate, len(members), whole, counts, certain, possible)


def fits_at(members: Members, rate: int) -> Matrix:
    """Which members reach their cost at a rate."""
    return np.asarray(members.fits[:, members.rates == rate].any(axis=1))


def column_counts(table: Matrix) -> Integers:
    """How many rows of a table are true in each column."""
    return table.view(np.uint8).sum(axis=0, dtype=np.uint32).astype(np.intp)


def edge_counts(members: Members) -> Integers:
    """For each pair of nodes, how many members have that edge."""
    counts = np.zeros((len(members.nodes),) * 2, np.intp)
    counts.flat[members.fixed] = len(members)
    counts.flat[members.open] = column_counts(members.has)
    return counts


def bounds(nodes: tuple[str, ...], counts: Integers, total: int) -> tuple[Graph, Graph]:
    """The edges in all of `total` members, and those in at least one. With no member, neither has any."""
    return Graph(nodes, counts == max(total, 1)), Graph(nodes, counts > 0)
