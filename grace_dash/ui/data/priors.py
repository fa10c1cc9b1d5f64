"""The priors that skewness gives for BOLD: a map of them, and a row in which to change one."""

from typing import Any

import dash_mantine_components as dmc
import numpy as np
from dash import ClientsideFunction, Dash, Input, Output, dcc, html
from dash.exceptions import PreventUpdate

from grace_dash.errors import InputError
from grace_dash.estimate.evidence import HEAVIEST
from grace_dash.figures.heatmap import heatmap
from grace_dash.figures.theme import Theme
from grace_dash.graph import Graph
from grace_dash.ui import ids
from grace_dash.ui.data import setup
from grace_dash.ui.data.plots import captioned, compact

_NUMBERED_UP_TO = 10


def plot() -> html.Figure:
    return captioned("data-priors", "Priors on causal edges", "From skew and correlation. Click to change.")


def controls() -> html.Div:
    def explained(name: str, label: str, meaning: str) -> dmc.Tooltip:
        return dmc.Tooltip(
            dmc.Checkbox(id=name, label=label, size="xs", radius="sm"), label=meaning, multiline=True, w=280
        )

    row = [
        explained(
            "data-self_loops",
            "Self-loops are known",
            "Activity in a region outlasts one step, so every region is taken to drive itself.",
        ),
        explained(
            "data-skew_priors",
            "Priors from skew",
            "A prior is the cost of leaving an edge out or, below 0, of putting it in. Each grows with its "
            "evidence. Skew tells the direction, and a pair with no link gets a prior below 0 both ways.",
        ),
        html.Div(id="data-prior", className="data-prior"),
        dcc.Store("data-prior-nodes"),
    ]
    return html.Div(row, className="pane-row data-prior-row")


def _draw(data: dict[str, Any] | None, theme: Theme | None) -> tuple[dict[str, Any], tuple[str, ...]]:
    chosen = setup.decode(data)
    if chosen.signal != "bold":
        raise PreventUpdate
    try:
        evidence = chosen.evidence()
    except InputError:  # the pane that holds this map gives the cause
        raise PreventUpdate from None
    values, changed = evidence.priors * chosen.skew_priors, chosen.changed_priors(evidence.nodes)
    np.fill_diagonal(values, np.nan)
    values[Graph(evidence.nodes).locate(changed, "priors")] = list(changed.values())
    numbers = [[f"{value:g}" if abs(value) > 0 else "" for value in row] for row in values[:_NUMBERED_UP_TO]]
    figure = heatmap(
        values + 0.0,
        evidence.nodes,
        title="prior",
        limits=(-1.5 * HEAVIEST, 1.5 * HEAVIEST),
        diverging=True,
        number="+~g",
        text=numbers if len(values) <= _NUMBERED_UP_TO else None,
        theme=theme or "light",
    )
    return compact(figure, evidence.nodes), evidence.nodes


def register(app: Dash) -> None:
    app.callback(
        Output("data-priors", "figure"),
        Output("data-prior-nodes", "data"),
        Input(setup.PRIORS, "data"),
        Input(ids.THEME, "data"),
        prevent_initial_call=True,
    )(_draw)
    app.clientside_callback(
        ClientsideFunction("dataPriors", "show"),
        Input("data-prior-nodes", "data"),
        Input("data-priors", "figure"),
        prevent_initial_call=True,
    )
    app.clientside_callback(
        ClientsideFunction("dataPriors", "pick"), Input("data-priors", "clickData"), prevent_initial_call=True
    )
