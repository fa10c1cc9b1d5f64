"""The moves of annealing, in compiled code. Most aim at an edge that the measured graph hints at."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grace_dash.graph import Matrix
from grace_dash.graph.matrices import Words
from grace_dash.solver.bits import below, helper, integer
from grace_dash.solver.nearest.layers import CHILDREN, MOST_FLIPS, PARENTS, Layers, has, layer_of
from grace_dash.solver.prices import BIDIRECTED, DIRECTED, Prices

_CHILDREN, _PARENTS, _NONE, _ONE, _HUNDRED = map(integer, (CHILDREN, PARENTS, 0, 1, 100))

# Cumulative percentages. Which edge: one to drop, any, a shifted one, or else one that completes a walk.
_DROP, _ANY, _SHIFT = 15, 19, 38
# How it comes in: alone, in place of an edge from its source, into its target, or both, crossed with both,
# or else by two nodes trading all their children or parents.
_ALONE, _NEW_HEAD, _NEW_TAIL, _BOTH, _CROSSED = 23, 42, 81, 87, 95

_SIGNALS, _SPREADS, _NEARBY, _NEAREST = 192, 12, 30, 24


class Hints(NamedTuple):
    wanted: NDArray[np.int32]  # kind, source and target of every edge with a negative price
    starts: NDArray[np.int64]  # CHILDREN or PARENTS, node: where its measured neighbours begin
    measured: NDArray[np.int64]  # CHILDREN or PARENTS, position: those neighbours
    remoteness: NDArray[np.uint8]
    nearest: NDArray[np.int64]  # node, position: the nodes that are least remote from it


def hints(prices: Prices) -> Hints:
    directed = prices.table[DIRECTED] < 0
    sides = directed, directed.T
    remoteness = _remoteness(directed | (prices.table[BIDIRECTED] < 0))
    return Hints(
        np.ascontiguousarray(np.argwhere(prices.table < 0), np.int32),
        np.array([np.append(0, side.sum(axis=1).cumsum()) for side in sides], np.int64),
        np.array([side.nonzero()[1] for side in sides], np.int64),
        remoteness,
        np.ascontiguousarray(np.argsort(remoteness, kind="stable")[:, :_NEAREST], np.int64),
    )


def _remoteness(edges: Matrix) -> NDArray[np.uint8]:
    """From 0 for two nodes in one module of the measured graph, to 100 for two that have nothing in common.

    Random signals spread along the edges for a while, and the nodes of a module end up holding the same.
    """
    size = len(edges)
    links = (edges | edges.T).astype(np.float32) + np.float32(0.2 / size)
    roots = np.sqrt(links.sum(axis=1, keepdims=True))
    links /= roots * roots.T
    signals = np.random.default_rng(0).standard_normal((size, _SIGNALS), np.float32)
    signals -= roots * (roots.T @ signals) / (roots.T @ roots)  # the part that would spread evenly
    for _ in range(_SPREADS):
        signals += links @ signals
    signals /= np.linalg.norm(signals, axis=1, keepdims=True) + 1e-9
    return (100 - 100 * (signals @ signals.T).clip(0, 1)).astype(np.uint8)


@helper
def _walk(layers: Layers, seed: Words, side: int, node: int, steps: int) -> int:
    """The end of a random walk in the causal graph, or -1 at a dead end."""
    for _ in range(steps):
        if node < 0 or layers.degrees[side, node] == 0:
            return -1
        node = integer(layers.neighbours[side, node, below(seed, integer(layers.degrees[side, node]))])
    return node


@helper
def _leap(hints: Hints, seed: Words, side: int, node: int) -> int:
    """A random neighbour in the measured graph, or -1."""
    if node < 0 or hints.starts[side, node] == hints.starts[side, node + 1]:
        return -1
    start = hints.starts[side, node]
    return hints.measured[side, start + below(seed, hints.starts[side, node + 1] - start)]


@helper
def _completion(layers: Layers, hints: Hints, seed: Words) -> tuple[int, int]:
    """The one edge that a walk behind a wanted edge lacks. An end that cannot be told is -1."""
    kind = source = target = _NONE
    for _ in range(2):
        at = below(seed, len(hints.wanted))
        kind, source, target = integer(hints.wanted[at, 0]), hints.wanted[at, 1], hints.wanted[at, 2]
        if not has(layers, layer_of(layers, kind), source, target):
            break
    length = layers.rate if kind == DIRECTED else _ONE
    if kind == BIDIRECTED:
        length += below(seed, layers.rate - 1)
        if below(seed, _HUNDRED) & 1:
            source, target = target, source
        source = _walk(layers, seed, _PARENTS, source, length)
    ahead = below(seed, length)
    return _walk(layers, seed, _CHILDREN, source, ahead), _walk(
        layers, seed, _PARENTS, target, length - 1 - ahead
    )


@helper
def plan(layers: Layers, flips: int, source: int, target: int) -> int:
    """Add an edge to the move, if it has both ends, and return the move's new length."""
    layers.flips[flips, 0], layers.flips[flips, 1] = source, target
    return flips + (source >= 0 and target >= 0 and flips < MOST_FLIPS)


