"""The compressed view: each node once, with time implicit in the edges."""

import numpy as np
from numpy.typing import NDArray

from grace_dash.figures.curves import with_labels_apart
from grace_dash.figures.drawing import Drawing, Edge, Shape, Styles
from grace_dash.figures.edges import MOST_ARROWS, Walks, arrow, highlighted, steps_of, styled_edges
from grace_dash.figures.labels import lettering
from grace_dash.figures.look import Look
from grace_dash.graph import Graph

Spots = NDArray[np.complex128]
Lengths = NDArray[np.float64]

_CLEARANCE = 24
_DETOURS = np.array([0, -30, 30, -60, 60, -90, 90], float)
_DIRECTIONS = np.exp(2j * np.pi * (np.arange(24) / 24 - 0.25))


def compressed(graph: Graph, look: Look, styles: Styles | None = None, walks: Walks = ()) -> Drawing:
    """Draw a graph, with the `walks` lit up. An edge in `styles` is drawn even if the graph lacks it."""
    edges, note = styled_edges(graph, look, highlighted(styles, steps_of(walks)), MOST_ARROWS)
    names = list(look.colors)
    if not names:
        return Drawing()
    row = {name: number for number, name in enumerate(names)}
    ids = [f"n{graph.index[name]}" for name in names]
    sizes = np.array([lettering(name)[1:] for name in names], float)
    spots = _scaled(np.array([complex(*look.positions[name]) for name in names]), sizes, look.frame)
    causes = {walk[0] for walk in walks}
    shapes = tuple(
        Shape(
            ids[number],
            round(spot.real, 1),
            round(spot.imag, 1),
            *lettering(name)[1:],
            label=lettering(name)[0],
            color=look.colors[name],
            name=name,
            classes=("highlighted",) * (name in causes),
        )
        for number, (name, spot) in enumerate(zip(names, spots.tolist(), strict=True))
    )
    dense = len(edges) > 4.5 * len(names)
    links = [edge for edge in edges if edge.source != edge.target]
    bends = dict(zip(links, _bends(links, row, spots, sizes), strict=True))
    arrows = []
    for edge, style in edges.items():
        source, target = row[edge.source], row[edge.target]
        geometry = _loop(source, spots, sizes) if source == target else {"bend": bends[edge]}
        arrows.append(arrow(ids[source], ids[target], edge, style, dense, **geometry))
    return with_labels_apart(Drawing(shapes, tuple(arrows), note))


def _scaled(spots: Spots, sizes: Lengths, frame: tuple[float, float]) -> Spots:
    """Draw the nodes as close together as their names and arrowheads allow, so that both are large."""
    if len(spots) < 2 or not (spots != spots[0]).any():
        return spots
    sample = np.arange(0, len(spots), 1 + len(spots) // 300)
    apart = spots[sample, None] - spots
    room = (sizes[sample, None] + sizes) / 2 + _CLEARANCE
    closeness = np.hypot(apart.real / room[..., 0], apart.imag / room[..., 1])
    needs = 1 / np.where(closeness > 0, closeness, np.inf).min(axis=1)
    # Two nodes dropped on top of each other must not shrink all the others.
    needed = min(needs.max(), 1.6 * np.median(needs))
    filling = 1 / max(np.ptp(spots.real) / frame[0], np.ptp(spots.imag) / frame[1])
    return spots * max(needed, filling)


def _bends(links: list[Edge], row: dict[str, int], spots: Spots, sizes: Lengths) -> list[float]:
    """Part the edges that share a pair of nodes, and steer each pair around the nodes in its way."""
    if not links:
        return []
    ends = np.array([(row[edge.source], row[edge.target]) for edge in links])
    start, span = spots[ends.min(axis=1)], spots[ends.max(axis=1)] - spots[ends.min(axis=1)]
    length = abs(span) + 1e-9
    heading = span / length
    detour = np.zeros(len(links))
    if len(links) * len(spots) <= 60_000:
        seen = (spots - start[:, None]) * heading.conj()[:, None]
        along = seen.real / length[:, None]
        reach = np.hypot(np.outer(heading.imag, sizes[:, 0]), np.outer(heading.real, sizes[:, 1])) / 2 + 5
        between = (along > 0.05) & (along < 0.95)
        clashes = [
            (between & (abs(seen.imag - 2 * along * (1 - along) * bend) < reach)).sum(axis=1)
            for bend in _DETOURS
        ]
        detour = _DETOURS[np.argmin(clashes, axis=0)]
    outwards = np.where(((start + span / 2 - spots.mean()) * heading.conj()).imag >= 0, 1, -1)
    forwards = np.where(ends[:, 0] < ends[:, 1], 1, -1)
    present, bends = set(links), []
    for (source, target, bidirected), lane, middle, out, sign in zip(
        links,
        np.minimum(12 + length / 22, 26).tolist(),
        detour.tolist(),
        outwards.tolist(),
        forwards.tolist(),
        strict=True,
    ):
        ways = ((source, target, False) in present) + ((target, source, False) in present)
        if bidirected:
            side = np.sign(middle) or out
            bends.append(round(sign * (middle + side * lane * (0, 1.7, 2.6)[ways]), 1))
        else:
            bends.append(round(sign * middle - lane * 0.85 * (ways == 2), 1))
    return [float(bend) for bend in bends]


def _loop(row: int, spots: Spots, sizes: Lengths) -> dict[str, float]:
    """Point a self-loop away from the other nodes, and off the narrow ends of a wide node."""
    width, height = sizes[row]
    apart = spots[row] - spots
    away = (apart / (abs(apart) ** 3 + 1e-9)).sum()
    away = away / abs(away) if abs(away) > 1e-12 else -1j
    score = (_DIRECTIONS * away.conjugate()).real + min(width / height - 1, 2) * abs(_DIRECTIONS.imag)
    best = int(score.argmax())
    border = 0.5 / np.hypot(_DIRECTIONS[best].real / width, _DIRECTIONS[best].imag / height)
    return {"angle": best * 15.0, "bend": round(float(border) + 27, 1)}
