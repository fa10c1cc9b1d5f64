"""The Members tab: one member at a time, paged on the server. Its script is members.js."""

from hashlib import sha256
from typing import Any

import msgspec
import numpy as np
from dash import Dash, html

from grace_dash import curation
from grace_dash.figures import Theme, svg_uri
from grace_dash.figures.member import VIEWS, member_views, thumbnail
from grace_dash.members import Integers
from grace_dash.result import Result
from grace_dash.ui import drawing, endpoints, screen
from grace_dash.ui.attributes import aria, dataset
from grace_dash.ui.icons import icon
from grace_dash.ui.keys import key
from grace_dash.ui.results import remarks

NAME, TITLE = "members", "Members"

_STRIP = 8


def layout() -> html.Div:
    def button(name: str, action: str, label: str) -> html.Button:
        return html.Button(
            icon(name),
            id=f"member-{action}",
            className="tool",
            title=label,
            **aria(label=label),
            **dataset(member=action),
        )

    bar = [
        button("left", "previous", "Previous graph (←)"),
        html.Span(id="member-place", className="labelled"),
        button("right", "next", "Next graph (→)"),
        button("star", "starred", "Star this graph"),
        button("close", "rejected", "Reject this graph"),
        html.Div(id="member-controls"),
    ]
    keys = [key("", "directed"), key("bidirected", "bidirected: a hidden common cause")]
    keys += [key("known", "required"), key("added", "added (+cost)"), key("dropped", "dropped (−cost)")]
    body = [
        html.Div([drawing.layout(f"member-{view}") for view in VIEWS], className="members-views"),
        html.Div([*keys, html.Span("pale nodes: unmeasured steps")], id="member-keys", className="hint"),
        html.Div(id="member-remark", role="status"),
        html.Div(id="member-strip"),
    ]
    return html.Div(
        [
            html.Div(bar, className="members-bar"),
            html.Div(id="member-filters", className="members-bar"),
            html.Div(id="member-empty", className="empty"),
            html.Div(body, className="members-body"),
        ],
        id=NAME,
    )


def register(app: Dash) -> None:
    endpoints.expose(app, "member", answer)
    for view in VIEWS:
        drawing.register(app, f"member-{view}")


def answer(question: dict[str, Any]) -> dict[str, Any]:
    """The member at a `place` among those that pass the `filters`, or the `pinned` graph if it is there."""
    work = screen.recall(question["key"])
    if work is None:
        return {"forgotten": True}
    result = work.result
    rows = curation.select(result, **question["filters"]) if result else np.empty(0, np.intp)
    if result is None or not len(rows):
        return {"count": 0, "advice": remarks.advice(work)}
    place = _place(result, rows, question["place"], question["pinned"])
    row, theme = int(rows[place]), question["theme"]
    member, problem = result.members[row], result.problem
    wanted = [question["rate"], *(question["filters"].get("rates") or ())]
    rate = next((rate for rate in wanted if rate in member.rates), member.rates[0])
    misfit = curation.disagreement(problem, member.graph, rate, result.settings.exact)
    clicked = remarks.clicked(result, member, misfit, question["clicked"])
    focus = [name for name in question["focus"] if name in work.look.colors]
    whole = question.get("whole", False)
    views = member_views(result, row, rate, focus, work.look, misfit, clicked.causal, clicked.measured, whole)
    # Members mostly share their measured views, which are the larger: the browser keeps what it has.
    digests = {name: sha256(msgspec.json.encode([view, theme])).hexdigest() for name, view in views.items()}
    start = place - place % _STRIP
    strip = rows[start : start + _STRIP].tolist()
    strip_key = f"{question['key']} {theme} {strip} {start} {focus}"
    return {
        "count": len(rows),
        "place": place,
        "row": row,
        "edges": member.edges,
        "rate": rate,
        "rates": [[rate, remarks.rate_words(rate, problem.interval)] for rate in member.rates],
        "markable": set(problem.nodes) == set(work.problem.nodes),
        "digests": digests,
        "views": {
            f"member-{name}": drawing.encode(picture, theme, title)
            for name, (title, picture) in views.items()
            if digests[name] != question["digests"].get(name)
        },
        "keys": [bool(problem.known_present), bool(misfit.added), bool(misfit.dropped)],
        "remark": clicked.words or remarks.fit(member, misfit),
        "choice": clicked.choice if work.current else None,
        "strip_key": strip_key,
        "strip": None
        if strip_key == question["strip_key"]
        else _strip(work, result, strip, start, focus, theme),
    }


def _place(result: Result, rows: Integers, place: int, pinned: list[list[str]] | None) -> int:
    if pinned is not None:
        found = np.flatnonzero(rows == curation.row_of(result.members, ((s, t) for s, t in pinned)))
        place = int(found[0]) if len(found) else place
    return min(max(place, 0), len(rows) - 1)


def _strip(
    work: screen.Work, result: Result, rows: list[int], start: int, focus: list[str], theme: Theme
) -> list[dict[str, Any]]:
    return [
        {
            "place": place,
            "number": row + 1,
            "image": svg_uri(thumbnail(result, row, work.look, focus), theme),
            "verdict": work.marks[row].verdict if row in work.marks else None,
            "note": work.marks[row].note if row in work.marks else "",
        }
        for place, row in enumerate(rows, start)
    ]
