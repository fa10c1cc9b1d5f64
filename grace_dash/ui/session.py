"""This browser's runs. Call these inside a callback or a route: a cookie says which browser is asking."""

import hashlib
import secrets
from pathlib import Path
from typing import Any

from flask import Flask, Response, current_app, request

from grace_dash.result import Result
from grace_dash.runs import Run, Runs

_COOKIE = "grace_browser"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def install(server: Flask, runs: Runs) -> None:
    server.extensions["grace_dash.runs"] = runs

    @server.after_request
    def remember(response: Response) -> Response:
        """Each load of the page renews the cookie. Scripts and images never set it, so they cannot race."""
        if response.status_code == 200 and (response.mimetype == "text/html" or _COOKIE in request.environ):
            response.set_cookie(
                _COOKIE,
                _secret(),
                _COOKIE_SECONDS,
                path=runs.config.cookie_path,
                httponly=True,
                samesite="Lax",
            )
        return response


def _secret() -> str:
    return request.cookies.get(_COOKIE) or request.environ.setdefault(_COOKIE, secrets.token_urlsafe(32))


def browser() -> str:
    """An opaque id of this browser, from which its cookie cannot be worked out."""
    return hashlib.sha256(_secret().encode()).hexdigest()[:32]


def runs(server: Flask | None = None) -> Runs:
    """The runs of all browsers."""
    return (server or current_app).extensions["grace_dash.runs"]


def reference(run: Run) -> dict[str, Any]:
    """What the `RUN` store holds for a run. It is `live` while the search goes on."""
    return {"id": run.id, "revision": run.revision, "live": run.active}


def result(run: dict[str, Any] | None) -> Result | None:
    """The cached answer for the data of the `RUN` store. None if it is gone, or is another browser's."""
    return runs().result(browser(), run["id"], run.get("revision")) if run else None


def adopt(opened: Result) -> dict[str, Any]:
    """Keep a result as one of this browser's runs, and give the data for the `RUN` store."""
    return reference(runs().adopt(browser(), opened))


def history() -> list[Run]:
    """This browser's runs, the newest first."""
    return runs().history(browser())


def folder() -> Path:
    """A private folder for this browser's uploads. Files go after a week, or sooner if space runs short."""
    return runs().store.scratch(browser())
