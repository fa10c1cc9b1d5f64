"""Where nodes go. Every layout is deterministic, centred on the origin, and leaves room for the names."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from grace_dash.figures.labels import lettering
from grace_dash.graph import Graph, Matrix, components

Positions = dict[str, tuple[float, float]]
Points = NDArray[np.float64]

_GAP = 44
_RING_UP_TO = 12
_ASPECT = 1.25


def circle(graph: Graph) -> Positions:
    """One ring, clockwise from the top, with the nodes of a component next to each other."""
    names = [name for component in components(graph) for name in component.nodes]
    return _named(names, ring(_radii(names), least=110))


def force(graph: Graph) -> Positions:
    """Nodes lie about as far apart as the paths between them are long."""
    return _named(graph.nodes, _spread(graph.directed | graph.bidirected, _radii(graph.nodes)))


def by_component(graph: Graph) -> Positions:
    """A cluster for each strongly connected component, with joined components near each other."""
    groups = [[graph.index[name] for name in component.nodes] for component in components(graph)]
    if len(groups) == 1 and len(graph) <= _RING_UP_TO:
        return circle(graph)
    radii, points = _radii(graph.nodes), np.zeros((len(graph), 2))
    owner, reach = np.zeros(len(graph), int), np.zeros(len(groups))
    for number, rows in enumerate(groups):
        inside = graph.directed[np.ix_(rows, rows)]
        as_ring = len(rows) <= _RING_UP_TO or (len(rows) <= 40 and inside.mean() > 0.3)
        points[rows] = ring(radii[rows]) if as_ring else _spread(inside, radii[rows])
        owner[rows], reach[number] = number, (np.hypot(*points[rows].T) + radii[rows]).max()
    joined = np.zeros((len(groups), len(groups)), bool)
    sources, targets = np.nonzero(graph.directed | graph.bidirected)
    joined[owner[sources], owner[targets]] = True
    return _named(graph.nodes, points + _spread(joined, reach * 1.05)[owner])


def automatic(graph: Graph) -> Positions:
    """A ring for a small graph, and clusters for a larger one."""
    return circle(graph) if len(graph) <= 10 else by_component(graph)


LAYOUTS: dict[str, Callable[[Graph], Positions]] = {
    "circle": circle,
    "force": force,
    "components": by_component,
}


def placed(graph: Graph, positions: Mapping[str, Sequence[float]]) -> Positions:
    """A position for every node. Those given stay; each other node takes a free spot near its neighbours."""
    known = np.array([name in positions for name in graph.nodes], bool)
    if not known.any():
        return automatic(graph)
    points = np.array([positions.get(name, (0, 0)) for name in graph.nodes], float)
    joined, radii = graph.directed | graph.directed.T | graph.bidirected, _radii(graph.nodes)
    turns = np.arange(8 * len(graph))
    spiral = radii.max() * np.sqrt(turns) * np.exp(1j * np.pi * (3 - 5**0.5) * turns)
    spots = points[known].mean(axis=0) @ [1, 1j] + spiral
    free = np.ones(len(spots), bool)
    for row in np.argsort(~known, kind="stable") if not known.all() else ():
        if not known[row]:
            near = known & joined[row] if (known & joined[row]).any() else known
            spot = spots[np.where(free, abs(spots - points[near].mean(axis=0) @ [1, 1j]), np.inf).argmin()]
            points[row], known[row] = (round(spot.real), round(spot.imag)), True
        free &= abs(spots - points[row] @ [1, 1j]) >= radii[row] + radii.max()
    return dict(zip(graph.nodes, map(tuple, points.tolist()), strict=True))


def ring(radii: Points, least: float = 0) -> Points:
    """Evenly spaced points on a circle large enough for discs of these radii."""
    if len(radii) < 2:
        return np.zeros((len(radii), 2))
    radius = max(least, (radii + np.roll(radii, 1)).max() / 2 / np.sin(np.pi / len(radii)))
    angles = 2 * np.pi * np.arange(len(radii)) / len(radii) - (np.pi / 2 if len(radii) == 2 else 0)
    return radius * np.column_stack([np.sin(angles), -np.cos(angles)])


def _radii(names: Sequence[str]) -> Points:
    return np.array([(lettering(name)[1] + _GAP) / 2 for name in names])


def _named(names: Sequence[str], points: Points) -> Positions:
    return dict(zip(names, map(tuple, (points.round() + 0.0).tolist()), strict=True))


def _spread(joined: Matrix, radii: Points) -> Points:
    """Place discs so that joined ones are near and none overlap, in a landscape frame."""
    if len(radii) <= 3:
        return ring(radii)
    points = _stress(_hops(joined))
    points = points @ np.linalg.svd(points - points.mean(axis=0), full_matrices=False)[2].T
    # Discs that fill about a third of an ellipse leave room for the edges.
    deviation = np.sqrt((radii**2).sum() / 0.36) / 2
    points *= deviation * np.array([_ASPECT**0.5, _ASPECT**-0.5]) / points.std(axis=0)
    points = _separated(points, radii)
    return points - (points.min(axis=0) + points.max(axis=0)) / 2


def _hops(joined: Matrix) -> NDArray[np.float32]:
    """The length of the shortest path between each pair. Unconnected parts are just out of reach."""
    from scipy.sparse import csgraph, csr_array

    hops = csgraph.shortest_path(csr_array(joined), "D", directed=False, unweighted=True).astype(np.float32)
    return np.minimum(hops, hops[np.isfinite(hops)].max() + 1)


def _stress(hops: NDArray[np.float32]) -> Points:
    """Pivot MDS (Brandes and Pich), then stress majorization for as many rounds as the size affords."""
    size, rng = len(hops), np.random.default_rng(0)
    squares = hops[:, rng.permutation(size)[:50]] ** 2
    squares = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    axes, strengths, _ = np.linalg.svd(squares, full_matrices=False)
    points = axes[:, :2] * np.sqrt(strengths[:2])
    points = (points * hops.mean() / 2 / points.std() + rng.normal(0, 0.1, (size, 2))).astype(np.float32)
    inverse = np.divide(1, hops, out=np.zeros_like(hops), where=hops > 0)
    weights = inverse**2
    total = weights.sum(axis=1, keepdims=True)
    for _ in range(min(150, 30_000_000 // size**2)):
        x, y = points.T
        pull = inverse / np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2 + np.float32(1e-6))
        points = (weights @ points + pull.sum(axis=1, keepdims=True) * points - pull @ points) / total
    return points.astype(float)


def _separated(points: Points, radii: Points) -> Points:
    """Push overlapping discs apart, and let the whole swell while some remain."""
    from scipy.spatial import KDTree

    for _ in range(300):
        first, second = KDTree(points).query_pairs(2 * radii.max(), output_type="ndarray").T
        apart = points[first] - points[second]
        distance = np.hypot(*apart.T) + 1e-9
        overlap = np.maximum(radii[first] + radii[second] - distance, 0)
        if overlap.max(initial=0) < _GAP / 8:
            break
        push = apart * (overlap / distance / 2)[:, None]
        np.add.at(points, first, push)
        np.add.at(points, second, -push)
        points *= 1.003
    return points
