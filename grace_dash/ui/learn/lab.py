"""The lab's own controls: graphs to start from, and the rate."""

from secrets import randbits
from string import ascii_uppercase
from typing import Any

import msgspec
from dash import Dash, html

from grace_dash import limits
from grace_dash.formats import parse
from grace_dash.graph import Graph
from grace_dash.learn import Lab, Setup
from grace_dash.learn.lab import RATES
from grace_dash.simulate import random_component
from grace_dash.ui import endpoints
from grace_dash.ui.icons import icon
from grace_dash.ui.learn.parts import button, document_of, slider


def first() -> dict[str, Any]:
    """The lab that a new visitor finds."""
    return msgspec.to_builtins(document_of(Lab(parse("A -> A -> B -> C -> D -> B").graph, Setup(rate=2))))


def guide() -> html.Div:
    advice = "Draw any causal graph, and see what a slower measurement makes of it."
    starts = [button(f"{size} nodes", "randomGraph", str(size)) for size in (4, 7, 12)]
    return html.Div(
        [html.P(advice), html.Div(["Or a random one:", *starts], className="learn-buttons")],
        className="learn-card learn-for-lab",
    )


def rate_row() -> html.Div:
    return html.Div(
        [
            button([html.Span([icon(word.lower()), word]) for word in ("Play", "Pause")], "play"),
            html.Strong(id="learn-rate-name"),
            slider("rate", "Rate", RATES),
            html.Span(id="learn-rate-words"),
        ],
        className="learn-rate",
    )


def register(app: Dash) -> None:
    endpoints.expose(app, "random-graph", random_graph)


def random_graph(size: int) -> dict[str, Any]:
    limits.require(size, limits.LAB_NODES, "The number of nodes in the lab")
    return document_of(Lab(Graph(ascii_uppercase[:size], random_component(size, randbits(32), 1.2).directed)))
