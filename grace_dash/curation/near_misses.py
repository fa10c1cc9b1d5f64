"""How firm the conclusions are: against graphs that cost a little more, and against other rates."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from grace_dash.curation.columns import named
from grace_dash.curation.shares import consensus, edge_counts, fits_at
from grace_dash.graph import Pair
from grace_dash.problem import COST_DECIMALS
from grace_dash.result import RateOutcome, Result


@dataclass(frozen=True)
class Overturned:
    """An edge that every best graph has (`present`) or lacks, on which a near miss differs.

    `margin` is how much more the cheapest listed graph that differs costs, and None when it is not listed.
    """

    source: str
    target: str
    present: bool
    margin: float | None


@dataclass(frozen=True)
class Survival:
    """Which conclusions of the best graphs hold for every graph within the tolerance.

    `levels` counts the listed members at each cost. The `kept` edges are in all of them, and `kept_absent`
    edges are in none. `established` says that this holds for unlisted members too. `overturned` has the most
    fragile conclusion first.
    """

    levels: dict[float, int]
    kept: list[Pair]
    kept_absent: int
    overturned: list[Overturned]
    established: bool


def survival(result: Result) -> Survival:
    """What survives the tolerance that a result was solved with."""
    members, overall = result.members, consensus(result)
    if result.cost is None:
        return Survival({}, [], 0, [], established=False)
    best = members.take(members.costs == result.cost)
    counts = edge_counts(best)
    always, never = counts == len(best), counts == 0
    certain = overall.counts == overall.count if overall.certain is None else overall.certain.directed
    possible = overall.held

    cheapest_first = np.argsort(members.costs, kind="stable")
    differs = members.has[cheapest_first] != always.flat[members.open]
    extra = np.round(members.costs[cheapest_first[differs.argmax(axis=0)]] - result.cost, COST_DECIMALS)
    listed = differs.any(axis=0)
    margins = dict(zip(members.open[listed].tolist(), extra[listed].tolist(), strict=True))
    lost = np.flatnonzero(always & ~certain | never & possible)
    overturned = [
        Overturned(*pair, bool(always.flat[code]), margins.get(code))
        for code, pair in zip(lost.tolist(), named(members, lost), strict=True)
    ]
    costs, sizes = np.unique(members.costs, return_counts=True)
    return Survival(
        levels=dict(zip(costs.tolist(), sizes.tolist(), strict=True)),
        kept=result.problem.graph.pairs(certain),
        kept_absent=int(np.count_nonzero(~possible)),
        overturned=sorted(overturned, key=lambda edge: (edge.margin or np.inf, not edge.present)),
        established=overall.certain is not None and overall.possible is not None,
    )


Proof = Literal["least", "no better", "unproven", "no fit"]


@dataclass(frozen=True)
class RateCost:
    """The least cost found at a rate, if any, and a proven lower `bound` on it.

    `proof` is `least` when nothing at this rate is cheaper than `cost`; `no better` when nothing at it beats
    the result, though its own least cost is not settled; `no fit` when an exact solve rules the rate out; and
    `unproven` when it may hold a cheaper graph.
    """

    rate: int
    cost: float | None
    bound: float | None
    proof: Proof


def rate_profile(result: Result) -> list[RateCost]:
    """The best cost at each allowed rate, with what is proven of it."""
    outcomes = {outcome.rate: outcome for outcome in result.by_rate}
    return [
        _rate_cost(result, outcomes.get(rate, RateOutcome(rate))) for rate in result.problem.allowed_rates
    ]


def _rate_cost(result: Result, outcome: RateOutcome) -> RateCost:
    listed = result.members.costs[fits_at(result.members, outcome.rate)]
    found = min(listed.min(initial=np.inf), np.inf if outcome.cost is None else outcome.cost)
    cost = None if found == np.inf else float(found)
    if outcome.bound is None or (result.settings.exact and result.status == "complete" and cost is None):
        return RateCost(outcome.rate, None, None, "no fit")
    no_better = result.cost is not None and (outcome.proven or result.optimal)
    bound = max(outcome.bound, result.cost or 0) if no_better else outcome.bound
    proof: Proof = "least" if found <= bound else "no better" if no_better else "unproven"
    return RateCost(outcome.rate, cost, bound, proof)
