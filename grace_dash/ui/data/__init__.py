"""The Data page: from time series to a problem. assets/data.js keeps the user's choices, as a `Setup`."""

from dash import ClientsideFunction, Dash, Input, Output, dcc, html

from grace_dash.ui.data import files, measured, preview, priors, regions, setup, uploads

_CONTROLS = {
    "value": ["orientation", "subject", "run_length", "interval", "signal", "strictness"],
    "checked": ["self_loops", "skew_priors"],
}
"""The controls, `data-<key>`, that each hold one key of the setup, by the property that holds it."""


def layout() -> html.Div:
    work = [
        html.Div([files.layout(), regions.layout()], className="data-column data-inputs"),
        html.Div(
            [preview.layout(), measured.layout(priors.plot(), priors.controls())],
            className="data-column data-outputs",
        ),
    ]
    stores = [dcc.Store("data-controls", data=_CONTROLS), *map(dcc.Store, setup.STORES)]
    return html.Div([*stores, files.welcome(), html.Div(work, className="data-work")], id="data-page")


def register(app: Dash) -> None:
    app.clientside_callback(
        ClientsideFunction("data", "start"), Output("data-page", "className"), Input("data-controls", "data")
    )
    app.clientside_callback(
        ClientsideFunction("data", "adjust"),
        *(Input(f"data-{key}", prop) for prop, keys in _CONTROLS.items() for key in keys),
        prevent_initial_call=True,
    )
    for part in (uploads, files, regions, preview, measured, priors):
        part.register(app)
