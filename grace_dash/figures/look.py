"""What stays the same in every view of a problem: each node's colour, position and name."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import cycle

import numpy as np

from grace_dash.figures import layouts
from grace_dash.figures.labels import lettering
from grace_dash.figures.layouts import Positions
from grace_dash.figures.theme import ACYCLIC_COLOR, COMPONENT_COLORS
from grace_dash.graph import Component, Graph, components

WHOLE_UP_TO = 16
"""Up to this many nodes, a focus fades the rest of the graph. Past it, the rest is left out."""
_LANDSCAPE = 1.6


def component_colors(graph: Graph) -> list[tuple[Component, str]]:
    """Each strongly connected component with its colour. A node on no cycle is grey."""
    palette = cycle(COMPONENT_COLORS)
    return [(part, next(palette) if part.period else ACYCLIC_COLOR) for part in components(graph)]


def node_colors(graph: Graph) -> dict[str, str]:
    """The colour of each node, component by component."""
    return {name: color for part, color in component_colors(graph) for name in part.nodes}


@dataclass(frozen=True)
class Look:
    """The nodes to draw, in the order of an unrolled view's rows, with their colours and positions.

    With a `focus`, the edges that touch none of its nodes are faded or left out. The nodes of a compressed
    view spread to fill `frame` at least, so a smaller frame makes them, and the arrowheads, look larger.
    """

    colors: Mapping[str, str]
    positions: Mapping[str, tuple[float, float]]
    focus: frozenset[str] = frozenset()
    frame: tuple[float, float] = (250, 190)

    @classmethod
    def of(cls, graph: Graph, positions: Mapping[str, Sequence[float]] | None = None) -> "Look":
        """Colours by the components of `graph`, and the positions given, with any others filled in."""
        return _look(graph, tuple((name, tuple(point)) for name, point in (positions or {}).items()))

    def around(self, focus: Collection[str], *graphs: Graph, also: Collection[str] = ()) -> "Look":
        """The look of some nodes and of their neighbours in any of the graphs, and of the nodes in `also`.

        In a large graph the neighbours are drawn in to a ring around the focus, in the order in which they
        lie around it, and all other nodes are left out.
        """
        inside = [name for name in self.colors if name in focus]
        if not inside or len(inside) == len(self.colors):
            return self
        if len(self.colors) <= WHOLE_UP_TO:
            return replace(self, focus=frozenset(inside))
        near = set(also)
        for graph in graphs:
            rows = [graph.index[name] for name in inside]
            joined = (graph.directed[rows] | graph.directed.T[rows] | graph.bidirected[rows]).any(axis=0)
            near.update(graph.nodes[row] for row in np.flatnonzero(joined))
        outside = [name for name in self.colors if name in near and name not in focus]
        positions = {name: self.positions[name] for name in inside} | self.ring(inside, outside)
        colors = {name: self.colors[name] for name in inside + outside}
        return Look(colors, positions, frozenset(inside))

    def flanked(self) -> "Look":
        """With the neighbours of a focus of several nodes in a column on either side of it, if they fit."""
        outside = sorted(self.colors.keys() - self.focus, key=lambda name: (self.positions[name], name))
        if len(self.focus) < 4 or not 0 < len(outside) <= len(self.focus) + 1:
            return self
        core = np.array([self.positions[name] for name in self.focus])
        (left, top), (right, bottom) = core.min(axis=0).tolist(), core.max(axis=0).tolist()
        room, half = max(lettering(name)[1] for name in self.colors) + 30, len(outside) // 2
        positions = dict(self.positions)
        for x, names in ((left - room, outside[:half]), (right + room, outside[half:])):
            pitch = max((bottom - top) / max(len(names), 1), 56)
            for row, name in enumerate(sorted(names, key=lambda name: self.positions[name][1])):
                positions[name] = (x, (top + bottom + pitch * (2 * row + 1 - len(names))) / 2)
        return replace(self, positions=positions)

    def widened(self) -> "Look":
        """Stretched sideways for a landscape box, where the height would otherwise keep the names small."""
        points = np.array([self.positions[name] for name in self.colors], float).reshape(-1, 2)
        width, height = np.ptp(points, axis=0) if len(points) else (0, 0)
        room = _LANDSCAPE * (height + 60) - max((lettering(name)[1] for name in self.colors), default=0)
        stretch = min(max(room / width, 1), _LANDSCAPE) if width else 1
        positions = dict(zip(self.colors, map(tuple, (points * (stretch, 1)).tolist()), strict=True))
        return replace(self, positions=positions, frame=(self.frame[0] * 1.15, self.frame[1] * 0.85))

    def ring(self, inside: list[str], outside: list[str]) -> Positions:
        """Positions for the `outside` nodes on a circle around the `inside` ones."""
        if not outside:
            return {}
        core, rest = (
            np.array([complex(*self.positions[name]) for name in part]) for part in (inside, outside)
        )
        centre, room = core.mean(), max(lettering(name)[1] for name in inside + outside) + 30
        radius = max(abs(core - centre).max() + 1.3 * room, len(outside) * room / 2 / np.pi)
        slots = max(len(outside), int(2 * np.pi * radius / room))
        order = np.argsort(np.angle(rest - centre), kind="stable")
        # Each takes the slot in its own direction, or the next that is free.
        wanted = np.angle(rest - centre)[order] * slots / 2 / np.pi - np.arange(len(order))
        taken = np.minimum(np.maximum.accumulate(wanted), wanted[0] + slots - len(order))
        spots = centre + radius * np.exp(2j * np.pi * (taken + np.arange(len(order))) / slots)
        return {outside[row]: (spot.real, spot.imag) for row, spot in zip(order, spots.tolist(), strict=True)}


@lru_cache(maxsize=32)
def _look(graph: Graph, positions: tuple[tuple[str, tuple[float, ...]], ...]) -> Look:
    return Look(node_colors(graph), layouts.placed(graph, dict(positions)))
