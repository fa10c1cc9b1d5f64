"""Why an edge is measured: the walk, or the hidden common cause, behind it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from grace_dash.graph import Graph, Matrix, Pair


@dataclass(frozen=True)
class Explanation:
    """One walk behind X → Y, or the two walks from the hidden common cause of X ↔ Y.

    Time runs from 0, the earlier sample, to `rate`, the later one. Every walk ends at time `rate`.
    """

    rate: int
    walks: tuple[tuple[str, ...], ...]

    @property
    def start(self) -> int:
        """The time at which the walks begin: 0 for a directed edge, later for a hidden cause."""
        return self.rate + 1 - len(self.walks[0])

    @property
    def steps(self) -> list[tuple[str, str, int]]:
        """Each edge of the unrolled causal graph that is walked: source, target, and the source's time."""
        return [(*pair, time) for walk in self.walks for time, pair in enumerate(pairwise(walk), self.start)]

    @property
    def edges(self) -> set[Pair]:
        """The edges of the compressed causal graph that are walked."""
        return {(source, target) for source, target, _ in self.steps}

    def sentence(self) -> str:
        first, last = self.walks[0], self.walks[-1]
        steps = "1 step" if len(first) == 2 else f"{len(first) - 1} steps"
        routes = " and ".join(" → ".join(walk) for walk in self.walks)
        if len(self.walks) == 1:
            return f"{first[0]} → {first[-1]} is measured because a walk of {steps} joins them: {routes}."
        return (
            f"{first[-1]} ↔ {last[-1]} is measured because {first[0]} drives both, "
            f"unseen, {steps} before the sample: {routes}."
        )


def explain(
    causal: Graph, rate: int, source: str, target: str, bidirected: bool = False
) -> Explanation | None:
    """What makes a causal graph show this edge at a rate, or None when it does not show it.

    Of several hidden causes it gives the most recent, and of several walks the first in the nodes' order.

    >>> causal = Graph.from_edges("ABC", ["AA", "AB", "BC"])
    >>> explain(causal, 2, "A", "C").walks
    (('A', 'B', 'C'),)
    >>> explain(causal, 2, "A", "B", bidirected=True).sentence()
    'A ↔ B is measured because A drives both, unseen, 1 step before the sample: A → A and A → B.'
    """
    (first,), (second,) = causal.locate([(source, target)], "the edge to explain")
    to_second = _ancestors(causal.directed, second, rate)
    if not bidirected:
        return Explanation(rate, (_walk(causal, first, to_second[:-1]),)) if to_second[-1][first] else None
    if first == second:
        return None
    to_first = _ancestors(causal.directed, first, rate)
    for length in range(1, rate):
        if (causes := to_first[length] & to_second[length]).any():
            walks = (_walk(causal, int(causes.argmax()), to[:length]) for to in (to_first, to_second))
            return Explanation(rate, tuple(walks))
    return None


def _ancestors(causal: Matrix, node: int, depth: int) -> list[Matrix]:
    """For each length from 0 to `depth`, the nodes from which a walk of just that length reaches `node`."""
    levels = [np.arange(len(causal)) == node]
    for _ in range(depth):
        levels.append(causal[:, levels[-1]].any(axis=1))
    return levels


def _walk(causal: Graph, start: int, ancestors: list[Matrix]) -> tuple[str, ...]:
    """A walk from `start` through each level of ancestors in turn, the farthest first."""
    rows = [start]
    for level in reversed(ancestors):
        rows.append(int((causal.directed[rows[-1]] & level).argmax()))
    return tuple(causal.nodes[row] for row in rows)
