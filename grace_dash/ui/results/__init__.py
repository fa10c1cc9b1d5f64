"""The results pane: the answer in words, above the Members tab and any further tabs."""

from collections.abc import Sequence
from types import ModuleType

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, Output, State, dcc, html

from grace_dash.ui import endpoints, ids, screen
from grace_dash.ui.results import members, status

TABS = "results-tabs"


def layout(further: Sequence[ModuleType]) -> html.Div:
    """`further` holds a module for each other tab, with a NAME, a TITLE, `layout` and `register`.

    Those tabs wait in a store until they are first shown, so that the page opens sooner.
    """
    tabs = [members, *further]
    head = [
        html.H2("Causal graphs", id="results-headline", className="pane-title", role="status"),
        html.Span(id="results-status", className="results-badge"),
        html.Span(className="spacer"),
        html.Button("Out of date · solve again", id="results-stale", className="results-badge"),
    ]
    panels = [
        dmc.TabsPanel(
            tab.layout() if tab is members else None,
            id=f"{tab.NAME}-panel",
            value=tab.NAME,
            className="results-panel",
        )
        for tab in tabs
    ]
    names = dmc.TabsList([dmc.TabsTab(tab.TITLE, value=tab.NAME) for tab in tabs])
    return html.Div(
        [
            html.Div(head, className="pane-head"),
            html.P(id="results-caveats", className="hint"),
            html.Div(id="results-notices"),
            html.Div(id="results-conflict", role="status"),
            dmc.Tabs([names, *panels], id=TABS, value=members.NAME, className="results-tabs"),
            dcc.Store("results-unmounted", data={tab.NAME: tab.layout() for tab in further}),
            dcc.Store(screen.SCREEN),
            dcc.Store(screen.FORGOTTEN),
        ],
        id="results",
    )


def register(app: Dash, further: Sequence[ModuleType]) -> None:
    endpoints.expose(app, "screen", status.answer)
    endpoints.expose(app, "conflict", status.conflict)
    app.clientside_callback(
        ClientsideFunction("results", "follow"),
        Input(TABS, "value"),
        *(Input(store, "data") for store in (ids.RUN, ids.FOCUS, ids.THEME, screen.FORGOTTEN)),
    )
    app.clientside_callback(
        ClientsideFunction("results", "mount"),
        [Output(f"{tab.NAME}-panel", "children") for tab in further],
        Input(TABS, "value"),
        State("results-unmounted", "data"),
        prevent_initial_call=True,
    )
    for tab in (members, *further):
        tab.register(app)
