"""A challenge: its card, and the feedback on the graph being drawn."""

from typing import Any

from dash import Dash, Input, Output, dcc, html

from grace_dash.curation import disagreement
from grace_dash.figures import Edge, Style, compressed
from grace_dash.graph import Graph
from grace_dash.learn import LEVELS, Challenge, challenge
from grace_dash.limits import LAB_SECONDS
from grace_dash.problem import Problem
from grace_dash.result import rates_in_words
from grace_dash.solver import solve
from grace_dash.ui import endpoints
from grace_dash.ui.keys import key
from grace_dash.ui.learn.parts import (
    Question,
    button,
    edges_of,
    figure,
    in_words,
    legend,
    look_of,
    packed,
    unbroken,
)

_NAMED = 6
_ADVICE = (
    "Each measured X → Y needs a walk from X to Y with as many steps as the rate. "
    "Each X ↔ Y needs a common cause."
)


def guide() -> html.Div:
    levels = [button(level.title(), "level", level) for level in LEVELS]
    rules = "Draw a causal graph that would be measured just like this one."
    actions = [button("Show an answer", "reveal"), button("Next challenge", "nextChallenge", main=True)]
    return html.Div(
        [
            html.Div(
                [*levels, html.Span(id="learn-number", className="learn-end")], className="learn-buttons"
            ),
            html.P(rules),
            html.Div(actions, className="learn-buttons"),
        ],
        className="learn-card learn-for-challenge",
    )


def layout() -> html.Div:
    parts = [html.Div(id="learn-feedback", className="learn-answer"), dcc.Store("learn-challenge-question")]
    return html.Div(parts, className="learn-body learn-for-challenge")


def register(app: Dash) -> None:
    endpoints.expose(app, "challenge", opened)
    app.callback(
        Output("learn-feedback", "children"),
        Input("learn-challenge-question", "data"),
        prevent_initial_call=True,
    )(feedback)


def opened(question: Question) -> dict[str, Any]:
    """The blank graph to draw on, and the edges of one answer."""
    task = challenge(**question)
    return {"problem": packed(Graph(task.problem.nodes)).to_dict(), "answer": task.hidden.directed_edges}


def feedback(question: Question) -> list[Any]:
    task, drawn = challenge(**question["challenge"]), Problem.from_dict(question["problem"])
    problem, theme = task.problem, question["theme"]
    rate = task.rate_for(drawn.graph)
    gap = disagreement(problem, drawn.graph, rate)
    missing, extra = (
        [Edge(pair.source, pair.target, pair.kind == "bidirected") for pair in pairs]
        for pairs in (gap.dropped, gap.added)
    )
    look, blank = look_of(drawn), not drawn.graph.directed.any()
    explained = {edge: Style("known") for edge in edges_of(problem.graph) if edge not in missing}
    surplus = dict.fromkeys(extra, Style("spurious", "×"))
    where = f"{'one of ' * (len(task.hinted) > 1)}{rates_in_words(task.hinted)}"
    yours = f"Your graph at rate {rate}{', its best' * (len(task.hinted) > 1 and not blank)}"
    figures = [
        figure(f"Measured at {where}", compressed(problem.graph, look, explained), problem.graph, theme),
        figure(yours, compressed(gap.seen, look, explained | surplus), gap.seen, theme),
    ]
    verdict: list[Any]
    if not gap.cost:
        verdict = [html.Strong("Solved."), _among_the_class(task, drawn.graph)]
    elif blank:
        verdict = [unbroken(f"{_ADVICE} {_how_many(task)}")]
    else:
        lists = {"Still unexplained": missing, "Your graph also predicts": extra}
        verdict = [
            html.Div([html.Strong(f"{name}: "), in_words(edges, _NAMED)])
            for name, edges in lists.items()
            if edges
        ]
    return [
        html.Div(figures, className="learn-figures"),
        legend(
            key("known", "explained"),
            key("", "still unexplained"),
            key("spurious", "× predicted, but not measured"),
        ),
        html.Div(verdict, className=f"learn-verdict{' learn-won' * (not gap.cost)}", role="status"),
    ]


def _among_the_class(task: Challenge, winner: Graph) -> str:
    if set(winner.directed_edges) == set(task.hidden.directed_edges):
        verdict = "This is the very graph that we hid."
    else:
        verdict = "This is not the graph that we hid, and it is just as right."
    return f"{verdict} {_how_many(task)}"


def _how_many(task: Challenge) -> str:
    result = solve(task.problem, exact=True, time_limit=LAB_SECONDS)
    count, whole = len(result.members), result.status == "complete"
    if count < 2:
        return "Only one graph fits." if whole else "Any graph that fits wins."
    return f"{'' if whole else 'At least '}{count:,} graphs fit, and any of them wins."
