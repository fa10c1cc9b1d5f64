"""Getting work in and out of Explore: examples, Open, Save and Copy link. Its script is assets/files.js."""

from typing import Any

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, State, dcc
from dash.development.base_component import Component

from grace_dash import examples, formats, limits
from grace_dash.problem import Problem
from grace_dash.ui import endpoints, ids, links, opening
from grace_dash.ui.menus import BUTTON, described, menu, result_on_screen


def _item(title: str, summary: str, method: str, argument: str = "") -> dmc.MenuItem:
    return dmc.MenuItem(described(title, summary), **{"data-files": method, "data-with": argument})


def layout() -> list[Component]:
    """Buttons for the header."""
    starts = [
        *(
            _item(examples.example(name).title, text, "example", name)
            for name, text in examples.SUMMARIES.items()
        ),
        dmc.MenuDivider(),
        _item("An empty graph", "Draw your own", "clear"),
        _item("Earlier work…", "What this browser has kept from other tabs and days", "recover"),
    ]
    saves = [
        _item("Problem", "The measured graph, with its weights and what you know", "saveProblem"),
        _item("Result", "The problem, and every graph that was found", "saveResult"),
    ]
    first = {"problem": examples.example("first").to_dict(), "most_bytes": limits.FILE_BYTES}
    return [
        menu("Examples", "examples", starts),
        dmc.Button("Open", id="open", **BUTTON, **{"data-files": "pick"}),
        menu("Save", "save", saves),
        dmc.Button("Copy link", id="copy-link", **BUTTON),
        dcc.Store("files-start", data=first),
    ]


def _result(work: dict[str, Any]) -> dict[str, Any]:
    """The file of the result on screen. One that is out of date keeps the problem that it answers."""
    result, current = result_on_screen(work)
    return {"text": formats.dump(result)[0].decode(), "current": current}


def register(app: Dash) -> None:
    endpoints.expose(app, "open", opening.read)
    endpoints.expose(app, "save-result", _result)
    endpoints.expose(app, "example", lambda name: examples.example(name).to_dict())
    app.clientside_callback(ClientsideFunction("files", "start"), Input("files-start", "data"))
    app.clientside_callback(
        ClientsideFunction("files", "incoming"), Input(ids.INCOMING, "data"), prevent_initial_call=True
    )

    @app.callback(Input("copy-link", "n_clicks"), State(ids.PROBLEM, "data"), prevent_initial_call=True)
    def copy_link(_: int, problem: dict[str, Any]) -> None:
        links.offer({"problem": Problem.from_dict(problem).to_dict()}, "explore")
