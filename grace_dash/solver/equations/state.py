"""The state of the compiled search, and how it assigns and retracts literals.

A *view* is a matrix, perhaps transposed and perhaps negated: its number times 4, plus 2, plus 1. A *literal*
says that one entry of a view is true, and is coded as (view, row, column) with six bits for each of the
last two. A view and its mirror name the same entries, and the smaller of two codes is the canonical one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grace_dash.graph.matrices import Words
from grace_dash.members import Integers
from grace_dash.problem import Numbers
from grace_dash.solver.bits import ONE, helper, integer

Codes = NDArray[np.uint32]

WIDTH = 64
NOT = WIDTH * WIDTH
"""The bit that negates a literal."""

# The places in `State.counts`.
SIZE, DECIDING, ASSIGNED, PROPAGATED, DEPTH, GUIDED, QUEUE_HEAD, QUEUE_TAIL = range(8)
CLAUSES, CONFLICTS, RESTARTED, MODELS, WORK, CLASH, CLASH_CAUSE, CLASH_DETAIL = range(8, 16)
# The places in `State.gauges`.
BUMP, RECENT_GLUE, USUAL_GLUE, FURTHEST = range(4)
# The columns of `State.history`. A cause is a literal, with another as its detail; or BY_CLAUSE, with the
# clause's number; or BY_SUPPORT minus a support's number, with its entry and the one middle node left.
LEVEL, PLACE, CAUSE, DETAIL = range(4)
BY_CLAUSE, BY_SUPPORT = -1, -2
# The columns of `State.clauses`. A clause of glue 0 is given, not learned, and one of glue DROPPED is to go.
START, LENGTH, GLUE, USED = range(4)
DROPPED = -1
# The columns of `State.watches`.
NEXT, BLOCKER = range(2)


class Wiring(NamedTuple):
    """The constraints, listed by the view whose entries set them off. `x_from[view]` starts its part of x."""

    mirror: Codes
    """Each view's transpose, which for a symmetric matrix is itself."""
    implications_from: Codes
    implications: Codes
    """For a view A, each B and C with A·B ⊆ C."""
    supports: Codes
    """Each C, A and B with C ⊆ A·B. That leaves out the diagonal if C is symmetric."""
    affected_from: Codes
    affected: Codes
    """The supports of which the view is C, or the negation of A."""


class State(NamedTuple):
    wiring: Wiring
    counts: Integers
    gauges: Numbers
    rows: Words
    """The entries known to be true, for each row of each view."""
    rooted: Words
    """Those of them that rest on no decision."""
    trail: Codes
    trail_at: Codes
    """The length of the trail before each decision."""
    history: NDArray[np.int32]
    guide: Codes
    """The decisions. The first GUIDED are kept through backjumps, since they mark what is listed already."""
    flipped: NDArray[np.bool_]
    """Whether the other branch of each decision is done."""
    queue: Codes
    queued: Words
    """The rows of each support that wait in the queue to be checked."""
    clauses: NDArray[np.int32]
    literals: Codes
    watching: Codes
    """The first watch on each literal, or 0. Watches 2c + 2 and 2c + 3 are on the first two of clause c."""
    watches: Codes
    activity: Numbers
    shunned: Words
    """The entries that a decision makes false, not true."""
    marked: NDArray[np.bool_]
    reasons: Codes
    stamps: Integers
    models: Words


@helper
def entry(view: int, row: int, column: int) -> int:
    return integer(view) << 12 | integer(row) << 6 | integer(column)


@helper
def mirrored(state: State, literal: int) -> int:
    return entry(state.wiring.mirror[literal >> 12 & 0xFFFFF], literal & 63, literal >> 6 & 63)


@helper
def canonical(state: State, literal: int) -> int:
    return min(literal, mirrored(state, literal))


@helper
def variable(literal: int) -> int:
    """The number of a canonical literal's entry, whether it is negated or not."""
    return literal >> 2 & 0xFFFFF000 | literal & 0xFFF


@helper
def line(view: int, row: int) -> int:
    """The place of a view's row in `rows`."""
    return (integer(view) << 6 | integer(row)) & 0xFFFFFFFF


@helper
def bit(column: int) -> np.uint64:
    return ONE << np.uint64(column & 63)


@helper
def every_node(state: State) -> np.uint64:
    return ~np.uint64(0) >> np.uint64(WIDTH - state.counts[SIZE])


@helper
def holds(rows: Words, literal: int) -> bool:
    return bool(rows[literal >> 6 & 0xFFFFFFF] & bit(literal))


@helper
def assign(state: State, literal: int, cause: int, detail: int) -> bool:
    """Make a literal true. If it is false, record the clash and return False."""
    counts, rows, twin = state.counts, state.rows, mirrored(state, literal)
    if holds(rows, literal):
        return True
    if holds(rows, literal ^ NOT):
        counts[CLASH], counts[CLASH_CAUSE], counts[CLASH_DETAIL] = min(literal, twin), cause, detail
        return False
    for code in (literal, twin):
        rows[code >> 6 & 0xFFFFFFF] |= bit(code)
        if counts[DEPTH] == 0:
            state.rooted[code >> 6 & 0xFFFFFFF] |= bit(code)
    place = counts[ASSIGNED] & 0xFFFFFFFF
    state.trail[place] = min(literal, twin)
    past = state.history[variable(min(literal, twin))]
    past[LEVEL], past[PLACE], past[CAUSE], past[DETAIL] = counts[DEPTH], place, cause, detail
    counts[ASSIGNED] = place + 1
    return True


@helper
def retract(state: State, depth: int) -> None:
    """Undo all but the first `depth` decisions, with what followed from them."""
    counts = state.counts
    if depth >= counts[DEPTH]:
        return
    kept = integer(state.trail_at[depth])
    for literal in state.trail[kept : counts[ASSIGNED]]:
        for code in (integer(literal), mirrored(state, integer(literal))):
            state.rows[code >> 6 & 0xFFFFFFF] &= ~bit(code)
    for place in range(counts[QUEUE_HEAD], counts[QUEUE_TAIL]):
        state.queued[state.queue[place & len(state.queue) - 1] >> 6] = 0
    counts[WORK] += counts[ASSIGNED] - kept
    counts[ASSIGNED] = counts[PROPAGATED] = kept
    counts[DEPTH], counts[QUEUE_HEAD] = depth, counts[QUEUE_TAIL]
