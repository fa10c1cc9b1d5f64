"""The compiled search: decide, propagate and learn, and list each model once."""

from grace_dash.solver.bits import ONE, helper, integer, kernel, lowest_bit
from grace_dash.solver.equations.learning import learn, tidy
from grace_dash.solver.equations.propagation import propagate
from grace_dash.solver.equations.state import (
    ASSIGNED,
    BUMP,
    CLAUSES,
    CONFLICTS,
    DECIDING,
    DEPTH,
    FURTHEST,
    GUIDED,
    MODELS,
    NOT,
    RECENT_GLUE,
    RESTARTED,
    SIZE,
    START,
    USUAL_GLUE,
    WORK,
    Codes,
    State,
    assign,
    entry,
    every_node,
    holds,
    line,
    retract,
    variable,
)

EXHAUSTED, PAUSED, CROWDED = range(3)

_WORK_A_CALL = 100_000
_ACTIVITY_DECAY, _FURTHEST_DECAY = 0.96, 0.999
_RESTART_MARGIN, _RESTART_GAP = 1.1, 50


@kernel
def descend(
    state: State, facts: Codes, untidy: bool, hunting: bool, most_clauses: int, most_models: int
) -> int:
    """Search for some milliseconds, or until no model is left, or there are that many clauses or models.

    `untidy` says that there are `facts` to assign, or that clauses were added or dropped. While `hunting`,
    decisions return to the assignment that got furthest, which finds a model sooner and a refutation later.
    """
    counts, gauges = state.counts, state.gauges
    counts[WORK] = counts[MODELS] = 0
    if untidy:
        retract(state, integer(0))
        for fact in facts:
            if not assign(state, integer(fact), integer(0), integer(0)):
                return EXHAUSTED
        if not tidy(state):
            return EXHAUSTED
    while counts[WORK] < _WORK_A_CALL and counts[MODELS] < most_models:
        room = len(state.literals) - state.clauses[counts[CLAUSES], START]
        if counts[CLAUSES] >= most_clauses or room < len(state.trail):
            return CROWDED
        if not propagate(state):
            if counts[DEPTH] == 0:
                return EXHAUSTED
            if hunting:
                _keep_if_furthest(state)
            _note(state, learn(state))
        elif (
            gauges[RECENT_GLUE] > _RESTART_MARGIN * gauges[USUAL_GLUE]
            and counts[CONFLICTS] > counts[RESTARTED] + _RESTART_GAP
        ):
            counts[RESTARTED] = counts[CONFLICTS]
            retract(state, counts[GUIDED])
        elif not _decide(state) and not _turn(state):
            return EXHAUSTED
    return PAUSED


@helper
def _keep_if_furthest(state: State) -> None:
    reached = state.trail_at[state.counts[DEPTH] - 1]
    state.gauges[FURTHEST] *= _FURTHEST_DECAY
    if reached > state.gauges[FURTHEST]:
        state.gauges[FURTHEST] = reached
        for view in range(0, 4 * state.counts[DECIDING], 4):
            for row in range(state.counts[SIZE]):
                state.shunned[line(view, row)] |= state.rows[line(view + 1, row)]
                state.shunned[line(view, row)] &= ~state.rows[line(view, row)]


@helper
def _note(state: State, glue: int) -> None:
    """Follow how good the learned clauses are, and let older clashes fade from the entries' activity."""
    gauges, conflicts = state.gauges, state.counts[CONFLICTS]
    gauges[RECENT_GLUE] += (glue - gauges[RECENT_GLUE]) / min(conflicts, 32)
    gauges[USUAL_GLUE] += (glue - gauges[USUAL_GLUE]) / min(conflicts, 8192)
    gauges[BUMP] /= _ACTIVITY_DECAY
    if gauges[BUMP] > 1e100:
        for atom in range(len(state.activity)):
            state.activity[atom] /= gauges[BUMP]
        gauges[BUMP] = 1


@helper
def _decide(state: State) -> bool:
    """Make the next decision. At a model, or where the guide cannot be followed, end the guide instead."""
    counts = state.counts
    depth = counts[DEPTH]
    if depth >= counts[GUIDED]:
        chosen = _most_active(state)
        if chosen < 0:
            for row in range(counts[SIZE]):
                state.models[counts[MODELS], row] = state.rows[row]
            counts[MODELS] += 1
            counts[GUIDED] = depth
            return False
        # A true entry says far more than a false one, so it is tried first.
        state.guide[depth] = chosen ^ NOT if holds(state.shunned, chosen) else chosen
        state.flipped[depth] = False
    literal = integer(state.guide[depth])
    if holds(state.rows, literal ^ NOT):
        counts[GUIDED] = depth + 1
        return False
    state.trail_at[depth], counts[DEPTH] = counts[ASSIGNED], depth + 1
    return assign(state, literal, integer(0), integer(0))


@helper
def _most_active(state: State) -> int:
    """The open entry that was in most of the recent clashes, or -1."""
    best, chosen, nodes, scanned = -1.0, -1, every_node(state), 0
    for view in range(0, 4 * state.counts[DECIDING], 4):
        for row in range(state.counts[SIZE]):
            unknown = nodes & ~(state.rows[line(view, row)] | state.rows[line(view + 1, row)])
            while unknown:
                literal = entry(view, row, lowest_bit(unknown))
                unknown &= unknown - ONE
                scanned += 1
                if state.activity[variable(literal)] > best:
                    best, chosen = state.activity[variable(literal)], literal
    state.counts[WORK] += scanned // 64
    return chosen


@helper
def _turn(state: State) -> bool:
    """Nothing is left below the guide, so flip its last decision that has another branch, if there is one."""
    last = state.counts[GUIDED] - 1
    while last >= 0 and state.flipped[last]:
        last -= 1
    if last >= 0:
        state.guide[last] ^= NOT
        state.flipped[last], state.counts[GUIDED] = True, last + 1
        retract(state, last)
    return last >= 0