@helper
def _trade(layers: Layers, side: int, first: int, second: int) -> int:
    """Plan for two nodes to trade their children, or their parents."""
    flips = _NONE
    for _ in range(2):
        for position in range(layers.degrees[side, first]):
            other = integer(layers.neighbours[side, first, position])
            old, new = (
                ((first, other), (second, other)) if side == CHILDREN else ((other, first), (other, second))
            )
            if not has(layers, _ONE, new[0], new[1]):
                flips = plan(layers, plan(layers, flips, old[0], old[1]), new[0], new[1])
        first, second = second, first
    return flips


@helper
def propose(layers: Layers, hints: Hints, seed: Words, locality: float) -> int:
    """Write a move into `layers.flips`, and return its length. `locality` shuns edges between modules."""
    size, which = layers.rows.shape[1], below(seed, _HUNDRED)
    source = target = -_ONE
    if which < _DROP or _ANY <= which < _SHIFT:
        source = below(seed, size)
        target = _walk(layers, seed, _CHILDREN, source, _ONE)
        if which < _DROP:
            return plan(layers, _NONE, source, target)
        # G commutes with the measured edges, so these carry one causal edge to another.
        source, target = _leap(hints, seed, which & 1, source), _leap(hints, seed, which & 1, target)
        if source < 0 or target < 0:
            return 0
    elif which >= _SHIFT and len(hints.wanted):
        source, target = _completion(layers, hints, seed)
    if source < 0 and target < 0:
        source = below(seed, size)
    if source < 0 or target < 0:
        other = below(seed, size)
        if locality and which & 2:
            other = hints.nearest[max(source, target), other % hints.nearest.shape[1]]
        source, target = (other, target) if source < 0 else (source, other)
    shunned = below(seed, _HUNDRED) < locality * (hints.remoteness[source, target] - _NEARBY)
    if shunned or has(layers, _ONE, source, target):
        return 0
    how = below(seed, _HUNDRED)
    child, parent = _walk(layers, seed, _CHILDREN, source, _ONE), _walk(layers, seed, _PARENTS, target, _ONE)
    if how >= _CROSSED:
        first, second = (source, parent) if how & 1 == CHILDREN else (target, child)
        return _trade(layers, how & 1, first, second) if second >= 0 else 0
    flips = plan(layers, _NONE, source, target)
    if _ALONE <= how < _NEW_HEAD or how >= _NEW_TAIL:
        flips = plan(layers, flips, source, child)
    if how >= _NEW_HEAD:
        flips = plan(layers, flips, parent, target)
    if how >= _BOTH and flips == 3 and not has(layers, _ONE, parent, child):
        flips = plan(layers, flips, parent, child)
    return flips
