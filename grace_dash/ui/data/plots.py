"""The frames that the page's figures stand in."""

from collections.abc import Sequence
from typing import Any

from dash import dcc, html

from grace_dash.figures.heatmap import plotly_text
from grace_dash.figures.labels import shortened

_ALL_NAMED_UP_TO = 10


def plot(name: str) -> dcc.Graph:
    config: Any = {"displayModeBar": False, "showTips": False}
    return dcc.Graph(id=name, config=config, responsive=True, className="data-plot", style={"height": "100%"})


def compact(figure: dict[str, Any], nodes: Sequence[str]) -> dict[str, Any]:
    """A heat map for a small frame, with no colour bar. A large one names only the rows that fit."""
    few, places = len(nodes) <= _ALL_NAMED_UP_TO, list(map(str, range(len(nodes))))
    names = {place: plotly_text(shortened(name, 12)) for place, name in zip(places, nodes, strict=True)}
    figure["data"][0] |= {"showscale": False, "x": places, "y": places, "xgap": int(few), "ygap": int(few)}
    for axis, named in (("xaxis", few), ("yaxis", True)):
        figure["layout"][axis] |= {
            "type": "category",
            "labelalias": names,
            "showticklabels": named,
            "tickmode": "linear" if few else "auto",
            "tickfont": {"size": 11},
            "title": None,
        }
    return figure


def captioned(name: str, title: str, meaning: str) -> html.Figure:
    caption = html.Figcaption([html.B(title), html.Span(meaning, className="hint")])
    return html.Figure([caption, plot(name)], className=f"data-map {name}")
