"""A view of a drawing: it fits its box, zooms, reports clicks and can be saved. Its script is drawings.js.

A view named `name` shows what `encode` gives to the store `{name}-data`, or to `grace.drawings.show`. A click
sets the store `{name}-click` to `{"edge": [source, target, bidirected]}`, `{"node": name}` or `{}`.
"""

import json
from collections.abc import Iterator
from html import escape
from typing import Any

import msgspec
from dash import ClientsideFunction, Dash, Input, State, dcc, html

from grace_dash.figures import Drawing, Edge, Theme, to_svg, to_tikz
from grace_dash.figures.svg import outline
from grace_dash.ui import endpoints
from grace_dash.ui.attributes import aria, dataset
from grace_dash.ui.icons import icon

_FORMATS = {"svg": "SVG", "png": "PNG", "tikz": "TikZ"}


def layout(name: str, title: str = "") -> html.Figure:
    def tool(content: Any, action: str, label: str) -> html.Button:
        return html.Button(
            content, className="tool", title=label, **aria(label=label), **dataset(drawing=action)
        )

    tools = [
        *(tool(word, suffix, f"Save as {word}") for suffix, word in _FORMATS.items()),
        tool(icon("fit", 14), "enlarge", "Enlarge"),
    ]
    return html.Figure(
        [
            html.Figcaption(title, className="clipped"),
            html.Div(tools, className="drawing-tools"),
            html.Div(className="drawing-stage"),
            dcc.Store(f"{name}-data"),
            dcc.Store(f"{name}-click"),
        ],
        id=name,
        className="drawing",
    )


def register(app: Dash, name: str) -> None:
    endpoints.expose(app, "save-drawing", _saved)
    app.clientside_callback(
        ClientsideFunction("drawings", "show"),
        Input(f"{name}-data", "data"),
        State(name, "id"),
        prevent_initial_call=True,
    )


def encode(drawing: Drawing, theme: Theme, title: str | None = None) -> dict[str, Any]:
    """What a view needs: the picture with a layer to click on, and the drawing itself, to be saved."""
    picture = to_svg(drawing, theme, merged=True).removesuffix("</svg>\n")
    svg = f'{picture}<g class="drawing-reach">{"".join(_targets(drawing))}</g></svg>'
    return {"svg": svg, "drawing": msgspec.json.encode(drawing).decode(), "title": title}


def _targets(drawing: Drawing) -> Iterator[str]:
    shapes = {shape.id: shape for shape in drawing.shapes}
    for arrow in drawing.arrows:
        edge = Edge(shapes[arrow.source].name, shapes[arrow.target].name, "bidirected" in arrow.classes)
        yield (
            f'<path d="{outline(arrow, shapes)[0]}" data-edge="{escape(json.dumps(edge))}" '
            f'class="{" ".join(arrow.classes)}"><title>{escape(str(edge))}</title></path>'
        )
    for shape in drawing.shapes:
        if shape.color:
            yield (
                f'<ellipse cx="{shape.x:.1f}" cy="{shape.y:.1f}" rx="{shape.width / 2:g}" '
                f'ry="{shape.height / 2:g}" data-node="{escape(json.dumps(shape.name))}">'
                f"<title>{escape(shape.name)}</title></ellipse>"
            )


def _saved(question: dict[str, str]) -> str:
    drawing = msgspec.json.decode(question["drawing"], type=Drawing)
    return to_tikz(drawing) if question["format"] == "tikz" else to_svg(drawing, title=question["title"])
