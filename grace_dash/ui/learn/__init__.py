"""The Learn page: lessons, the lab and challenges. assets/learn-base.js holds its state."""

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, Output, dcc, html

from grace_dash.ui.editor import Editor
from grace_dash.ui.learn import backwards, challenge, frames, lab, lessons, sharing, simulation

_MODES = {"lessons": "Lessons", "lab": "Lab", "challenge": "Challenge"}
_VIEWS = {"measure": "Measure", "solve": "Work back", "data": "See it in data"}
_EDITORS = (
    Editor("lessons", "True causal graph", causal=True),
    Editor("lab", "True causal graph", causal=True),
    Editor("challenge", "Your causal graph", causal=True, fixed_nodes=True),
)
_PANELS = (lessons, lab, challenge, frames, backwards, simulation, sharing)


def layout() -> html.Div:
    guide = html.Section(
        [
            html.Div(_switch("mode", _MODES), className="pane-head"),
            lessons.layout(),
            lab.guide(),
            challenge.guide(),
        ],
        className="pane learn-guide",
    )
    editors = [
        html.Section(editor.layout(), className=f"pane learn-editor learn-for-{editor.name}")
        for editor in _EDITORS
    ]
    head = [
        html.Div(_switch("view", _VIEWS), className="learn-for-lessons learn-for-lab"),
        html.H2(id="learn-challenge-title", className="pane-title learn-for-challenge"),
        sharing.layout(),
    ]
    views = [lab.rate_row(), frames.layout(), backwards.layout(), simulation.layout()]
    stage = [
        html.Div(head, className="pane-head"),
        html.Div(views, className="learn-body learn-for-lessons learn-for-lab"),
        challenge.layout(),
    ]
    return html.Div(
        [
            html.Div([guide, *editors], className="learn-left"),
            html.Section(stage, className="pane learn-stage"),
            dcc.Store("learn-mounted", data=lab.first()),
        ],
        id="learn",
        className="learn",
    )


def _switch(name: str, choices: dict[str, str]) -> dmc.SegmentedControl:
    data = [{"value": value, "label": label} for value, label in choices.items()]
    return dmc.SegmentedControl(id=f"learn-{name}", data=data, value=data[0]["value"])


def register(app: Dash) -> None:
    for part in (*_EDITORS, *_PANELS):
        part.register(app)
    # Dash runs a callback on newly mounted components only if it has an output among them.
    app.clientside_callback(
        ClientsideFunction("learn", "start"), Output("learn", "lang"), Input("learn-mounted", "data")
    )
    for name in ("mode", "view"):
        app.clientside_callback(
            ClientsideFunction("learn", name), Input(f"learn-{name}", "value"), prevent_initial_call=True
        )
