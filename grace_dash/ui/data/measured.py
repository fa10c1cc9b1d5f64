"""The measured graph: the kind of signal, each edge's evidence, the threshold, and the way to Explore."""

from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
import msgspec
import numpy as np
from dash import Dash, Input, Output, State, html, no_update
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate

from grace_dash.errors import InputError
from grace_dash.estimate import Evidence, UnusableRegions
from grace_dash.figures.heatmap import heatmap
from grace_dash.figures.theme import Theme
from grace_dash.formats.words import listing
from grace_dash.ui import ids
from grace_dash.ui.attributes import aria, dataset
from grace_dash.ui.data import setup
from grace_dash.ui.data.plots import captioned, compact
from grace_dash.ui.icons import icon

_SIGNALS = {
    "bold": (
        "fMRI (BOLD)",
        "Blood flow blurs and delays each region, so lags mislead. The lopsided shape (skew) of the signal "
        "then gives the direction of edges.",
    ),
    "generic": (
        "Anything else",
        "Recordings that follow the system directly, such as EEG, sensors, economic or climate series. "
        "Lags give the direction of edges.",
    ),
}
_KEY = "Edges run from row to column. Blue is evidence for an edge, and orange against. Drag to zoom."
_FULL_COLOUR = 6
"""The standard errors from the threshold at which a cell's colour is deepest."""


def layout(prior_map: Component, prior_controls: Component) -> html.Section:
    signals = [dmc.Radio(words, value=signal, size="xs") for signal, (words, _) in _SIGNALS.items()]
    head = [
        html.H2("3. Measured graph", className="pane-title"),
        html.Span(id="data-summary", className="hint", role="status"),
        dmc.RadioGroup(
            dmc.Group([html.Span("Signal", className="hint"), *signals], gap="md", wrap="nowrap"),
            id="data-signal",
            ml="auto",
            **aria(label="Signal"),
        ),
    ]
    choices = [
        html.Button([html.B(words), html.Span(meaning, className="hint")], **dataset(signal=signal))
        for signal, (words, meaning) in _SIGNALS.items()
    ]
    maps = [
        captioned("data-directed", "Directed edges →", "One region predicts another's next sample."),
        captioned("data-bidirected", "Bidirected edges ↔", "Two regions move together in one sample."),
        prior_map,
    ]
    marks: Any = [{"value": place, "label": _written(value)} for place, value in enumerate(setup.THRESHOLDS)]
    foot = [
        html.Span("Keep an edge (●) if its p-value is below", className="hint"),
        dmc.Slider(
            id="data-strictness",
            min=0,
            max=len(marks) - 1,
            marks=marks,
            label=None,
            size="sm",
            updatemode="drag",
            thumbLabel="Threshold",
            className="data-threshold",
        ),
        dmc.Button(
            "Solve in Explore", id="data-send", rightSection=icon("directed"), ml="auto", disabled=True
        ),
    ]
    return html.Section(
        [
            html.Div(head, className="pane-head"),
            html.Div([html.H3("What kind of signal is this?"), *choices], className="data-ask"),
            html.Div(id="data-fault", className="empty data-fault", role="alert"),
            html.Div(maps, className="data-maps"),
            html.P(_KEY, className="hint data-key"),
            html.Ul(id="data-notices", className="data-notices"),
            prior_controls,
            html.Div(foot, className="pane-row data-foot"),
        ],
        id="data-measured",
        className="pane",
        **dataset(state="ask"),
    )


def _written(threshold: float) -> str:
    """
    >>> _written(0.05), _written(1e-6)
    ('0.05', '10⁻⁶')
    """
    return str(threshold) if threshold >= 0.001 else f"10⁻{'⁰¹²³⁴⁵⁶⁷⁸⁹'[-round(np.log10(threshold))]}"


def _map(evidence: Evidence, threshold: float, bidirected: bool, theme: Theme) -> dict[str, Any]:
    margin = abs(evidence.bidirected if bidirected else evidence.directed) - evidence.critical(threshold)
    if bidirected:
        np.fill_diagonal(margin, np.nan)
    figure = heatmap(
        margin.round(1),
        evidence.nodes,
        title="standard errors past the threshold",
        limits=(-_FULL_COLOUR, _FULL_COLOUR),
        diverging=True,
        number="+~g",
        text=np.where(margin > 0, "●", ""),
        bidirected=bidirected,
        theme=theme,
    )
    return compact(figure, evidence.nodes)


def _fault(error: InputError) -> list[Component]:
    shown: list[Component] = [html.P(str(error))]
    if isinstance(error, UnusableRegions):
        names = dataset(drop=msgspec.json.encode(error.regions).decode())
        shown.append(html.Button(f"Leave out {listing(error.regions, 4)}", className="choice", **names))
    return shown


def _draw(data: dict[str, Any] | None, theme: Theme | None) -> tuple[Any, ...]:
    chosen = setup.decode(data)
    if chosen.signal is None:
        return "ask", True, "", [], [], no_update, no_update
    try:
        evidence = chosen.evidence()
    except InputError as error:
        return "fault", True, "", _fault(error), [], no_update, no_update
    notices = [html.Li([icon("alert", 14), notice]) for notice in evidence.notices]
    maps = [_map(evidence, chosen.threshold, bidirected, theme or "light") for bidirected in (False, True)]
    return chosen.signal, False, evidence.summary(chosen.threshold), [], notices, *maps


def _send(clicks: int | None, data: dict[str, Any] | None) -> dict[str, Any]:
    if not clicks:  # Dash also calls this as the page mounts
        raise PreventUpdate
    chosen = setup.decode(data)
    evidence = chosen.evidence()
    problem = evidence.problem(
        chosen.threshold,
        chosen.interval,
        self_loops=chosen.self_loops,
        skew_priors=chosen.skew_priors,
        priors=chosen.changed_priors(evidence.nodes),
    )
    return {"problem": replace(problem, notes=chosen.notes).to_dict(), "solve": True}


def register(app: Dash) -> None:
    app.callback(
        Output("data-measured", "data-state"),
        Output("data-send", "disabled"),
        Output("data-summary", "children"),
        Output("data-fault", "children"),
        Output("data-notices", "children"),
        Output("data-directed", "figure"),
        Output("data-bidirected", "figure"),
        Input(setup.MEASURED, "data"),
        Input(ids.THEME, "data"),
        running=[(Output("data-measured", "aria-busy"), "true", "false")],
        prevent_initial_call=True,
    )(_draw)
    app.callback(
        Output(ids.INCOMING, "data", allow_duplicate=True),
        Input("data-send", "n_clicks"),
        State(setup.EVERYTHING, "data"),
        running=[(Output("data-send", "loading"), True, False)],
        prevent_initial_call=True,
    )(_send)
