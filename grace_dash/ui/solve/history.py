"""This browser's earlier runs. Choosing one brings back its problem, its marks and its answer."""

import time
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, dcc, html, set_props

from grace_dash.errors import GraceError
from grace_dash.runs import Run, notes
from grace_dash.ui import ids, messages, session
from grace_dash.ui.attributes import aria, dataset
from grace_dash.ui.icons import icon
from grace_dash.ui.solve.status import words

REOPEN, NOTES = "solve-reopen", "solve-notes"


def layout() -> html.Div:
    button = dmc.ActionIcon(
        icon("history", 18),
        id="solve-history",
        variant="subtle",
        color="gray",
        size="lg",
        attributes={"root": {"title": "Earlier runs"}},
        **aria(label="Earlier runs"),
    )
    dropdown = dmc.MenuDropdown([dmc.MenuLabel("Earlier runs"), html.Div(id="solve-runs")])
    menu = dmc.Menu([dmc.MenuTarget(button), dropdown], position="top-end", width=380, shadow="md")
    return html.Div([menu, dcc.Store(REOPEN), dcc.Store(NOTES)])


def age(seconds: float) -> str:
    """
    >>> [age(seconds) for seconds in (5, 90, 7300, 90_000)]
    ['just now', '1 min ago', '2 h ago', '1 d ago']
    """
    for unit, length in (("d", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= length:
            return f"{seconds // length:.0f} {unit} ago"
    return "just now"


def _item(run: Run) -> dmc.MenuItem:
    facts = [
        run.title,
        "1 node" if run.nodes == 1 else f"{run.nodes:,} nodes",
        age(time.time() - run.started),
    ]
    if run.headline and run.state != "done":
        facts.append(run.state)
    lines = [
        html.Div(run.headline or words(run)[0]),
        html.Div(" · ".join(filter(None, facts)), className="hint"),
    ]
    return dmc.MenuItem(lines, **dataset(run=run.id))


def register(app: Dash) -> None:
    @app.callback(
        Output("solve-runs", "children"), Input("solve-history", "n_clicks"), prevent_initial_call=True
    )
    def list_runs(_: int) -> Any:
        return [_item(run) for run in session.history()] or dmc.MenuLabel("Each solve will be listed here.")

    @app.callback(Input(REOPEN, "data"), prevent_initial_call=True)
    def reopen(request: dict[str, Any]) -> None:
        runs, browser = session.runs(), session.browser()
        run, problem = runs.status(browser, request["id"]), runs.problem(browser, request["id"])
        if not (run and problem):
            raise GraceError("That run is no longer stored.")
        problem = notes.restored(problem, runs.notes(browser, run.id), request["work"])
        shown = session.reference(run)
        if run.revision and not session.result(shown):
            messages.notify("Its graphs were cleared to save space, so it is being solved again.")
            set_props(ids.INCOMING, {"data": {"problem": problem.to_dict(), "solve": True}})
        else:
            set_props(ids.INCOMING, {"data": {"problem": problem.to_dict()}})
            set_props(ids.RUN, {"data": shown})

    @app.callback(Input(NOTES, "data"), prevent_initial_call=True)
    def keep_notes(change: dict[str, Any]) -> None:
        try:
            session.runs().annotate(session.browser(), change["id"], notes.Change.from_dict(change))
        except OSError as error:
            messages.notify(
                f"The server could not store your notes ({error.strerror}). Save keeps them.", "warning"
            )
