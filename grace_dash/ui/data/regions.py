"""Picking, renaming and averaging regions. assets/data-regions.js draws the rows, which can be thousands."""

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, html

from grace_dash.ui.attributes import aria


def layout() -> html.Section:
    plain = {"variant": "subtle", "color": "gray", "size": "compact-sm"}
    head = [
        html.H2("2. Regions", className="pane-title"),
        dmc.TextInput(
            id="data-find", placeholder="Find", size="xs", ml="auto", w=110, **aria(label="Find columns")
        ),
        dmc.Button("All", id="data-all", **plain),
        dmc.Button("None", id="data-none", **plain),
    ]
    return html.Section(
        [
            html.Div(head, className="pane-head"),
            html.P(
                "Tick the columns to use. Those named alike are averaged.",
                className="hint data-lead",
            ),
            html.Div(id="data-regions", className="data-regions"),
        ],
        className="pane",
    )


def register(app: Dash) -> None:
    app.clientside_callback(
        ClientsideFunction("dataRegions", "find"), Input("data-find", "value"), prevent_initial_call=True
    )
