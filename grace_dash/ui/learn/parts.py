"""What the panels of the Learn page share: their controls, their pictures, and the lab in a question."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from dash import html

from grace_dash import schema
from grace_dash.figures import Drawing, Edge, Look, Style, Theme, placed, svg_uri
from grace_dash.graph import Graph
from grace_dash.learn import Lab, Setup
from grace_dash.problem import Problem
from grace_dash.ui.attributes import dataset
from grace_dash.ui.icons import icon

Question = dict[str, Any]
"""From the page's scripts: `problem` (an editor's document), and as needed `setup`, `theme` and more."""

_PACKED = 0.58
_PACKED_UP_TO, _PACKED_LETTERS = 5, 3


def lab_in(question: Question) -> tuple[Lab, Look]:
    problem = Problem.from_dict(question["problem"])
    lab = Lab(problem.graph, schema.check(question["setup"], Setup, schema.PROBLEM_FORMAT))
    return lab, look_of(problem)


def look_of(causal: Problem) -> Look:
    """Nodes close together, so that names and arrowheads can be read from the back of a room."""
    return replace(Look.of(causal.graph, causal.positions), frame=(185, 155))


def small(look: Look) -> Look:
    """The same for a thumbnail."""
    return replace(look, frame=(105, 90))


def unbroken(text: str) -> str:
    """Text in which no line ends inside an edge."""
    return re.sub(" ([→↔]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


def packed(graph: Graph) -> Problem:
    """A graph for an editor. A few small nodes stand close together, so that the canvas zooms in on them."""
    return Problem(graph, positions=_scaled(placed(graph, {}), _PACKED))


def spread(positions: Mapping[str, Sequence[float]]) -> dict[str, tuple[float, float]]:
    """An editor's positions, with the room that Explore needs for a measured graph."""
    return _scaled(positions, 1 / _PACKED)


def _scaled(positions: Mapping[str, Sequence[float]], scale: float) -> dict[str, tuple[float, float]]:
    if len(positions) > _PACKED_UP_TO or any(len(name) > _PACKED_LETTERS for name in positions):
        scale = 1
    return {name: (round(x * scale), round(y * scale)) for name, (x, y) in positions.items()}


def document_of(lab: Lab) -> dict[str, Any]:
    """A lab as the page's scripts hold it."""
    return {"problem": packed(lab.causal).to_dict(), "setup": lab.setup}


def button(text: Any, action: str, argument: str = "", symbol: str = "", main: bool = False) -> html.Button:
    """A button that calls `grace.learn.actions[action](argument)`."""
    return html.Button(
        [icon(symbol), text] if symbol else text,
        className=f"learn-button{' learn-main' * main}",
        **dataset(learn=action, argument=argument),
    )


def slider(key: str, label: str, stops: Sequence[float]) -> html.Span:
    """The place of a slider for one key of the setup. A plain input waits for no callback."""
    data = dataset(setting=key, label=label, stops=json.dumps(list(stops)))
    return html.Span(className="learn-slider", **data)


def edges_of(graph: Graph) -> list[Edge]:
    return [Edge(*pair) for pair in graph.directed_edges] + [
        Edge(*pair, True) for pair in graph.bidirected_edges
    ]


def in_words(edges: Sequence[Edge], most: int | None = None) -> str:
    more = f" and {len(edges) - most} more" if most and len(edges) > most else ""
    return ", ".join(map(str, edges[:most])) + more or "no edges"


def styled(graph: Graph, classes: str) -> dict[Edge, Style]:
    return dict.fromkeys(edges_of(graph), Style(classes))


def figure(title: str, drawing: Drawing, graph: Graph, theme: Theme, className: str = "") -> html.Figure:
    """A titled picture of a graph, whose edges a screen reader can read."""
    image = html.Img(src=svg_uri(drawing, theme), alt=in_words(edges_of(graph)))
    return html.Figure([html.Figcaption(title), image], className=f"learn-figure {className}")


def legend(*keys: html.Span) -> html.Div:
    return html.Div(keys, className="learn-legend")
