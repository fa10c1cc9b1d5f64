"""Functions that a script calls with `grace.ask`, when it must wait for an answer or send a file."""

from collections.abc import Callable
from typing import Any

import msgspec
from dash import Dash
from flask import Response, request

from grace_dash.ui.messages import wording


def expose(app: Dash, name: str, function: Callable[[Any], Any]) -> None:
    """Answer `grace.ask(name, question)` with `function(question)`. A failure gives its message."""

    def view() -> Response:
        try:
            reply = {"answer": function(request.json if request.is_json else request.form)}
        except Exception as error:
            reply = {"error": wording(error)}
        return Response(msgspec.json.encode(reply), mimetype="application/json")

    if f"ask-{name}" not in app.server.view_functions:
        path = f"{app.config.routes_pathname_prefix}ask/{name}"
        app.server.add_url_rule(path, f"ask-{name}", view, methods=["POST"])
