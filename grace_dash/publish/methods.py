"""A methods paragraph that says what one run did and proved, and no more."""

import numpy as np

from grace_dash import curation
from grace_dash.formats.words import counted, in_words
from grace_dash.problem import Problem
from grace_dash.publish.origin import SKEW_REFERENCE, estimate_in_words, has_skew_priors
from grace_dash.result import Result, rates_in_words

_MOST_NAMED = 6
_REFERENCE = (
    "Abavisani, M., Danks, D. and Plis, S. (2023). GRACE-C: Generalized Rate Agnostic Causal Estimation via "
    "Constraints. International Conference on Learning Representations (ICLR)."
)


def methods(result: Result) -> str:
    """Text for a paper. It cites the `references`."""
    problem = result.problem
    sentences = [
        *_input(problem),
        *_search(result),
        *_knowledge(problem),
        *_outcome(result),
        *_misfit(result),
        *_consensus(result),
    ]
    return " ".join(sentences)


def references(problem: Problem) -> list[str]:
    return [_REFERENCE, *[SKEW_REFERENCE] * has_skew_priors(problem)]


def size_in_words(problem: Problem) -> str:
    graph = problem.graph
    directed, bidirected = int(graph.directed.sum()), int(graph.bidirected.sum()) // 2
    return (
        f"{counted(len(graph), 'node')}, {counted(directed, 'directed edge')} and "
        f"{counted(bidirected, 'bidirected edge')}"
    )


def weight_range(problem: Problem) -> tuple[float, float, int]:
    """The least and the greatest weight of a measured pair, and how many pairs were not measured."""
    above = np.triu(np.ones_like(problem.graph.directed), 1)
    weights = np.concatenate([problem.directed_weights.ravel(), problem.bidirected_weights[above]])
    measured = weights[weights > 0] if weights.any() else np.zeros(1)
    return float(measured.min()), float(measured.max()), int(np.count_nonzero(weights == 0))


def _input(problem: Problem) -> list[str]:
    said = [f"The measured graph had {size_in_words(problem)}.", *estimate_in_words(problem)]
    if problem.interval:
        said.append(f"Samples were {curation.step_time(problem.interval, 1)} apart.")
    return said


def _search(result: Result) -> list[str]:
    problem, settings, (low, high) = result.problem, result.settings, result.problem.rates
    rates = f"rate {low}" if low == high else f"any rate from {low} to {high}"
    versions = {name: f"{name} {result.versions.get(name, '')}".strip() for name in ("grace-dash", "clingo")}
    said = [
        "We searched for causal graphs at the true timescale that could have produced the measured graph "
        f"when undersampled at {rates} (the number of causal steps between samples), following the sRASL "
        "formulation of Abavisani, Danks and Plis (2023), "
        f"with {versions['grace-dash']} and {versions['clingo']}.",
        "The formulation assumes that each variable depends only on the previous causal step, and that the "
        "only hidden common causes are the same variables at the steps that were not sampled.",
    ]
    if settings.exact:
        return [*said, "The measured graph was taken literally: weights and priors were not used."]
    least, most, unmeasured = weight_range(problem)
    weight = f"a weight of {most:g}" if least == most else f"a weight from {least:g} to {most:g}"
    cost = (
        "A causal graph's cost was the total weight of the edges and absences in the measured graph that its "
        f"undersampled form contradicted; each had {weight}"
    )
    said.append(cost + (f", except {unmeasured:,} that counted as not measured." if unmeasured else "."))
    if priors := int(np.count_nonzero(problem.prior_weights)):
        said.append(
            f"Priors on {counted(priors, 'causal edge')} added to the cost of a graph that went against them."
        )
    if settings.tolerance:
        said.append(f"Graphs that cost up to {settings.tolerance:g} more than the best were also kept.")
    return said


