"""Drawing the consequences of the literals on the trail. Each function returns False at a clash."""

from grace_dash.solver.bits import ONE, ZERO, helper, integer, lowest_bit
from grace_dash.solver.equations.state import (
    ASSIGNED,
    BLOCKER,
    BY_CLAUSE,
    BY_SUPPORT,
    LENGTH,
    NEXT,
    NOT,
    PROPAGATED,
    QUEUE_HEAD,
    QUEUE_TAIL,
    START,
    WIDTH,
    State,
    assign,
    bit,
    entry,
    every_node,
    holds,
    line,
    mirrored,
)


@helper
def propagate(state: State) -> bool:
    """Supports are the dearest to check, so they wait until nothing else follows."""
    counts = state.counts
    while True:
        if counts[PROPAGATED] < counts[ASSIGNED]:
            literal = integer(state.trail[counts[PROPAGATED]])
            counts[PROPAGATED] += 1
            for code in (literal, mirrored(state, literal)):
                if not _by_products(state, code):
                    return False
            if not _by_clauses(state, literal ^ NOT):
                return False
        elif counts[QUEUE_HEAD] < counts[QUEUE_TAIL]:
            waiting = integer(state.queue[counts[QUEUE_HEAD] & len(state.queue) - 1])
            counts[QUEUE_HEAD] += 1
            state.queued[waiting >> 6] &= ~bit(waiting)
            if not _by_support(state, waiting >> 6, waiting & 63):
                return False
        else:
            return True


@helper
def _by_products(state: State, literal: int) -> bool:
    """A[i, k] puts row k of B into row i of C. It also queues row i of the supports that it bears on."""
    wiring, rows = state.wiring, state.rows
    view, row, middle = literal >> 12 & 0xFFFFF, literal >> 6 & 63, literal & 63
    for rule in range(wiring.implications_from[view], wiring.implications_from[view + 1]):
        right, whole = wiring.implications[rule, 0], wiring.implications[rule, 1]
        news = rows[line(right, middle)] & ~rows[line(whole, row)]
        while news:
            column = lowest_bit(news)
            news &= news - ONE
            if not assign(state, entry(whole, row, column), literal, entry(right, middle, column)):
                return False
    for place in range(wiring.affected_from[view], wiring.affected_from[view + 1]):
        support = wiring.affected[place]
        if not state.queued[support] & bit(row):
            state.queued[support] |= bit(row)
            state.queue[state.counts[QUEUE_TAIL] & len(state.queue) - 1] = line(support, row)
            state.counts[QUEUE_TAIL] += 1
    return True


@helper
def _by_support(state: State, support: int, row: int) -> bool:
    """An entry of C ⊆ A·B is false with no middle node left. If it is true with one, both steps are true."""
    rows, views, nodes = state.rows, state.wiring.supports[support], every_node(state)
    whole, left, right = integer(views[0]), integer(views[1]), integer(views[2])
    middles = rest = nodes & ~rows[line(left ^ 1, row)]
    once = twice = bit(row) if state.wiring.mirror[whole] == whole else ZERO
    while rest:
        reached = ~rows[line(right ^ 1, lowest_bit(rest))]
        rest &= rest - ONE
        twice |= once & reached
        once |= reached
    due = nodes & ~once & ~rows[line(whole ^ 1, row)] | rows[line(whole, row)] & ~twice
    while due:
        column = lowest_bit(due)
        due &= due - ONE
        remaining = middles & ~rows[line(state.wiring.mirror[right] ^ 1, column)]
        middle = lowest_bit(remaining) if remaining else WIDTH
        steps, lost = (entry(left, row, middle), entry(right, middle, column)), entry(whole ^ 1, row, column)
        for literal in steps if remaining else (lost, lost):
            if not assign(state, literal, BY_SUPPORT - support, entry(middle, row, column)):
                return False
    return True


@helper
def _by_clauses(state: State, false: int) -> bool:
    """Move each watch on a false literal to another. Where there is none, the other watched literal holds."""
    rows, watches, literals = state.rows, state.watches, state.literals
    before, watch = integer(0), integer(state.watching[false & 0xFFFFFFFF])
    while watch:
        following = integer(watches[watch, NEXT])
        if holds(rows, integer(watches[watch, BLOCKER])):
            before, watch = watch, following
            continue
        clause = (watch >> 1) - 1 & 0xFFFFFFFF
        start = integer(state.clauses[clause, START]) & 0xFFFFFFFF
        other = watches[watch, BLOCKER] = literals[start + (~watch & 1)]
        place, end = start + 2, start + state.clauses[clause, LENGTH]
        if holds(rows, integer(other)):
            before, watch = watch, following
            continue
        while place < end and holds(rows, integer(literals[place & 0xFFFFFFFF]) ^ NOT):
            place += 1
        if place < end:
            moved = literals[place]
            literals[place], literals[start + (watch & 1)] = false, moved
            if before:
                watches[before, NEXT] = following
            else:
                state.watching[false] = following
            watches[watch, NEXT], state.watching[moved] = state.watching[moved], watch
        elif assign(state, integer(other), integer(BY_CLAUSE), clause):
            before = watch
        else:
            return False
        watch = following
    return True
