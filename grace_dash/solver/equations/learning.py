"""Learning a clause from each clash, and keeping the store of clauses."""

from grace_dash.solver.bits import ONE, helper, integer, lowest_bit
from grace_dash.solver.equations.state import (
    ASSIGNED,
    BLOCKER,
    BUMP,
    BY_CLAUSE,
    BY_SUPPORT,
    CAUSE,
    CLASH,
    CLASH_CAUSE,
    CLASH_DETAIL,
    CLAUSES,
    CONFLICTS,
    DEPTH,
    DETAIL,
    DROPPED,
    GLUE,
    LENGTH,
    LEVEL,
    NEXT,
    NOT,
    PLACE,
    START,
    USED,
    WIDTH,
    State,
    assign,
    bit,
    canonical,
    entry,
    every_node,
    holds,
    line,
    retract,
    variable,
)


@helper
def learn(state: State) -> int:
    """Trace the clash back to one literal of the last level, store a clause and jump back. Give its glue."""
    counts, history, literals = state.counts, state.history, state.literals
    clause = counts[CLAUSES]
    start = integer(state.clauses[clause, START])
    end, place, unresolved = start + 1, counts[ASSIGNED], 0
    literal, cause, detail = counts[CLASH], counts[CLASH_CAUSE], counts[CLASH_DETAIL]
    state.reasons[0], count = literal ^ NOT, integer(1)
    while True:
        for reason in state.reasons[: _explain(state, literal, cause, detail, place, count)]:
            atom = variable(integer(reason))
            if not state.marked[atom] and history[atom, LEVEL]:
                state.marked[atom] = True
                state.activity[atom] += state.gauges[BUMP]
                if history[atom, LEVEL] == counts[DEPTH]:
                    unresolved += 1
                else:
                    literals[end], end = reason ^ NOT, end + 1
        place -= 1
        while not state.marked[variable(integer(state.trail[place]))]:
            place -= 1
        literal, count, unresolved = integer(state.trail[place]), integer(0), unresolved - 1
        state.marked[variable(literal)] = False
        if not unresolved:
            break
        cause, detail = (
            integer(history[variable(literal), CAUSE]),
            integer(history[variable(literal), DETAIL]),
        )
    literals[start] = literal ^ NOT
    counts[CONFLICTS] += 1
    glue, depth = 1, integer(0)
    for place in range(start + 1, end):
        atom = variable(integer(literals[place]))
        state.marked[atom], level = False, integer(history[atom, LEVEL])
        glue += state.stamps[level] != counts[CONFLICTS]
        state.stamps[level] = counts[CONFLICTS]
        if level > depth:
            depth, literals[start + 1], literals[place] = level, literals[place], literals[start + 1]
    retract(state, depth)
    _store(state, end, glue, counts[CONFLICTS])
    assign(state, literal ^ NOT, integer(BY_CLAUSE), clause)
    return glue


@helper
def _explain(state: State, literal: int, cause: int, detail: int, before: int, count: int) -> int:
    """Put the literals that forced one into `reasons`, after its first `count`. Return its new length.

    They are worked out only now, since few assignments ever take part in a clash.
    """
    reasons = state.reasons
    if cause >= 0:
        reasons[count], reasons[count + 1] = canonical(state, cause), canonical(state, detail)
        return count + 2
    if cause == BY_CLAUSE:
        clause = state.clauses[detail]
        clause[USED] = state.counts[CONFLICTS]
        for other in state.literals[clause[START] : clause[START] + clause[LENGTH]]:
            reasons[count] = other ^ NOT
            count += other != literal
        return count
    views = state.wiring.supports[BY_SUPPORT - cause]
    whole, no_left, no_right = integer(views[0]), views[1] ^ 1, views[2] ^ 1
    spared, row, column = detail >> 12, detail >> 6 & 63, detail & 63
    middles = every_node(state) & ~state.rooted[line(no_left, row)]
    middles &= ~state.rooted[line(state.wiring.mirror[no_right], column)]
    if spared < WIDTH:
        middles &= ~bit(spared)
        reasons[count], count = canonical(state, entry(whole, row, column)), count + 1
    while middles:
        middle = lowest_bit(middles)
        middles &= middles - ONE
        first = canonical(state, entry(no_left, row, middle))
        second = canonical(state, entry(no_right, middle, column))
        reasons[count] = first if _rank(state, first, before) <= _rank(state, second, before) else second
        count += 1
    return count


@helper
def _rank(state: State, literal: int, before: int) -> int:
    """Of two reasons, the better is one that the clause has already, or else the earlier."""
    place = integer(state.history[variable(literal), PLACE])
    if not holds(state.rows, literal) or place >= before:
        return before
    return -1 if state.marked[variable(literal)] else place


@helper
def _store(state: State, end: int, glue: int, used: int) -> None:
    """Make a clause of the literals from the end of the last clause to `end`, if there are two or more."""
    number = state.counts[CLAUSES]
    clause = state.clauses[number]
    if end - clause[START] > 1:
        clause[LENGTH], clause[GLUE], clause[USED] = end - clause[START], glue, used
        state.counts[CLAUSES], state.clauses[number + 1, START] = number + 1, end
        for side in range(2):
            watch, literal = 2 * number + 2 + side, state.literals[clause[START] + side]
            state.watches[watch, NEXT], state.watching[literal] = state.watching[literal], watch
            state.watches[watch, BLOCKER] = state.literals[clause[START] + 1 - side]


@helper
def tidy(state: State) -> bool:
    """Before any decision, store afresh what is open in the clauses not dropped. False if one fails."""
    literals, clauses = state.literals, state.clauses[: state.counts[CLAUSES]]
    for clause in clauses:
        for literal in literals[clause[START] : clause[START] + min(clause[LENGTH], 2)]:
            state.watching[literal] = 0
    state.counts[CLAUSES] = following = integer(0)
    for clause in clauses:
        start, following = following, following + clause[LENGTH]
        first = end = integer(state.clauses[state.counts[CLAUSES], START])
        needed = clause[GLUE] != DROPPED
        for literal in literals[start : following if needed else start]:
            needed &= not holds(state.rows, integer(literal))
            literals[end] = literal
            end += not holds(state.rows, integer(literal) ^ NOT)
        if needed and end == first:
            return False
        if needed and end == first + 1:
            assign(state, integer(literals[first]), integer(0), integer(0))
        elif needed:
            _store(state, end, integer(clause[GLUE]), integer(clause[USED]))
    return True
