"""The Matrix view's frame and its picture. assets/matrix.js mounts the grid when it is first shown."""

from typing import Any

import dash_ag_grid as dag
import dash_mantine_components as dmc
import numpy as np
from dash import dcc, html

from grace_dash.figures.matrix import matrix
from grace_dash.figures.theme import COMPONENT_COLORS
from grace_dash.problem import Problem
from grace_dash.ui import drawing
from grace_dash.ui.editor.controls import picture_button

_LAYERS = {"directed": "Directed →", "bidirected": "Bidirected ↔", "known": "Known", "priors": "Priors"}
_BLUE, _ORANGE, _GREEN, _, _PINK = COMPONENT_COLORS[:5]
_MOST_CELLS = 10_000


def layout(name: str) -> html.Div:
    layers = dmc.SegmentedControl(
        id=f"{name}-layer",
        data=[{"value": value, "label": label} for value, label in _LAYERS.items()],
        value="directed",
        size="xs",
    )
    grid = dag.AgGrid(
        id=f"{name}-grid",
        style={"height": "100%"},
        defaultColDef={"sortable": False, "resizable": False, "suppressMovable": True, "cellDataType": False},
        dashGridOptions={
            "animateRows": False,
            "suppressRowHoverHighlight": True,
            "enableBrowserTooltips": True,
        },
    )
    return html.Div(
        [
            html.Div([layers, html.Span(className="spacer"), picture_button()], className="editor-toolbar"),
            html.Div(id=f"{name}-grid-holder", className="editor-grid"),
            html.Div(className="editor-matrix-advice editor-remarks hint"),
            dcc.Store(f"{name}-grid-blank", data=grid.to_plotly_json()),
        ],
        className="editor-view editor-matrix",
    )


def picture(question: dict[str, Any]) -> dict[str, Any]:
    """One `layer` of a `problem`'s matrix, as a drawing to be saved."""
    problem, layer = Problem.from_dict(question["problem"]), question["layer"]
    graph = problem.graph
    if layer in ("known", "priors"):
        known = layer == "known"
        values = problem.required.astype(float) - problem.forbidden if known else problem.prior_weights
        shown, colors = values != 0, np.where(values > 0, _GREEN, _ORANGE)
        title, note = ("Known edges", "+ present, − absent") if known else ("Priors", "+ for, − against")
    else:
        present, values = getattr(graph, layer), getattr(problem, f"{layer}_weights")
        shown = present | (values != problem.weights.absent)
        shown &= ~np.eye(len(graph), dtype=bool) | (layer == "directed")
        shown = present if shown.sum() > _MOST_CELLS else shown
        colors = np.where(present, _BLUE if layer == "directed" else _PINK, "")
        title, note = f"Matrix of {layer} edges", "Filled: measured. Numbers: reliability"
    if shown.sum() > _MOST_CELLS:
        shown, note = np.zeros_like(shown), f"{shown.sum():,} cells are too many to draw"

    def text(value: float) -> str:
        size = "" if layer == "known" else f"{abs(value):.{2 if abs(value) < 10 else 4}g}"
        return "+−"[value < 0] * (layer in ("known", "priors")) + size

    cells = zip(map(text, values[shown].tolist()), colors[shown].tolist(), strict=True)
    drawn = matrix(
        graph.nodes, dict(zip(graph.pairs(shown), cells, strict=True)), f"{note}. Rows are sources."
    )
    return drawing.encode(drawn, question["theme"], title)
