"""Who may use the server: the checks of host, origin and access token that come before every request."""

import hmac
import ipaddress
from urllib.parse import urlsplit

from flask import Flask, redirect, request
from werkzeug import Response

from grace_dash.runs import Config

_TOKEN_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>GRACE</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<form onsubmit="this.action = location.hash"
  style="max-width: 26em; margin: 20vh auto; font: 16px/1.5 system-ui, sans-serif">
<h1>GRACE</h1><p>{}</p>
<label>Access token <input name="token" type="password" autofocus required></label> <button>Enter</button>
</form></html>"""


def is_loopback(host: str | None) -> bool:
    """
    >>> [is_loopback(host) for host in ("localhost", "127.0.0.1", "::1", "0.0.0.0", "localhost.example")]
    [True, True, True, False, False]
    """
    try:
        return ipaddress.ip_address((host or "").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def install(server: Flask, config: Config) -> None:
    hosts = {_host_name(host) for host in config.hosts}

    def guard() -> Response | None:
        host = _host_name(request.host)
        if not (config.token or config.public):
            if not (is_loopback(host) and is_loopback(request.remote_addr)):
                return _refuse("This server answers only its own machine, by the name localhost.")
        elif hosts and host not in hosts and not is_loopback(host):
            return _refuse("This server does not go by that name.")
        if _is_cross_site(hosts):
            return _refuse("Requests from other sites are refused.")
        return _check_token(config.token, config.cookie_path) if config.token else None

    server.before_request_funcs.setdefault(None, []).insert(0, guard)

    @server.after_request
    def harden(response: Response) -> Response:
        response.headers.setdefault("X-Content-Type-Options", "nosniff")
        response.headers.setdefault("X-Frame-Options", "SAMEORIGIN")
        response.headers.setdefault("Referrer-Policy", "same-origin")
        return response


def _host_name(address: str) -> str:
    try:
        return urlsplit(address if "//" in address else f"//{address}").hostname or ""
    except ValueError:
        return ""


def _is_cross_site(hosts: set[str]) -> bool:
    """Another site may link to the page, and do nothing else. Another port of this host is another site."""
    if site := request.headers.get("Sec-Fetch-Site"):
        followed_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        return site not in ("same-origin", "none") and not followed_link
    # Browsers send that header only over HTTPS and to localhost.
    origin = request.headers.get("Origin")
    return (
        origin is not None and origin.partition("//")[2] != request.host and _host_name(origin) not in hosts
    )


def _check_token(token: str, path: str) -> Response | None:
    def matches(shown: str | None, wanted: str) -> bool:
        return hmac.compare_digest((shown or "").strip().encode(), wanted.encode())

    cookie = f"grace_token_{request.environ['SERVER_PORT']}"  # the ports of a host share its cookies
    proof = hmac.new(token.encode(), b"cookie", "sha256").hexdigest()
    if request.method == "GET" and matches(request.args.get("token"), token):
        response = redirect("/" + request.path.lstrip("/\\\t\r\n"))  # the token leaves the address bar
        response.set_cookie(cookie, proof, path=path, httponly=True, samesite="Lax")
        return response
    if matches(request.cookies.get(cookie), proof):
        return None
    why = "That token is not the right one." if "token" in request.args else "This server needs a token."
    return Response(
        _TOKEN_PAGE.format(f"{why} It was printed when the server started."), 403, mimetype="text/html"
    )


def _refuse(why: str) -> Response:
    return Response(why, 403, mimetype="text/plain")
