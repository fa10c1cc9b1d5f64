"""Ruling out edges by matrix products, so that clingo grounds only what is left."""

import time
from itertools import islice

import numpy as np

from grace_dash.graph import Graph, Matrix, undersamplings
from grace_dash.graph.matrices import meeting, product, within
from grace_dash.solver.asp import Halted
from grace_dash.solver.relations import Relations, Structure

_FEWEST_CASES, _MOST_CASES = 8, 64
_SECONDS_A_RULE = 2e-6
_STACKED_UP_TO_NODES = 64
_CELLS_AN_EDGE = 40_000
"""A round of products over this many pairs takes about as long as clingo does to ground and drop one edge."""


def candidates(
    relations: Relations, structure: Structure, lower: Matrix, upper: Matrix, halted: Halted
) -> Matrix:
    """The edges of `upper` that may be in a member which has the edges of `lower`."""
    # A self-loop is a walk of every length.
    upper = upper & ~np.diag(~relations.directed.diagonal())
    if lower.any():
        upper = upper & _beside(relations, lower)
    upper = supported(relations, upper, halted)
    for group in structure.groups.T[structure.groups.sum(axis=0) > 2]:
        nodes = np.flatnonzero(group)
        # No walk leaves a group and comes back, so the rules hold for the group alone.
        if _worth_splitting(upper[nodes][:, nodes]):
            upper[np.ix_(nodes, nodes)] = by_cases(relations.among(nodes), upper[nodes][:, nodes], halted)
    if not structure.groups.all():
        upper = by_cases(relations, supported(relations, upper, halted), halted)
    return upper


def _beside(relations: Relations, edges: Matrix) -> Matrix:
    """The edges that may stand beside all of these: children of joined nodes are joined one rate later."""
    apart = product(edges, ~relations.joined) | product(
        product(relations.joined, edges), ~relations.joined_next
    )
    return ~apart


def supported(relations: Relations, upper: Matrix, halted: Halted) -> Matrix:
    """The edges of `upper`, or of each in a stack, that have the support which rate_free.lp demands.

    No edge remains when a node that leads on is left without a child, or one that is led to without a parent.
    """
    directed, joined_next = relations.directed, relations.joined_next
    reverse, leads_on = np.ascontiguousarray(directed.T), relations.leads_on
    partners, led_to = relations.joined & leads_on, directed.any(axis=0)
    count, too_few = np.inf, directed.size // _CELLS_AN_EDGE
    while count - too_few > (count := int(np.count_nonzero(upper))) and not halted():
        # G·D = D·G, so an edge and a measured edge, in either order, span a pair that both products reach.
        beyond = ~(product(upper, directed) & product(directed, upper))
        doomed = meeting(upper, beyond, directed) | product(reverse, beyond)
        # A node joined to the source has a child if it leads on, and that child is then joined to the target.
        doomed |= product(partners, ~product(upper, joined_next))
        upper = upper & ~doomed
        upper[((upper.any(axis=-1) < leads_on) | (upper.any(axis=-2) < led_to)).any(axis=-1)] = False
    return upper


def by_cases(relations: Relations, upper: Matrix, halted: Halted) -> Matrix:
    """Prune further by asking, of a node that must have a child, in which part of its candidates one lies.

    Each case confines the children of that node and of those joined to it. From there the loss of support
    spreads through the graph: a wrong case loses every edge, and the right one nearly all but the true ones.
    Splits get finer while they bring little, and end once they cost a fair share of what grounding would.
    """
    untried, count, fruitful = relations.leads_on.copy(), _FEWEST_CASES, time.monotonic()
    confined = relations.joined.sum(axis=1) / len(upper)
    while untried.any() and _worth_splitting(upper) and not halted():
        if time.monotonic() - fruitful > seconds_to_ground(upper):
            break
        node = int(np.argmax(untried * (upper.sum(axis=1) + confined)))
        untried[node] = False
        parts, cases = _cases(relations, upper, node, count)
        if len(upper) <= _STACKED_UP_TO_NODES:
            cases = supported(relations, cases, halted)
        else:
            for case in cases:
                case[:] = supported(relations, case, halted)
        left = np.logical_or.reduce(cases[(cases[:, node] & parts).any(axis=1)])
        if np.count_nonzero(left) < 0.9 * np.count_nonzero(upper):
            fruitful = time.monotonic()
        else:
            count = min(2 * count, _MOST_CASES)
        upper = left
    return upper


def _cases(relations: Relations, upper: Matrix, node: int, count: int) -> tuple[Matrix, Matrix]:
    """The node's candidates in parts, and for each part the bound if the node's first child lies in it."""
    children = np.flatnonzero(upper[node])
    count = min(count, len(children))
    parts = np.zeros((count, len(upper)), bool)
    parts[np.arange(len(children)) * count // max(len(children), 1), children] = True
    cases = np.repeat(upper[None], count, axis=0)
    cases[:, relations.joined[node]] &= product(parts, relations.joined_next)[:, None]
    cases[:, node] &= product(parts, relations.joined) & np.logical_or.accumulate(parts[::-1])[::-1]
    if count == len(children):
        leads_on = relations.leads_on[children]
        cases[np.arange(count), :, children] &= relations.merging[node] | ~leads_on[:, None]
    return parts, cases


def rules_to_ground(upper: Matrix) -> int:
    """About how many rules encodings/rate_free.lp has: a few for each pair of candidates of one node."""
    return int(np.square(upper.sum(axis=1)).sum() + np.square(upper.sum(axis=0)).sum() // 2)


def seconds_to_ground(upper: Matrix) -> float:
    return rules_to_ground(upper) * _SECONDS_A_RULE


def _worth_splitting(upper: Matrix) -> bool:
    """Whether grounding would take longer than a split into cases."""
    return rules_to_ground(upper) > 400 + 2 * upper.size


def possible_rates(measured: Graph, lower: Matrix, upper: Matrix, rates: set[int]) -> set[int]:
    """The rates at which the measured graph lies between the undersamplings of the two bounds.

    More causal edges never give fewer measured ones, so no other rate has a member.
    """
    possible: set[int] = set()
    if not rates or not within(lower, upper):
        return possible
    both = zip(undersamplings(lower), undersamplings(upper), strict=True)
    for rate, (least, most) in enumerate(islice(both, max(rates)), start=1):
        if not within(least[1], measured.bidirected):
            break
        if within(least[0], measured.directed) and within(measured.directed, most[0]):
            possible |= {rate} if within(measured.bidirected, most[1]) else set()
    return possible & rates
