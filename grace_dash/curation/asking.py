"""The open edges whose answer would cut a class most."""

from dataclasses import dataclass

import numpy as np

from grace_dash.curation.columns import Columns
from grace_dash.graph import Pair
from grace_dash.result import Result


@dataclass(frozen=True)
class Question:
    """Does `source` drive `target`? `yes` and `no` count the listed members that each answer leaves.

    The edges `together` are present just when this one is, and those that it `excludes` never are when it is.
    Both are empty unless the class is complete, since an unlisted member could break either.
    """

    source: str
    target: str
    yes: int
    no: int
    together: list[Pair]
    excludes: list[Pair]


def questions(result: Result, count: int = 10) -> list[Question]:
    """The best questions, by how few members the less helpful answer leaves.

    Of the edges that split the members alike, only the first is asked. For a partial list, the edges
    that are known to be open but on which every listed member agrees come last.
    """
    members, whole = result.members, result.status == "complete"
    table, total = Columns.of(members), len(members)
    balance = np.abs(2 * table.counts[table.leaders] - total)
    asked = []
    for edge in table.leaders[np.argsort(balance, kind="stable")[:count]].tolist():
        yes, together, excludes = int(table.counts[edge]), [], []
        if whole:
            both = table.both(edge)
            together = table.pairs((both == yes) & (table.counts == yes))[1:]
            excludes = table.pairs(both == 0)
        source, target = table.edges[edge]
        asked.append(Question(source, target, yes, total - yes, together, excludes))

    if len(asked) < count and total and result.certain is not None and result.possible is not None:
        unsplit = result.possible.directed & ~result.certain.directed
        unsplit.flat[members.open[table.columns]] = False
        held = members.matrix(0)
        for row, column in np.argwhere(unsplit)[: count - len(asked)].tolist():
            yes = total if held[row, column] else 0
            asked.append(Question(members.nodes[row], members.nodes[column], yes, total - yes, [], []))
    return asked
