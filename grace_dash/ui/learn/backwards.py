"""The Work back view: the class of the lab's measured graph, as errors, weights and known edges change it."""

from itertools import combinations, product
from typing import Any

from dash import Dash, Input, Output, dcc, html

from grace_dash.curation import row_of
from grace_dash.errors import InputError
from grace_dash.figures import Edge, Look, Style, Theme, compressed
from grace_dash.learn import Lab
from grace_dash.learn.lab import edge_text
from grace_dash.result import rates_in_words
from grace_dash.ui import endpoints
from grace_dash.ui.attributes import dataset
from grace_dash.ui.keys import key
from grace_dash.ui.learn.parts import Question, edges_of, figure, lab_in, legend, slider, small

_SHOWN = 6
_ERRORS = {"dropped": "missed", "added": "invented"}
_WEIGHTS = (0, 0.5, 1, 1.5, 2)


def layout() -> html.Div:
    errors = [
        html.Strong("Errors"),
        html.Span(id="learn-errors", className="learn-pairs"),
        html.Span(
            ["with weight", slider("weight", "Weight of the errors", _WEIGHTS), html.B(id="learn-weight")],
            id="learn-weighing",
            className="learn-end",
        ),
    ]
    known = [html.Strong("Known edges"), html.Span(id="learn-known", className="learn-pairs")]
    return html.Div(
        [
            html.Div(id="learn-class", className="learn-answer"),
            html.Div(
                [html.Div(row, className="learn-row") for row in (errors, known)], className="learn-foot"
            ),
            dcc.Store("learn-solve-question"),
        ],
        className="learn-view learn-in-solve",
    )


def register(app: Dash) -> None:
    endpoints.expose(app, "pairs", pairs)
    app.callback(
        Output("learn-class", "children"), Input("learn-solve-question", "data"), prevent_initial_call=True
    )(answer)


def pairs(question: Question) -> dict[str, Any]:
    """What can be chosen as an error or a known edge: rows of arrow text and words."""
    lab, _ = lab_in(question)
    nodes, measured, causal = lab.causal.nodes, set(edges_of(lab.flawless)), set(edges_of(lab.causal))
    directed = [Edge(*pair) for pair in product(nodes, nodes)]
    every = directed + [Edge(*pair, True) for pair in combinations(nodes, 2)]
    return {
        "errors": [(edge_text(*edge), f"miss {edge}") for edge in every if edge in measured]
        + [(edge_text(*edge), f"invent {edge}") for edge in every if edge not in measured],
        "known": [(edge_text(*edge), str(edge)) for edge in directed if edge in causal]
        + [(edge_text(*edge), f"no {edge}") for edge in directed if edge not in causal],
    }


def answer(question: Question) -> list[Any]:
    try:
        lab, look = lab_in(question)
    except InputError as error:
        return [html.Div(str(error), className="empty")]
    theme, result = question["theme"], lab.result
    measured = set(edges_of(lab.problem.graph))
    errors = {
        edge: Style("added" if edge in measured else "dropped", f"{lab.setup.weight:g}")
        for edge in edges_of(lab.edges(*lab.setup.errors))
    }
    drawing = compressed(lab.problem.graph, look, errors)
    marks = {style.classes for style in errors.values()}
    keys = legend(*(key(mark, words) for mark, words in _ERRORS.items() if mark in marks))
    left = [figure("What we measure", drawing, lab.problem.graph, theme), keys]
    truth = row_of(result.members, lab.causal.directed_edges)
    rows = list(range(min(_SHOWN, len(result.members))))
    if truth is not None and truth not in rows:
        rows[-1] = truth
    members = [_member(lab, row, row == truth, look, theme) for row in rows]
    right = [
        html.H3(result.headline(), id="learn-headline"),
        html.Div(members, className="learn-members", **dataset(count=str(len(members)))),
    ]
    remarks = ["The solver is not told the rate.", *result.caveats()]
    if len(rows) < len(result.members):
        remarks.append(f"{len(rows)} are drawn here: Explore shows them all.")
    if truth is None:
        remarks.append(
            f"The true graph is not among {'them' if result.status == 'complete' else 'those found'}."
        )
    columns = [html.Div(column, className="learn-column") for column in (left, right)]
    return [
        html.Div(columns, className="learn-figures"),
        html.P(" ".join(remarks), className="learn-caption"),
    ]


def _member(lab: Lab, row: int, true: bool, look: Look, theme: Theme) -> html.Figure:
    member = lab.result.members[row]
    known = {Edge(*pair): Style("known") for pair in lab.problem.known_present}
    title = "The truth" if true else f"At {rates_in_words(member.rates)}"
    return figure(
        title, compressed(member.graph, small(look), known), member.graph, theme, "learn-truth" * true
    )
