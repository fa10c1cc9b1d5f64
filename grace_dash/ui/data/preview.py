"""The chosen regions of one run, drawn against time."""

from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, html, no_update

from grace_dash.errors import InputError
from grace_dash.figures.series import series_figure
from grace_dash.figures.theme import Theme
from grace_dash.ui import ids
from grace_dash.ui.attributes import aria
from grace_dash.ui.data import setup
from grace_dash.ui.data.plots import plot

_RUNS, _SAMPLES, _REGIONS = 2_000, 1_200, 30
_ROW_PIXELS, _AXIS_PIXELS = 13, 50


def layout() -> html.Section:
    head = [
        html.H2("Preview", className="pane-title"),
        html.Span(id="data-shown", className="hint"),
        dmc.Select(
            id="data-run",
            allowDeselect=False,
            searchable=True,
            limit=200,
            size="xs",
            ml="auto",
            w=240,
            **aria(label="The run to preview"),
        ),
    ]
    return html.Section(
        [
            html.Div(head, className="pane-head"),
            html.Div(id="data-undrawn", className="empty"),
            html.Div(plot("data-preview"), className="data-traces"),
        ],
        className="pane",
    )


def _draw(data: dict[str, Any] | None, wanted: str | None, theme: Theme | None) -> tuple[Any, ...]:
    chosen = setup.decode(data)
    try:
        recording = chosen.recording()
    except InputError as error:
        return no_update, no_update, str(error), "", [], None
    runs = {str(place): run for place, run in enumerate(recording.runs[:_RUNS])}
    wanted = wanted if wanted in runs else "0"
    values, names = runs[wanted].values, list(recording.regions)
    figure = series_figure(
        values[:_SAMPLES, :_REGIONS], names[:_REGIONS], interval=chosen.interval, theme=theme or "light"
    )
    shown = [
        f"the first {most:,} of {count:,} {noun}" if count > most else f"{count:,} {noun}"
        for count, most, noun in ((len(names), _REGIONS, "regions"), (len(values), _SAMPLES, "samples"))
    ]
    options = [{"value": place, "label": run.name} for place, run in runs.items()]
    height = _AXIS_PIXELS + _ROW_PIXELS * len(names[:_REGIONS])
    return figure, {"height": "100%", "minHeight": height}, "", ", ".join(shown), options, wanted


def register(app: Dash) -> None:
    app.callback(
        Output("data-preview", "figure"),
        Output("data-preview", "style"),
        Output("data-undrawn", "children"),
        Output("data-shown", "children"),
        Output("data-run", "data"),
        Output("data-run", "value"),
        Input(setup.SELECTION, "data"),
        Input("data-run", "value"),
        Input(ids.THEME, "data"),
        prevent_initial_call=True,
    )(_draw)
