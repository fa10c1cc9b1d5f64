"""The compiled branch and bound over the causal edges of up to 8 nodes, for many rates at once.

A branch is the edges decided present (`lower`), the edges not ruled out (`upper`) and the rates still alive.
Undersampling is monotone, so every graph in between pays for the unwanted edges that `lower` produces, and
for the wanted edges that `upper` fails to produce.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grace_dash.graph.matrices import Words
from grace_dash.problem import Numbers
from grace_dash.solver.bits import ONE, ZERO, bit_count, helper, integer, kernel, lowest_bit
from grace_dash.solver.nearest.boards import (
    Board,
    multiply,
    multiply_left_transposed,
    multiply_right_transposed,
    step,
)
from grace_dash.solver.prices import BIDIRECTED, CAUSAL, DIRECTED

LOWER, UPPER, RATES = range(3)
_CHANCE, _BIDIRECTED_SAY, _LONGEST_WALK = 0.1, 0.2, 8
_NOTHING, _CHANCES, _SLOPE, _WALKS = range(2, 6)  # rows of Scratch.matrices, after DIRECTED and BIDIRECTED


class Tariff(NamedTuple):
    """The prices of a problem, and the goal. A side is LOWER for unwanted edges and UPPER for wanted ones."""

    weights: Numbers  # kind, place
    priced: Words  # side, kind: the pairs that have a weight
    planes: Words  # side, kind, digit: the binary digits of each weight in quanta, rounded down
    quantum: float
    most: float
    first_rate: int  # the rate of bit 0 in a set of rates
    always: Board  # a graph counts only if it lacks one of these edges
    ever: Board  # or has one outside these


class Scratch(NamedTuple):
    seen: Words  # side, kind, rate: what each end of the branch is measured as
    paid: Numbers  # side, rate: what it pays
    lanes: Words  # CAUSAL, DIRECTED or BIDIRECTED, lane: the graphs under trial
    tallies: NDArray[np.int64]  # what they pay beyond the branch, and the most room that each has left
    spent: Numbers  # side, place: the share of the room that adding (LOWER) or removing (UPPER) it takes
    matrices: NDArray[np.float32]


def scratch() -> Scratch:
    return Scratch(
        np.zeros((2, 2, 64), np.uint64),
        np.zeros((2, 64)),
        np.zeros((3, 64), np.uint64),
        np.zeros((2, 64), np.int64),
        np.zeros((2, 64)),
        np.zeros((_WALKS + _LONGEST_WALK + 1, 64), np.float32),
    )


@helper
def _weigh(tariff: Tariff, side: int, kind: int, edges: Board) -> float:
    misfits, total = (~edges if side == UPPER else edges) & tariff.priced[side, kind], 0.0
    while misfits:
        total += tariff.weights[kind, lowest_bit(misfits)]
        misfits &= misfits - ONE
    return total


@helper
def _measure(tariff: Tariff, space: Scratch, side: int, causal: Board, rates: Board) -> Board:
    """Undersample one end of the branch, and return the rates that it leaves alive."""
    directed, bidirected = causal, ZERO
    priors, paid, changed = _weigh(tariff, side, integer(CAUSAL), causal), 0.0, True
    at = 1 - tariff.first_rate
    while at < 0 or (at < 64 and rates >> Board(at)):
        if at >= 0 and rates >> Board(at) & ONE:
            if changed:
                paid = priors + _weigh(tariff, side, integer(DIRECTED), directed)
                paid += _weigh(tariff, side, integer(BIDIRECTED), bidirected)
            space.seen[side, DIRECTED, at], space.seen[side, BIDIRECTED, at] = directed, bidirected
            space.paid[side, at], changed = paid, False
            if paid + space.paid[1 - side, at] > tariff.most:
                rates ^= ONE << Board(at)
        longer, wider = step(causal, directed, bidirected)
        changed |= longer != directed or wider != bidirected
        directed, bidirected, at = longer, wider, at + 1
    return rates


@helper
def _probe(tariff: Tariff, space: Scratch, side: int, causal: Board, undecided: Board, rates: Board) -> Board:
    """Flip each undecided edge in one end of the branch. Returns those that leave no rate alive."""
    lanes, tallies = space.lanes, space.tallies
    count, rest = (bit_count(undecided) + 7) & ~7, undecided
    for lane in range(count):
        lanes[CAUSAL, lane] = lanes[DIRECTED, lane] = causal ^ (rest & ~(rest - ONE))
        lanes[BIDIRECTED, lane], tallies[1, lane] = ZERO, -1
        rest &= rest - ONE
    at, settled, whole = 1 - tariff.first_rate, False, 0
    while True:
        if at >= 0 and rates >> Board(at) & ONE:
            # Once no lane changes any more, this rate stands for all the higher ones.
            alike, least = rates >> Board(at) << Board(at) if settled else ONE << Board(at), np.inf
            rates ^= alike
            while alike:
                least = min(
                    least, space.paid[LOWER, lowest_bit(alike)] + space.paid[UPPER, lowest_bit(alike)]
                )
                alike &= alike - ONE
            room = integer((tariff.most - least) / tariff.quantum)
            whole = max(whole, room)
            directed, bidirected = space.seen[side, DIRECTED, at], space.seen[side, BIDIRECTED, at]
            for lane in range(count):
                tallies[0, lane] = room
            for digit in range(tariff.planes.shape[2]):
                arrows, links = tariff.planes[side, DIRECTED, digit], tariff.planes[side, BIDIRECTED, digit]
                for lane in range(count):
                    misfits = bit_count((lanes[DIRECTED, lane] ^ directed) & arrows)
                    misfits += bit_count((lanes[BIDIRECTED, lane] ^ bidirected) & links)
                    tallies[0, lane] -= misfits << digit
            for lane in range(count):
                tallies[1, lane] = max(tallies[1, lane], tallies[0, lane])
        if not rates:
            break
        changes = ZERO
        for lane in range(count):
            longer, wider = step(lanes[CAUSAL, lane], lanes[DIRECTED, lane], lanes[BIDIRECTED, lane])
            changes |= longer ^ lanes[DIRECTED, lane] | wider ^ lanes[BIDIRECTED, lane]
            lanes[DIRECTED, lane], lanes[BIDIRECTED, lane] = longer, wider
        at, settled = at + 1, changes == ZERO
    failed, lane = ZERO, 0
    while undecided:
        place = lowest_bit(undecided)
        room = tallies[1, lane] - integer(tariff.weights[CAUSAL, place] / tariff.quantum) * integer(
            tariff.priced[side, CAUSAL] >> Board(place) & ONE
        )
        space.spent[side, place] = (whole - room) / (whole + 0.5)
        failed |= Board(room < 0) << Board(place)
        undecided, lane = undecided & undecided - ONE, lane + 1
    return failed


@helper
def _lean(tariff: Tariff, space: Scratch, lower: Board, upper: Board, at: int) -> None:
    """Fill in how much the wanted edges that are not yet explained lean on each causal edge.

    With each undecided edge given a small chance, that is the slope of the weighted logarithms of the
    expected number of explanations. It is found by going back through the products that count them.
    """
    table, length = space.matrices, min(tariff.first_rate + at, _LONGEST_WALK)
    for place in range(64):
        undecided = np.float32(_CHANCE) if upper >> Board(place) & ONE else np.float32(0)
        table[_CHANCES, place] = np.float32(1) if lower >> Board(place) & ONE else undecided
        table[_WALKS, place], table[_SLOPE, place], table[BIDIRECTED, place] = place % 9 == 0, 1e-6, 0
    for steps in range(_WALKS, _WALKS + length):
        multiply_left_transposed(table, BIDIRECTED, BIDIRECTED, steps, steps)
        multiply(table, steps + 1, _NOTHING, steps, _CHANCES)
    multiply(table, DIRECTED, _NOTHING, _WALKS + length, _WALKS)
    for kind in (DIRECTED, BIDIRECTED):
        unexplained = tariff.priced[UPPER, kind] & ~space.seen[LOWER, kind, at]
        for place in range(64):
            weight = np.float32(tariff.weights[kind, place] * (_BIDIRECTED_SAY if kind == BIDIRECTED else 1))
            needed = (unexplained >> Board(place) & ONE != ZERO) & (table[kind, place] > 0)
            table[kind, place] = weight / table[kind, place] if needed else np.float32(0)
    multiply_left_transposed(table, BIDIRECTED, BIDIRECTED, BIDIRECTED, _WALKS)
    for steps in range(_WALKS + length - 1, _WALKS - 1, -1):
        multiply_left_transposed(table, _SLOPE, _SLOPE, steps, DIRECTED)
        multiply_right_transposed(table, DIRECTED, _NOTHING, DIRECTED, _CHANCES)
        multiply(table, DIRECTED, DIRECTED, steps, BIDIRECTED)


@helper
def _choose(tariff: Tariff, space: Scratch, lower: Board, upper: Board, rates: Board) -> Board:
    """The edge to branch on: one that unexplained edges lean on, and that leaves little room either way."""
    _lean(tariff, space, lower, upper, lowest_bit(rates))
    undecided, chosen, highest = upper & ~lower, lowest_bit(upper & ~lower), 0.0
    while undecided:
        place = lowest_bit(undecided)
        score = space.matrices[_SLOPE, place]
        score *= (0.5 + space.spent[LOWER, place]) * (0.3 + space.spent[UPPER, place])
        if score > highest:
            chosen, highest = place, score
        undecided &= undecided - ONE
    return ONE << Board(chosen)


@kernel
def explore(
    tariff: Tariff, space: Scratch, stack: Words, height: int, found: Words, budget: int
) -> tuple[int, int]:
    """Work off a stack of branches, until it is empty, `found` is full, or `budget` branches were visited.

    Returns the new height of the stack, and the number of graphs found.
    """
    count = 0
    while height and budget and count < len(found):
        height, budget = height - 1, budget - 1
        ends, rates = stack[height], stack[height, RATES]
        for at in range(64):
            space.paid[LOWER, at] = space.paid[UPPER, at] = 0.0
        # Each side is measured again when it changed, and probed again too.
        stale, unprobed = 3, 3
        while rates and (stale or unprobed):
            undecided = ends[UPPER] & ~ends[LOWER]
            if stale:
                side = LOWER if stale & 1 else UPPER
                rates = _measure(tariff, space, side, ends[side], rates)
                stale ^= 1 << side
            else:
                side = LOWER if unprobed & 1 else UPPER
                unprobed ^= 1 << side
                failed = _probe(tariff, space, side, ends[side], undecided, rates) if undecided else ZERO
                if failed:
                    ends[1 - side] ^= failed
                    stale, unprobed = 2 >> side, unprobed | 2 >> side
        lower, upper = ends[LOWER], ends[UPPER]
        if not rates or not (tariff.always & ~lower or upper & ~tariff.ever):
            continue
        if lower == upper:
            found[count] = lower
            count += 1
            continue
        edge = _choose(tariff, space, lower, upper, rates)
        stack[height, UPPER], stack[height, RATES] = upper ^ edge, rates
        stack[height + 1, LOWER], stack[height + 1, UPPER], stack[height + 1, RATES] = (
            lower | edge,
            upper,
            rates,
        )
        height += 2
    return height, count
