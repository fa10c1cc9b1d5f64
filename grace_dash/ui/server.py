"""The app as it is served: with its runs, its guards and its path prefix, through waitress."""

import atexit
import logging
import secrets
import socket
import threading
import webbrowser
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urlencode
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress
from dash import Dash

from grace_dash import limits
from grace_dash.errors import GraceError
from grace_dash.runs import Config, Runs
from grace_dash.ui import guards, session
from grace_dash.ui.app import create_app

THREADS = 100
"""Each page that is following a solve keeps one of them waiting for news."""
BUFFER_BYTES = 32 * limits.MB
"""Requests and replies up to this size stay in memory, so the page works while the disk is full."""
REQUEST_BYTES = limits.FILE_BYTES * 4 // 3 + 10 * limits.MB
"""The largest file, in base64, with room for the rest of a request."""


def build(config: Config | None = None) -> Dash:
    """The app, ready for any threaded WSGI server with one process."""
    config = config or Config.from_environment()
    app = create_app(url_base_pathname=config.prefix)
    runs = Runs(config)
    atexit.register(runs.close)
    app.server.config.update(MAX_CONTENT_LENGTH=REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=REQUEST_BYTES)
    app.server.wsgi_app = _under(config.prefix, app.server.wsgi_app)
    session.install(app.server, runs)
    guards.install(app.server, config)
    return app


def secured(config: Config, host: str) -> Config:
    """Give a token to a server that others can reach, directly or through a proxy, unless it is public."""
    shared = config.hosts or not guards.is_loopback(host)
    if shared and not (config.token or config.public):
        return replace(config, token=secrets.token_hex(24))
    return config


def serve(config: Config, host: str, port: int, open_browser: bool) -> None:
    """Serve until interrupted. Port 0 is any free one."""
    config = secured(config, host)
    listener = _listen(host, port)
    app = build(config)
    runs = session.runs(app.server)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = waitress.create_server(
        app.server,
        sockets=[listener],
        threads=THREADS,
        connection_limit=500,
        max_request_body_size=REQUEST_BYTES,
        inbuf_overflow=BUFFER_BYTES,
        outbuf_overflow=BUFFER_BYTES,
        asyncore_use_poll=True,
    )
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    path = config.prefix + (f"?{urlencode({'token': config.token})}" if config.token else "")
    address = f"http://{name}:{listener.getsockname()[1]}{path}"
    try:
        runs.backend.prepare()
        print(f"GRACE is at {address}", flush=True)
        for public_name in config.hosts:
            print(f"Through the proxy: https://{public_name}{path}")
        print("Press Ctrl-C to stop.", flush=True)
        if open_browser and guards.is_loopback(host):
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run()
    finally:
        runs.close()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise GraceError(
            f"Cannot serve at {host}, port {port}: {error}. Choose another with --port."
        ) from None


def _under(prefix: str, application: WSGIApplication) -> WSGIApplication:
    """Some proxies strip the prefix from a request and some keep it. Both work."""

    def prefixed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "").removeprefix(prefix.rstrip("/") + "/")
        environ["PATH_INFO"] = prefix if f"{path}/" == prefix else prefix + path.lstrip("/")
        return application(environ, start_response)

    return prefixed
