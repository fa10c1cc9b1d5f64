"""The view "See it in data": a simulated series, and the graph that a Granger test infers from it."""

from typing import Any

from dash import Dash, Input, Output, dcc, html

from grace_dash.errors import InputError
from grace_dash.figures import compressed
from grace_dash.figures.series import series_figure
from grace_dash.learn import Lab, appearance
from grace_dash.learn.lab import SAMPLES
from grace_dash.ui.keys import key
from grace_dash.ui.learn.parts import Question, button, edges_of, figure, lab_in, legend, slider, styled

_STEPS = 49
_NODES = 5


def layout() -> html.Div:
    row = [
        html.Strong("Length"),
        slider("samples", "Number of samples", SAMPLES),
        html.B(id="learn-samples"),
        html.Span(button("Simulate again", "simulate", symbol="loop"), className="learn-end"),
    ]
    return html.Div(
        [
            html.Div(id="learn-series"),
            html.Div(id="learn-inferred", className="learn-answer"),
            html.Div(html.Div(row, className="learn-row"), className="learn-foot"),
            dcc.Store("learn-data-question"),
        ],
        className="learn-view learn-in-data",
    )


def register(app: Dash) -> None:
    app.callback(
        Output("learn-series", "children"),
        Output("learn-inferred", "children"),
        Input("learn-data-question", "data"),
        prevent_initial_call=True,
    )(answer)


def answer(question: Question) -> tuple[Any, Any]:
    try:
        lab, look = lab_in(question)
        inferred = lab.inferred
    except InputError as error:
        return None, html.Div(str(error), className="empty")
    theme, rate, nodes = question["theme"], lab.setup.rate, lab.causal.nodes[:_NODES]
    plot = series_figure(lab.series[:_STEPS, :_NODES], nodes, rate=rate, colors=look.colors, theme=theme)
    plot["layout"]["font"]["size"] = 14
    which = f", for the first {_NODES} nodes" * (len(lab.causal) > _NODES)
    series = [
        html.Figcaption(f"How a simulated series begins{which}. Only the dots are sampled."),
        dcc.Graph(figure=plot, config={"staticPlot": True}, responsive=True),
    ]
    figures = [figure("The truth", compressed(lab.causal, look), lab.causal, theme)]
    for title, seen in ((f"Rate {rate} in theory", appearance(lab.causal, rate)), ("Granger test", inferred)):
        spurious = styled(seen.spurious, "spurious")
        figures.append(figure(title, compressed(seen.measured, look, spurious), seen.measured, theme))
    keys = legend(key("", "real"), key("spurious", "spurious"))
    caption = html.Div([html.P(_score(lab)), keys], className="learn-caption")
    return series, [html.Div(figures, className="learn-figures"), caption]


def _score(lab: Lab) -> str:
    found, predicted = set(edges_of(lab.inferred.measured)), set(edges_of(lab.flawless))
    if found == predicted:
        misleads = " More samples would not make it the true one." * (lab.flawless != lab.causal)
        return f"The test finds just the graph that theory predicts.{misleads}"
    others = len(found - predicted)
    return (
        f"Edges that theory predicts: {len(predicted)}. The test finds {len(found & predicted)} of them"
        f"{f', and {others} more by chance' * bool(others)}."
    )
