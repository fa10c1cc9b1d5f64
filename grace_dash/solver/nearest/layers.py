"""A causal graph and its undersampling in compiled code, kept up to date as edges flip.

With Pˡ the l-th power of G, the bidirected edges are Gᵀ(P¹ ∪ Gᵀ(P² ∪ …)). So at rate u the measurement is
a stack of layers of bit sets, each row a union over a node's neighbours in the layers before it:

    layers 1 … u        the powers of G; row i unites the layer before over the children of i
    layers u+1 … 2u−1   the brackets, innermost first; row i unites two layers over the parents of i

A flip changes few rows, and only those are visited, so a step takes about as long at any number of nodes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grace_dash.graph.matrices import Words
from grace_dash.solver.bits import ONE, ZERO, helper, integer, lowest_bit
from grace_dash.solver.prices import BIDIRECTED, DIRECTED

CHILDREN, PARENTS = 0, 1
MOST_FLIPS = 24


class Layers(NamedTuple):
    rows: Words  # layer, node, word
    neighbours: NDArray[np.uint16]  # CHILDREN or PARENTS, node, position
    degrees: NDArray[np.uint16]  # CHILDREN or PARENTS, node
    flips: NDArray[np.uint32]  # the move under trial: the source and target of each edge that it flips
    changed: NDArray[np.uint32]  # layer, position: the rows that the move changed
    counts: NDArray[np.uint32]  # how many those are in each layer
    before: Words  # layer, position, word: what they held
    queue: NDArray[np.uint32]
    queued: NDArray[np.uint8]
    rate: int


def empty_layers(size: int, rate: int) -> Layers:
    """The layers of the graph with no edges."""
    depth, words = 2 * rate, -(-size // 64)
    return Layers(
        rows=np.zeros((depth, size, words), np.uint64),
        neighbours=np.zeros((2, size, size), np.uint16),
        degrees=np.zeros((2, size), np.uint16),
        flips=np.zeros((MOST_FLIPS + 1, 2), np.uint32),
        changed=np.zeros((depth, size + MOST_FLIPS), np.uint32),
        counts=np.zeros(depth, np.uint32),
        before=np.zeros((depth, size + 1, words), np.uint64),
        queue=np.zeros(size + 1, np.uint32),
        queued=np.zeros(size, np.uint8),
        rate=rate,
    )


@helper
def layer_of(layers: Layers, kind: int) -> int:
    return layers.rate if kind == DIRECTED else 2 * layers.rate - 1 if kind == BIDIRECTED else 1


@helper
def has(layers: Layers, layer: int, source: int, target: int) -> bool:
    return layers.rows[layer, source, target >> 6] >> np.uint64(target & 63) & ONE != ZERO


@helper
def flip(layers: Layers, at: int) -> bool:
    """Flip one edge of the move in the causal graph alone, and say whether it is now present."""
    source, target = layers.flips[at, 0], layers.flips[at, 1]
    bit = ONE << np.uint64(target & 63)
    layers.rows[1, source, target >> 6] ^= bit
    present = layers.rows[1, source, target >> 6] & bit != ZERO
    for side in range(2):
        degree = layers.degrees[side, source]
        if present:
            layers.neighbours[side, source, degree] = target
            layers.degrees[side, source] = degree + 1
        else:
            position = 0
            while layers.neighbours[side, source, position] != target:
                position += 1
            layers.neighbours[side, source, position] = layers.neighbours[side, source, degree - 1]
            layers.degrees[side, source] = degree - 1
        source, target = target, source
    layers.changed[1, at], layers.counts[1] = source, at + 1
    return present


@helper
def update(layers: Layers, layer: int) -> int:
    """Bring one layer up to date with the flips, keeping its old rows. Returns the work done."""
    rows, neighbours, degrees = layers.rows, layers.neighbours, layers.degrees
    queue, queued, rate = layers.queue, layers.queued, layers.rate
    side = CHILDREN if layer <= rate else PARENTS
    first = layer - 1 if layer <= rate else 2 * rate - layer
    second = first if layer == rate + 1 else layer - 1
    size = 0
    for at in range(layers.counts[1]):
        node = queue[size] = layers.flips[at, side]
        size += 1 - queued[node]
        queued[node] = 1
    for turn in range(1 if first == second else 2):
        source = second if turn else first
        for at in range(layers.counts[source]):
            row = layers.changed[source, at]
            for position in range(degrees[1 - side, row]):
                node = queue[size] = neighbours[1 - side, row, position]
                size += 1 - queued[node]
                queued[node] = 1
    count = work = 0
    for at in range(size):
        node, difference = queue[at], ZERO
        queued[node] = 0
        for word in range(rows.shape[2]):
            united = ZERO
            for position in range(degrees[side, node]):
                other = neighbours[side, node, position]
                united |= rows[first, other, word] | rows[second, other, word]
            layers.before[layer, count, word] = rows[layer, node, word]
            difference |= united ^ rows[layer, node, word]
            rows[layer, node, word] = united
        layers.changed[layer, count] = node
        count += difference != ZERO
        work += 1 + degrees[side, node]
    layers.counts[layer] = count
    return work * (rows.shape[2] + 3) // 4


@helper
def change(layers: Layers, prices: NDArray[np.floating], kind: int) -> float:
    """What the move's changes to the directed or the bidirected edges come to, at these prices."""
    layer, total = layer_of(layers, kind), 0.0
    for at in range(layers.counts[layer]):
        row = layers.changed[layer, at]
        for word in range(layers.rows.shape[2]):
            now = layers.rows[layer, row, word]
            difference = now ^ layers.before[layer, at, word]
            while difference:
                bit = lowest_bit(difference)
                sign = 2 * integer(now >> np.uint64(bit) & ONE) - 1
                total += sign * prices[kind, row, np.uint64(word * 64 + bit)]
                difference &= difference - ONE
    return total


@helper
def undo(layers: Layers, last: int) -> None:
    """Take back the move, whose changes have reached as far as this layer."""
    for at in range(integer(layers.counts[1])):
        flip(layers, at)
    for layer in range(2, last + 1):
        for at in range(layers.counts[layer]):
            for word in range(layers.rows.shape[2]):
                layers.rows[layer, layers.changed[layer, at], word] = layers.before[layer, at, word]
