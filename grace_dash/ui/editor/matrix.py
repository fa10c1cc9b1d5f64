"""The Matrix view's frame. assets/matrix.js puts the grid in it when it is first shown."""

import dash_ag_grid as dag
import dash_mantine_components as dmc
from dash import dcc, html

_LAYERS = {"directed": "Directed →", "bidirected": "Bidirected ↔", "known": "Known", "priors": "Priors"}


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
            html.Div(layers, className="editor-toolbar"),
            html.Div(id=f"{name}-grid-holder", className="editor-grid"),
            html.Div(className="editor-matrix-advice editor-remarks hint"),
            dcc.Store(f"{name}-grid-blank", data=grid.to_plotly_json()),
        ],
        className="editor-view editor-matrix",
    )
