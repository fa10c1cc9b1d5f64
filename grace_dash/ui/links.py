"""Links that carry a whole problem in the URL's fragment, so that nothing is stored on a server."""

import base64
import re
import zlib
from typing import Any
from uuid import uuid4

import msgspec
from dash import ClientsideFunction, Dash, Input, dcc, set_props

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.problem import Problem
from grace_dash.ui import endpoints

_VERSION = 1
_OFFER = "link-offer"
_DAMAGED = "This link is damaged, perhaps cut short when it was sent. Ask for it again, or for the file."


def encode(payload: dict[str, Any]) -> str:
    """The fragment, without its "#", for `{"problem": document}` and any further keys."""
    packed = zlib.compress(msgspec.json.encode(payload), 9)
    return f"grace{_VERSION}={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def decode(fragment: str) -> dict[str, Any]:
    """The payload of a fragment, with its problem checked.

    >>> decode(encode({"problem": {"nodes": ["A"]}, "rate": 2}))["rate"]
    2
    """
    # Deflate packs about a thousand to one at most, so this limit also bounds what is unpacked.
    limits.require(len(fragment), limits.LINK_CHARACTERS, "This link is too long: its length")
    found = re.match(r"#?grace(\d{1,3})=([\w-]*)", fragment, re.ASCII)
    if not found:
        raise InputError(_DAMAGED)
    if int(found[1]) > _VERSION:
        raise InputError("This link was made by a newer grace-dash: upgrade to open it.")
    try:
        packed = base64.urlsafe_b64decode(found[2] + "==")
        payload = msgspec.json.decode(zlib.decompress(packed), type=dict[str, Any])
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise InputError(_DAMAGED) from None
    try:
        return payload | {"problem": Problem.from_dict(payload.get("problem")).to_dict()}
    except InputError as error:
        raise InputError(f"This link does not hold a sound problem. {error}") from None


def offer(payload: dict[str, Any], page: str) -> None:
    """From a callback: copy a link to "explore" or "learn". If too large, offer a file."""
    fragment = encode(payload)
    fits = len(fragment) < limits.LINK_CHARACTERS
    offered = {"fragment": fragment} if fits else {"problem": payload["problem"]}
    set_props(_OFFER, {"data": offered | {"page": page, "id": uuid4().hex}})


def layout() -> dcc.Store:
    return dcc.Store(_OFFER)


def register(app: Dash) -> None:
    endpoints.expose(app, "link", decode)
    app.clientside_callback(
        ClientsideFunction("links", "offer"), Input(_OFFER, "data"), prevent_initial_call=True
    )
