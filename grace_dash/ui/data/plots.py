"""The frames that the page's figures stand in."""

from typing import Any

from dash import dcc, html


def plot(name: str) -> dcc.Graph:
    config: Any = {"displayModeBar": False, "showTips": False}
    return dcc.Graph(id=name, config=config, responsive=True, className="data-plot", style={"height": "100%"})


def compact(figure: dict[str, Any]) -> dict[str, Any]:
    """A heat map without its colour bar and axis titles: one line under the maps stands for them all."""
    figure["data"][0]["showscale"] = False
    for axis in ("xaxis", "yaxis"):
        figure["layout"][axis] |= {"title": None, "ticklabelstandoff": 3}
    return figure


def captioned(name: str, title: str, meaning: str) -> html.Figure:
    caption = html.Figcaption([html.B(title), html.Span(meaning, className="hint")])
    return html.Figure([caption, plot(name)], className=f"data-map {name}")
