"""What the Members tab says under the views: the fit, a clicked edge, or what to do next."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from grace_dash import curation
from grace_dash.curation.comparison import Disagreement, Penalty
from grace_dash.figures import Edge
from grace_dash.figures.member import edge_of
from grace_dash.members import Member
from grace_dash.result import Result
from grace_dash.ui.screen import Work

_MOST_PENALTIES = 30
_BRIEF = 100
_INVITATION = "Click a causal edge to require it or rule it out, or a measured edge to see its cause."


@dataclass(frozen=True)
class Clicked:
    """The edge to light up in the causal or the measured views, its words, and what can be done about it."""

    causal: Edge | None = None
    measured: Edge | None = None
    words: str = ""
    choice: dict[str, Any] | None = None


def advice(work: Work) -> str:
    """What to do when there is no member to show."""
    result = work.result
    if result is None:
        if work.problem.nodes:
            return "Press Solve to find the causal graphs that could have produced the measured one."
        return "Draw a measured graph, open a file or pick an example. Then press Solve."
    if len(result.members):
        return "No graph passes these filters."
    if work.live:
        return "The first graph will appear here as soon as it is found."
    if result.status != "complete":
        return "Solve again with a longer time limit, or with fewer rates."
    if result.problem.known_present or result.problem.known_absent:
        return "Remove a known edge, or solve without asking for an exact fit to see the nearest graphs."
    return "Solve without asking for an exact fit to see the nearest graphs, or allow more rates."


def rate_words(rate: int, interval: float | None) -> str:
    """
    >>> rate_words(2, None), rate_words(2, 1)
    ('rate 2 (2 steps a sample)', 'rate 2 (a step of 500 ms)')
    """
    steps = f" ({rate} step{'s' * (rate > 1)} a sample)"
    return curation.rate_label(rate, interval) + ("" if interval else steps)


def fit(member: Member, misfit: Disagreement) -> str:
    """How the member departs from the measured graph and the priors."""
    edges = "1 edge" if len(member.edges) == 1 else f"{len(member.edges):,} edges"
    parts = (
        ("Predicted, not measured", misfit.added),
        ("Measured, not explained", misfit.dropped),
        ("Priors paid", misfit.priors),
    )
    paid = " ".join(f"{word}: {_listed(penalties)}." for word, penalties in parts if penalties)
    if paid:
        return f"{edges}, cost {misfit.cost:.10g}. {paid}" + f" {_INVITATION}" * (len(paid) < _BRIEF)
    return f"{edges}, an exact fit. {_INVITATION}"


def _listed(penalties: list[Penalty]) -> str:
    """A line breaks between edges, never inside one."""
    each = (f"{edge_of(penalty)} ({penalty.cost:.4g})" for penalty in penalties[:_MOST_PENALTIES])
    named = ", ".join(words.replace(" ", "\u00a0") for words in each)
    more = len(penalties) - _MOST_PENALTIES
    return f"{named} and {more:,} more" if more > 0 else named


def clicked(result: Result, member: Member, misfit: Disagreement, click: dict[str, Any] | None) -> Clicked:
    """What follows from a click on an edge. One that the views do not hold any more is passed over."""
    if not click or not set(click["edge"][:2]) <= set(member.graph.nodes):
        return Clicked()
    edge = Edge(*click["edge"])
    return _causal(result, member, edge) if click["causal"] else _measured(member, misfit, edge)


def _causal(result: Result, member: Member, edge: Edge) -> Clicked:
    pair, members = (edge.source, edge.target), result.members
    if pair in result.problem.known_present:
        return Clicked(causal=edge, words=f"{edge} is required.", choice={"pair": pair})
    if pair not in member.edges:
        return Clicked()
    required = member.graph.matrix([pair])
    count = int(curation.agreeing(members, required, np.zeros_like(required)).sum())
    graphs = "graph" if result.status == "complete" else "listed graph"
    words = f"{edge} is in {count:,} of {len(members):,} {graphs}{'s' * (len(members) > 1)}."
    return Clicked(
        causal=edge, words=words, choice={"pair": pair, "present": count, "absent": len(members) - count}
    )


def _measured(member: Member, misfit: Disagreement, edge: Edge) -> Clicked:
    def cost(penalties: list[Penalty]) -> float | None:
        return next((penalty.cost for penalty in penalties if edge_of(penalty) == edge), None)

    if found := curation.explain(member.graph, misfit.rate, *edge):
        words = found.sentence()
        if (paid := cost(misfit.added)) is not None:
            words = words.replace("is measured because", "would be measured because", 1)
            words += f" It is not in the measured graph, which costs {paid:.10g}."
        return Clicked(measured=edge, words=words)
    if (paid := cost(misfit.dropped)) is None:
        return Clicked()
    lack = "no hidden common cause for it" if edge.bidirected else f"no walk of length {misfit.rate} for it"
    return Clicked(
        measured=edge, words=f"{edge} was measured, but this graph has {lack}, which costs {paid:.10g}."
    )