def _knowledge(problem: Problem) -> list[str]:
    parts = []
    for state, known in ("present", problem.required), ("absent", problem.forbidden):
        every_loop = bool(known.diagonal().all() and known.any())
        pairs = [pair for pair in problem.graph.pairs(known) if not every_loop or pair[0] != pair[1]]
        named = [" → ".join(pair) for pair in pairs]
        if len(pairs) > _MOST_NAMED:
            named = [counted(len(pairs), "further causal edge" if every_loop else "causal edge")]
        if known.any():
            parts.append(f"{in_words(['every self-loop'] * every_loop + named)} as {state}")
    return [f"We fixed {', and '.join(parts)}."] if parts else []


def _misfit(result: Result) -> list[str]:
    """How far the best graph is from the measurement, which a cost alone does not tell."""
    if not result.cost or not len(result.members):
        return []
    problem, member = result.problem, result.members[int(result.members.costs.argmin())]
    gap, size = curation.disagreement(problem, member.graph, member.rates[0]), len(problem.nodes)
    contradicted = sum(pair.cost > 0 for pair in gap.added + gap.dropped)
    measured = size**2 + size * (size - 1) // 2 - weight_range(problem)[2]
    return [
        f"At rate {gap.rate}, {'the first' if len(result.members) > 1 else 'this'} graph contradicted "
        f"{contradicted:,} of the {measured:,} measured edges and absences."
    ]


def _outcome(result: Result) -> list[str]:
    count, complete = len(result.members), result.status == "complete"
    if result.cost is None:
        if complete:
            return ["The search proved that no causal graph fits exactly at any allowed rate."]
        return ["The search ended before it found a graph, so it does not show that none fits."]
    best = result.members.take(result.members.costs == result.cost)
    found = f"{counted(len(best), 'graph')}, at {rates_in_words(best.rates[best.fits.any(axis=0)].tolist())}"
    if result.cost == 0:
        flawless = result.settings.exact or not weight_range(result.problem)[2]
        said = [f"An exact fit{'' if flawless else ' to every measured pair'} was found for {found}."]
    elif result.optimal:
        said = [
            "No graph had cost 0.",
            f"The least cost, proven over all allowed rates, was {result.cost:.10g}, for {found}.",
        ]
    else:
        proven = [outcome.rate for outcome in result.by_rate if outcome.proven]
        unproven = [rate for rate in result.problem.allowed_rates if rate not in proven]
        said = [
            f"The least cost found was {result.cost:.10g}, for {found}.",
            "It is not proven to be the minimum: "
            + (f"a lower cost was ruled out at {rates_in_words(proven)}, but " if proven else "")
            + f"a cheaper graph may exist{f' at {rates_in_words(unproven)}' if unproven else ''}.",
        ]
    if count > len(best):
        said.append(f"With the tolerance, {count:,} graphs were listed.")
    endings = {
        "complete": "The list is provably complete.",
        "capped": f"The list was cut off at {counted(count, 'graph')}; more exist.",
        "timeout": "The search ended before the list was proven complete, so graphs may be missing.",
        "cancelled": "The search was stopped before the list was proven complete, so graphs may be missing.",
    }
    return [*said, endings[result.status]]


def _consensus(result: Result) -> list[str]:
    overall = curation.consensus(result)
    if not overall.count or (overall.count == 1 and overall.whole):
        return []
    if overall.certain is None or overall.possible is None:
        always, ever = (overall.counts == overall.count).sum(), (overall.counts > 0).sum()
        among = "listed graphs, which need not hold for the rest of the class"
    else:
        always, ever = overall.certain.directed.sum(), overall.possible.directed.sum()
        among = "graphs of the class" + ("" if overall.whole else ", listed or not")
    covered = "class" if overall.whole else "listed graphs"
    return [
        f"Of the {len(overall.nodes) ** 2:,} possible causal edges, self-loops included, "
        f"{always:,} {'was' if always == 1 else 'were'} in all and "
        f"{ever - always:,} in only some of the {among}.",
        f"An edge's share is the fraction of the {covered} that has it, not a probability.",
    ]
