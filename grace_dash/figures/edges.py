"""Which edges a view draws, and with what style."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from grace_dash.figures.drawing import Arrow, Edge, Style, Styles
from grace_dash.figures.look import WHOLE_UP_TO, Look
from grace_dash.graph import Graph

Walks = Sequence[Sequence[str]]

MOST_ARROWS = 4_000
"""More arrows than this are a blot, and slow to draw."""


def styled_edges(graph: Graph, look: Look, styles: Styles | None, most: int) -> tuple[dict[Edge, Style], str]:
    """The graph's edges and the styled ones among the look's nodes, and a note if only some can be drawn."""
    shown = np.array([name in look.colors for name in graph.nodes], bool)
    touched = np.array([name in look.focus or not look.focus for name in graph.nodes], bool)
    wanted = np.outer(shown, shown)
    if len(look.colors) > WHOLE_UP_TO:
        wanted &= touched | touched[:, None]
    index, layers = graph.index, np.stack([graph.directed, np.triu(graph.bidirected)]) & wanted
    special = {}
    for (source, target, bidirected), style in (styles or {}).items():
        if bidirected and index[source] > index[target]:
            source, target = target, source
        if wanted[index[source], index[target]] or (
            "highlighted" in style.classes and shown[index[source]] and shown[index[target]]
        ):
            special[Edge(source, target, bidirected)] = style
            layers[int(bidirected), index[source], index[target]] = False
    total, note = np.count_nonzero(layers) + len(special), ""
    edges = special if len(special) <= most else {}
    if total <= most:
        names, plain = graph.nodes, Style()
        found = np.argwhere(layers).tolist()
        edges = {Edge(names[row], names[column], bool(kind)): plain for kind, row, column in found} | edges
    else:
        drawn = "only the marked ones are drawn" if edges else "none is drawn"
        note = f"{total:,} edges are too many to read, so {drawn}."
    lit = any("highlighted" in style.classes for style in edges.values())
    for edge, style in edges.items() if lit or look.focus else ():
        if "highlighted" not in style.classes and (lit or look.focus.isdisjoint(edge[:2])):
            edges[edge] = Style(f"{style.classes} faded", "", style.width)
    return edges, note


def highlighted(styles: Styles | None, edges: Iterable[Edge]) -> dict[Edge, Style]:
    """The styles with some edges lit up. A view then fades all its other edges."""
    lit = dict(styles or {})
    for edge in edges:
        style = lit.get(edge, Style())
        lit[edge] = Style(f"{style.classes} highlighted", style.label)
    return lit


def steps_of(walks: Walks) -> list[Edge]:
    """The causal edges that some walks take."""
    return list(dict.fromkeys(Edge(*step) for walk in walks for step in pairwise(walk)))


def arrow(source: str, target: str, edge: Edge, style: Style, dense: bool, **geometry: float) -> Arrow:
    """The arrow for an edge between two shapes."""
    kind = "bidirected" if edge.bidirected else "directed"
    classes = (kind, *["dense"] * dense, *style.classes.split())
    name = f"{kind[0]}-{source}-{target}"
    return Arrow(name, source, target, label=style.label, width=style.width, classes=classes, **geometry)
