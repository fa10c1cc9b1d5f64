"""The report's pictures: the measured graph, the consensus, and single members."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grace_dash import curation
from grace_dash.figures import Edge, Look, Style, compressed, to_svg
from grace_dash.formats.words import counted
from grace_dash.graph import Graph, Pair
from grace_dash.problem import Mark, Problem
from grace_dash.publish.matrix import matrix_svg
from grace_dash.result import Result, rates_in_words

_MOST_DRAWN_NODES, _MOST_DRAWN_EDGES = 120, 400
_DRAWN_PARTS = 4_000
"""The nodes and edges that all the pictures of members may hold together."""
_CONSENSUS_FRAME = (290, 290)
_MOST_LABELS = 8
_FIRST_MEMBERS = 6
_FIRST_DRAWN_UP_TO_NODES = 30


@dataclass(frozen=True)
class Card:
    """One causal graph. `own` holds the edges that not every listed member has."""

    title: str
    facts: str
    note: str
    own: list[Pair]
    lacks: list[Pair]
    picture: str


def look_of(problem: Problem) -> Look | None:
    """How to draw the problem's nodes, unless they are too many to draw."""
    return Look.of(problem.graph, problem.positions) if 0 < len(problem.nodes) <= _MOST_DRAWN_NODES else None


def picture(graph: Graph, look: Look | None, styles: Mapping[Edge, Style] | None = None) -> str:
    """A drawing, or nothing where it would be a blot."""
    if look is None or graph.directed.sum() + graph.bidirected.sum() / 2 > _MOST_DRAWN_EDGES:
        return ""
    return to_svg(compressed(graph, look, styles))


def measured_matrices(problem: Problem) -> list[str]:
    graph, pictures = problem.graph, []
    for kind, edges, weights, axes in (
        ("directed", graph.directed, problem.directed_weights, ("from", "to")),
        ("bidirected", graph.bidirected, problem.bidirected_weights, ("", "")),
    ):
        if edges.any():
            most = weights[edges].max() or 1
            legend = "0", f"weight of each {kind} edge", f"{most:.3g}"
            pictures.append(
                matrix_svg(np.where(edges, weights / most, np.nan), graph.nodes, legend, axes=axes)
            )
    return pictures


def consensus_pictures(
    overall: curation.Consensus, edges: list[curation.EdgeShare], look: Look | None, known: frozenset[Pair]
) -> dict[str, str]:
    graph = Graph.from_edges(overall.nodes, [(edge.source, edge.target) for edge in edges])
    labelled = sum(edge.standing == "open" for edge in edges) <= _MOST_LABELS
    styles = {
        Edge(edge.source, edge.target): Style("possible", percent(edge.share) * labelled, 0.8 + edge.share)
        if edge.standing == "open"
        else Style("known" if (edge.source, edge.target) in known else "certain")
        for edge in edges
    }
    values = np.where(graph.directed, overall.shares, np.nan)
    dots = None if overall.certain is None else overall.certain.directed
    legend = "0%", "share of the class" if overall.whole else "share of the listed graphs", "100%"
    return {
        "consensus": picture(graph, look and replace(look, frame=_CONSENSUS_FRAME), styles),
        "heat_map": matrix_svg(values, overall.nodes, legend, dots),
    }


def cards(result: Result, overall: curation.Consensus, look: Look | None) -> dict[str, Any]:
    """The starred graphs, the other marked ones, and with no stars the first members."""
    problem, listed = result.problem, result.members
    rows = {mark: row for row, mark in curation.marked_rows(listed, problem.marks).items()}
    common = overall.counts == max(overall.count, 1)
    room = _DRAWN_PARTS

    def card(mark: Mark, row: int | None, pictured: bool = True) -> Card:
        nonlocal room
        graph = Graph.from_edges(problem.nodes, mark.edges)
        own = graph.pairs(graph.directed & ~common)
        room -= (len(graph) + len(mark.edges)) * pictured
        styles = {Edge(*pair): Style("added") for pair in own if overall.count}
        facts = counted(len(mark.edges), "edge")
        if row is not None:
            member = listed[row]
            facts = f"{facts} · {rates_in_words(member.rates)} · cost {member.cost:.10g}"
        title = "Not among the listed graphs" if row is None else f"Graph {row + 1:,}"
        drawing = picture(graph, look, styles) if pictured and room >= 0 else ""
        return Card(title, facts, mark.note, own, graph.pairs(common & ~graph.directed), drawing)

    marks = sorted(problem.marks, key=lambda mark: rows.get(mark, len(listed)))
    starred = [card(mark, rows.get(mark)) for mark in marks if mark.verdict == "starred"]
    others = [
        (mark.verdict, card(mark, rows.get(mark), False)) for mark in marks if mark.verdict != "starred"
    ]
    small = len(problem.nodes) <= _FIRST_DRAWN_UP_TO_NODES
    first = (
        []
        if starred
        else [
            card(Mark(frozenset(listed[row].edges)), row, small)
            for row in range(min(len(listed), _FIRST_MEMBERS))
        ]
    )
    return {"starred": starred, "others": others, "first": first}


def percent(share: float) -> str:
    """Never 0% or 100% by rounding.

    >>> [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)]
    ['0%', '<1%', '50%', '>99%', '100%']
    """
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
