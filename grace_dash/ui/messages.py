"""The one way to tell the user something. Scripts call `grace.notify`, which `notify` reaches too."""

import logging
from typing import Literal
from uuid import uuid4

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, dcc, html, set_props
from flask import g

from grace_dash.errors import GraceError

_OUTBOX = "messages-outbox"


def notify(text: str, kind: Literal["info", "success", "warning", "error"] = "info", title: str = "") -> None:
    """Show a message, from inside a callback. Warnings and errors stay until they are closed."""
    messages = g.setdefault("messages", [])
    messages.append({"text": text, "kind": kind, "title": title, "id": uuid4().hex})
    set_props(_OUTBOX, {"data": messages})


def wording(error: Exception) -> str:
    """What the user is told of a failure. One that is not meant for them goes to the log."""
    if isinstance(error, GraceError):
        return str(error)
    logging.getLogger("grace_dash").error("A request failed", exc_info=error)
    return "Something went wrong. Your work is unchanged, and the server's log has the details."


def report(error: Exception) -> None:
    """What any callback's failure comes to: a message, and no change on the page."""
    notify(wording(error), "error")


def layout() -> html.Div:
    container = dmc.NotificationContainer(id="messages", position="bottom-right")
    return html.Div([container, dcc.Store(_OUTBOX)])


def register(app: Dash) -> None:
    app.clientside_callback(
        ClientsideFunction("shell", "deliver"), Input(_OUTBOX, "data"), prevent_initial_call=True
    )
