"""Known edges applied to a class that is already listed."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from grace_dash.curation.shares import bounds, edge_counts, fits_at
from grace_dash.graph import Matrix, Pair
from grace_dash.graph.matrices import within
from grace_dash.members import Members
from grace_dash.problem import Problem
from grace_dash.result import RateOutcome, Result


def with_known(problem: Problem, present: Iterable[Pair] = (), absent: Iterable[Pair] = ()) -> Problem:
    """The problem with further edges required and ruled out. A new answer replaces an earlier one."""
    required, ruled_out = frozenset(present), frozenset(absent)
    return replace(
        problem,
        known_present=problem.known_present - ruled_out | required,
        known_absent=problem.known_absent - required | ruled_out,
    )


def narrow(result: Result, problem: Problem) -> Result | None:
    """What a new solve of `problem`, with the result's settings, would return; None if only a solve can tell.

    A problem that asks the same question keeps the result, whatever its status. Otherwise the class must be
    complete, the problem may only add known edges, and a member of least cost must survive them: were the
    least cost to rise, graphs that were never listed could come in. An exact class may be emptied.
    """
    if not only_adds_known(result.problem, problem):
        return None
    if within(problem.required, result.problem.required) and within(
        problem.forbidden, result.problem.forbidden
    ):
        return replace(result, problem=problem)
    if result.status != "complete":
        return None
    members = result.members.take(agreeing(result.members, problem.required, problem.forbidden))
    if not result.settings.exact and result.cost not in members.costs:
        return None
    certain, possible = bounds(members.nodes, edge_counts(members), len(members))
    return replace(
        result,
        problem=problem,
        optimal=result.optimal and len(members) > 0,
        members=members,
        certain=certain,
        possible=possible,
        by_rate=tuple(_outcome(outcome, members, result.settings.exact) for outcome in result.by_rate),
    )


def only_adds_known(before: Problem, after: Problem) -> bool:
    """Whether two problems ask the same question, but for known edges that the later one adds."""
    return (
        before.graph == after.graph
        and before.allowed_rates == after.allowed_rates
        and within(before.required, after.required)
        and within(before.forbidden, after.forbidden)
        and np.array_equal(before.directed_weights, after.directed_weights)
        and np.array_equal(before.bidirected_weights, after.bidirected_weights)
        and np.array_equal(before.prior_weights, after.prior_weights)
    )


def agreeing(members: Members, required: Matrix, forbidden: Matrix) -> Matrix:
    """Which members have every required edge and no forbidden one."""
    wanted, unwanted = required.flat[members.open], forbidden.flat[members.open]
    available = np.count_nonzero(wanted) + np.count_nonzero(required.flat[members.fixed])
    if available < np.count_nonzero(required) or forbidden.flat[members.fixed].any():
        return np.zeros(len(members), bool)
    asked = wanted | unwanted
    return (members.has[:, asked] == wanted[asked]).all(axis=1)


def _outcome(before: RateOutcome, members: Members, exact: bool) -> RateOutcome:
    """A bound outlasts further known edges. The graph that reached a cost may not, unless it is listed."""
    costs = members.costs[fits_at(members, before.rate)]
    if len(costs):
        return replace(before, cost=float(costs.min()))
    return replace(before, cost=None, bound=None if exact else before.bound)
