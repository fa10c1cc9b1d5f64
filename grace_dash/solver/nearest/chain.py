"""The compiled annealing step: rewire a causal graph, and update only the rows of its powers that change.

With Pˡ the l-th power of G, the bidirected edges are Gᵀ(P¹ ∪ Gᵀ(P² ∪ …)). So at rate u the measurement is
a stack of layers of bit sets, each row a union over a node's neighbours in layers before it:

    layer 0             empty
    layers 1 … u        the powers of G; row i unites the layer before over the children of i
    layers u+1 … 2u−1   the brackets, innermost first; row i unites two layers over the parents of i
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grace_dash.problem import Numbers
from grace_dash.solver.nearest.bits import ONE, ZERO, Words, below, helper, kernel, lowest_bit
from grace_dash.solver.prices import BIDIRECTED, CAUSAL, DIRECTED

CHILDREN, PARENTS = 0, 1
MOST_FLIPS = 24


class State(NamedTuple):
    layers: Words  # layer, node, word
    neighbours: NDArray[np.uint16]  # CHILDREN or PARENTS, node, position
    degrees: NDArray[np.uint16]  # CHILDREN or PARENTS, node
    flips: NDArray[np.uint32]  # the move under trial: source and target of each edge that it flips
    changed: NDArray[np.uint32]  # layer, position: the rows that the move changed
    counts: NDArray[np.uint32]  # how many there are in each layer
    before: Words  # layer, position, word: what those rows held
    queue: NDArray[np.uint32]
    queued: NDArray[np.uint8]
    seed: Words


@helper
def _has(layers: Words, layer: int, row: int, column: int) -> bool:
    return layers[layer, row, column >> 6] >> np.uint64(column & 63) & ONE != ZERO


@helper
def _flip(state: State, source: int, target: int) -> None:
    present = _has(state.layers, np.int64(1), source, target)
    state.layers[1, source, target >> 6] ^= ONE << np.uint64(target & 63)
    for side in range(2):
        degree = state.degrees[side, source]
        if present:
            at = 0
            while state.neighbours[side, source, at] != target:
                at += 1
            state.neighbours[side, source, at] = state.neighbours[side, source, degree - 1]
            state.degrees[side, source] = degree - 1
        else:
            state.neighbours[side, source, degree] = target
            state.degrees[side, source] = degree + 1
        source, target = target, source


@helper
def _update(state: State, layer: int, rate: int, flips: int) -> int:
    """Bring one layer up to date, keeping the old rows. Returns the work done."""
    layers, neighbours, degrees = state.layers, state.neighbours, state.degrees
    queue, queued = state.queue, state.queued
    side = CHILDREN if layer <= rate else PARENTS
    first = layer - 1 if layer <= rate else 2 * rate - layer
    second = layer - 1 if layer != rate + 1 else first
    size = 0
    for at in range(flips):
        node = state.flips[at, side]
        queue[size] = node
        size += 1 - queued[node]
        queued[node] = 1
    source = first
    while True:
        for at in range(state.counts[source]):
            row = state.changed[source, at]
            for position in range(degrees[1 - side, row]):
                other = neighbours[1 - side, row, position]
                queue[size] = other
                size += 1 - queued[other]
                queued[other] = 1
        if source == second:
            break
        source = second
    count = work = 0
    for at in range(size):
        node = queue[at]
        queued[node] = 0
        difference = ZERO
        work += 1 + degrees[side, node]
        for word in range(layers.shape[2]):
            united = ZERO
            for position in range(degrees[side, node]):
                other = neighbours[side, node, position]
                united |= layers[first, other, word] | layers[second, other, word]
            state.before[layer, count, word] = layers[layer, node, word]
            difference |= united ^ layers[layer, node, word]
            layers[layer, node, word] = united
        state.changed[layer, count] = node
        count += difference != ZERO
    state.counts[layer] = count
    return work * layers.shape[2]


@helper
def _change(state: State, prices: Numbers, layer: int) -> tuple[float, float]:
    """What the changed rows of a layer add to the cost, and how much of that is for wanted edges."""
    total = wanted = 0.0
    for at in range(state.counts[layer]):
        row = state.changed[layer, at]
        for word in range(state.layers.shape[2]):
            now = state.layers[layer, row, word]
            difference = now ^ state.before[layer, at, word]
            while difference:
                bit = lowest_bit(difference)
                sign = 2 * np.int64(now >> np.uint64(bit) & ONE) - 1
                price = prices[row, np.uint64(word * 64 + bit)]
                total += sign * price
                wanted += sign * min(price, 0.0)
                difference &= difference - ONE
    return total, wanted


@helper
def _walk(state: State, side: int, node: int, steps: int) -> int:
    """The end of a random walk, or -1 at a dead end."""
    for _ in range(steps):
        if node < 0 or state.degrees[side, node] == 0:
            return -1
        node = np.int64(state.neighbours[side, node, below(state.seed, np.int64(state.degrees[side, node]))])
    return node


@helper
def _plan(state: State, flips: int, source: int, target: int) -> int:
    state.flips[flips, 0], state.flips[flips, 1] = source, target
    return flips + (source >= 0 and target >= 0 and flips < MOST_FLIPS)


@helper
def _propose(state: State, wanted: NDArray[np.int32], rate: int, mix) -> int:
    """Write a move into `state.flips`, and return its length."""
    seed, size = state.seed, state.layers.shape[1]
    children, parents, one, flips = np.int64(CHILDREN), np.int64(PARENTS), np.int64(1), np.int64(0)
    hundred = np.int64(100)
    choice = below(seed, hundred)
    source, target = below(seed, size), below(seed, size)
    if choice < mix[0]:
        return _plan(state, flips, source, _walk(state, children, source, one))
    if choice >= mix[1] and len(wanted):
        # The one edge that would complete a walk behind a measured edge that is not yet explained.
        for _ in range(mix[7]):
            at = below(seed, len(wanted))
            kind, source, target = wanted[at, 0], np.int64(wanted[at, 1]), np.int64(wanted[at, 2])
            if not _has(
                state.layers,
                rate if kind == DIRECTED else 2 * rate - 1 if kind == BIDIRECTED else one,
                source,
                target,
            ):
                break
        length = rate if kind == DIRECTED else one
        if kind == BIDIRECTED:
            length = 1 + below(seed, rate - 1)
            source = _walk(state, parents, source, length)
        ahead = below(seed, length)
        source = _walk(state, children, source, ahead)
        target = _walk(state, parents, target, length - 1 - ahead)
        if source < 0 and target < 0:
            return 0
        if source < 0:
            source = below(seed, size)
        if target < 0:
            target = below(seed, size)
    if _has(state.layers, one, source, target):
        return 0
    choice = below(seed, hundred)
    child, parent = _walk(state, children, source, one), _walk(state, parents, target, one)
    if choice < mix[6]:
        flips = _plan(state, flips, source, target)
        if mix[2] <= choice < mix[3] or choice >= mix[4]:
            flips = _plan(state, flips, source, child)
        if choice >= mix[3]:
            flips = _plan(state, flips, parent, target)
        if choice >= mix[5] and child >= 0 and parent >= 0 and not _has(state.layers, one, parent, child):
            flips = _plan(state, flips, parent, child)
        return flips
    # Two nodes trade their children, or their parents.
    side = choice & 1
    first, second = (source, parent) if side == CHILDREN else (target, child)
    if second < 0:
        return 0
    for _ in range(2):
        for position in range(state.degrees[side, first]):
            other = np.int64(state.neighbours[side, first, position])
            if side == CHILDREN and not _has(state.layers, one, second, other):
                flips = _plan(state, _plan(state, flips, first, other), second, other)
            if side == PARENTS and not _has(state.layers, one, other, second):
                flips = _plan(state, _plan(state, flips, other, first), other, second)
        first, second = second, first
    return flips


@helper
def _attempt(
    state: State, prices: Numbers, rate: int, flips: int, allowance: float, climate
) -> tuple[float, int]:
    """Make the planned move if it strains by at most `allowance`. Returns the cost added and the work done."""
    added, work = 0.0, 10
    for at in range(flips):
        source, target = np.int64(state.flips[at, 0]), np.int64(state.flips[at, 1])
        _flip(state, source, target)
        added += prices[CAUSAL, source, target] * (
            1 if _has(state.layers, np.int64(1), source, target) else -1
        )
        state.changed[1, at] = source
    state.counts[1] = flips
    last, strain = 1, added
    for layer in range(2, 2 * rate):
        work += _update(state, layer, rate, flips)
        last = layer
        if layer == rate or layer == 2 * rate - 1:
            total, wanted = _change(state, prices[DIRECTED if layer == rate else BIDIRECTED], layer)
            added += total
            strain += (total + climate.zeal * wanted) * (1.0 if layer == rate else climate.bidirected)
            if strain > allowance + climate.slack:
                break
    if strain <= allowance:
        return added, work
    for at in range(flips):
        _flip(state, np.int64(state.flips[at, 0]), np.int64(state.flips[at, 1]))
    for layer in range(2, last + 1):
        for at in range(state.counts[layer]):
            for word in range(state.layers.shape[2]):
                state.layers[layer, state.changed[layer, at], word] = state.before[layer, at, word]
    return 0.0, work


class Climate(NamedTuple):
    temperature: float
    zeal: float
    bidirected: float
    slack: float


@kernel
def advance(state, prices, known, wanted, rate, climate, budget, forced, costs, best, mix):
    work = done = 0
    while work < budget:
        work += 5
        if done < len(forced):
            flips, allowance = _plan(state, np.int64(0), forced[done, 0], forced[done, 1]), np.inf
            done += 1
        else:
            flips = _propose(state, wanted, rate, mix)
            for at in range(flips):
                if known[state.flips[at, 0], state.flips[at, 1]]:
                    flips = 0
            if flips == 0:
                continue
            allowance = -climate.temperature * np.log((below(state.seed, np.int64(1 << 30)) + 1) / (1 << 30))
        added, spent = _attempt(state, prices, rate, flips, allowance, climate)
        work += spent
        costs[0] += added
        costs[2] += 1
        if costs[0] < costs[1] - 1e-9 and done == len(forced):
            costs[1] = costs[0]
            for row in range(best.shape[0]):
                for word in range(best.shape[1]):
                    best[row, word] = state.layers[1, row, word]
    return done
