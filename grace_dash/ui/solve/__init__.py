"""The solve panel. Its script, assets/solve.js, sends commands; one background callback answers them."""

from collections.abc import Callable
from typing import Any

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, Output, dcc, html

from grace_dash.errors import GraceError
from grace_dash.problem import Problem
from grace_dash.runs import Run
from grace_dash.ui import ids, session
from grace_dash.ui.icons import icon
from grace_dash.ui.solve import history, options, status
from grace_dash.ui.solve.manager import ThreadManager

COMMAND, PROGRESS, REPORT = "solve-command", "solve-progress", "solve-report"
"""Progress needs a store of its own: Dash holds back whatever reads the output of an unfinished callback."""
REPORT_SECONDS = 0.2


def layout() -> html.Div:
    line = html.Div(
        [html.Div(id="solve-title", role="status"), html.Div(id="solve-detail", className="hint")],
        id="solve-status",
    )
    stop = dmc.Button("Stop", id="stop", variant="default", size="sm", px="sm", leftSection=icon("stop", 14))
    solve = dmc.Button("Solve", id="solve", size="sm", leftSection=icon("play", 14))
    return html.Div(
        [
            line,
            stop,
            history.layout(),
            options.layout(),
            dmc.Tooltip(solve, label="Ctrl+Enter"),
            *map(dcc.Store, (COMMAND, PROGRESS, REPORT)),
        ],
        className="pane-row solve-panel",
    )


def _obey(command: dict[str, Any]) -> Run | None:
    """`solve` starts a run and `stop` ends one. `open` finds the run for a page that has just loaded."""
    runs, browser, action, name = session.runs(), session.browser(), command["action"], command.get("id", "")
    if action == "stop":
        runs.stop(browser, name)
    if action in ("stop", "follow"):
        return runs.status(browser, name)
    problem = Problem.from_dict(command["problem"])
    if action == "open":
        earlier = [run for run in session.history() if run.fingerprint == problem.fingerprint]
        found = next(iter(earlier), None)
        if found or not problem.nodes:
            return found
    return runs.start(browser, problem, options.settings(command["settings"]), replacing=name)


def solve(set_progress: Callable[[dict[str, Any]], None], command: dict[str, Any]) -> dict[str, Any]:
    """Obey a command, then report on its run until that ends."""
    echo = {"serial": command["serial"]}
    try:
        run = _obey(command)
    except GraceError as error:
        return status.refusal(str(error)) | echo
    while run and (run := session.runs().status(session.browser(), run.id, wait=REPORT_SECONDS)):
        if not run.active:
            return status.report(run) | echo
        set_progress(status.report(run) | echo)
    return {"state": "idle", "title": "", "detail": ""} | echo


def register(app: Dash) -> None:
    app.callback(
        Output(REPORT, "data"),
        Input(COMMAND, "data"),
        progress=Output(PROGRESS, "data"),
        background=True,
        manager=ThreadManager(),
        interval=1,  # the manager paces the polls
        prevent_initial_call=True,
    )(solve)
    readers = {ids.SOLVE_REQUEST: "requested", PROGRESS: "reported", REPORT: "reported", ids.RUN: "shown"}
    for store, function in readers.items():
        app.clientside_callback(
            ClientsideFunction("solve", function), Input(store, "data"), prevent_initial_call=True
        )
    history.register(app)
    options.register(app)
