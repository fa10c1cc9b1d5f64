"""Handing the page out as a link, opening one, and sending the measured graph to Explore."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from dash import Dash, Input, Output, dcc, html
from dash.exceptions import PreventUpdate
from msgspec import Meta

from grace_dash import schema
from grace_dash.learn import Setup, challenge
from grace_dash.learn.challenge import Level
from grace_dash.ui import endpoints, ids, links
from grace_dash.ui.learn.parts import Question, button, lab_in, spread


class _ChallengeDocument(schema.Document):
    level: Level
    seed: Annotated[int, Meta(ge=1)]


class _LinkDocument(schema.Document):
    """What stands beside the problem, under "learn", in a link."""

    mode: Literal["lessons", "lab", "challenge"] = "lab"
    setup: Setup = Setup()
    lesson: str | None = None
    challenge: _ChallengeDocument | None = None


def layout() -> html.Div:
    return html.Div(
        [
            button("Solve in Explore", "send", "explore", symbol="right"),
            button("Copy link", "send", "link", symbol="link"),
            dcc.Store("learn-to-explore"),
            dcc.Store("learn-to-link"),
        ],
        className="learn-buttons learn-end",
    )


def register(app: Dash) -> None:
    endpoints.expose(app, "learn-link", opened)
    app.callback(Input("learn-to-link", "data"), prevent_initial_call=True)(offer)
    app.callback(
        Output(ids.INCOMING, "data", allow_duplicate=True),
        Input("learn-to-explore", "data"),
        prevent_initial_call=True,
    )(for_explore)


def offer(question: Question) -> None:
    """A challenge's link holds its measured graph, and nothing of the answer being drawn."""
    mode = question["mode"]
    if mode == "challenge":
        problem, keys = challenge(**question["challenge"]).problem.to_dict(), ["challenge"]
    else:
        problem, keys = question["problem"], ["setup", "lesson"] if mode == "lessons" else ["setup"]
    links.offer({"problem": problem, "learn": {key: question[key] for key in ["mode", *keys]}}, "learn")


def opened(payload: dict[str, Any]) -> _LinkDocument:
    """Check a link's payload before any of it reaches the page."""
    link = schema.check(payload.get("learn", {}), _LinkDocument, schema.PROBLEM_FORMAT)
    if link.mode != "challenge":
        lab, _ = lab_in({"problem": payload["problem"], "setup": link.setup})
        lab.edges(link.setup.selected, *link.setup.errors, *link.setup.known)
    return link


def for_explore(question: Question | None) -> dict[str, Any]:
    if question is None:  # the page is mounting
        raise PreventUpdate
    if question["mode"] == "challenge":
        problem = challenge(**question["challenge"]).problem
    else:
        lab, _ = lab_in(question)
        problem = replace(lab.problem, title=f"From Learn, measured at rate {lab.setup.rate}")
    placed = replace(problem, positions=spread(question["problem"]["positions"]))
    return {"problem": placed.to_dict(), "solve": True}
