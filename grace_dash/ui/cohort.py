"""The cohort dialog: many results as one heat map, beside a list from which each can be opened.

assets/cohort.js sends the files one by one. Each is kept, packed, in this browser's folder on the server.
"""

import shutil
from collections import Counter
from pathlib import Path, PurePath
from typing import Any

import dash_mantine_components as dmc
import msgspec
from dash import Dash, Input, Output, State, ctx, dcc, html, no_update, set_props
from flask import request

from grace_dash import formats
from grace_dash.errors import GraceError, InputError
from grace_dash.figures.heatmap import heatmap
from grace_dash.formats.files import write_bytes
from grace_dash.problem import Problem
from grace_dash.runs.cohort import RESULT_SUFFIX, Subject, group
from grace_dash.runs.packing import pack, unpack
from grace_dash.ui import endpoints, ids, session
from grace_dash.ui.icons import icon

DIALOG, LOADED, CHOSEN, MEASURE = "cohort", "cohort-loaded", "cohort-chosen", "cohort-measure"

_MEASURES = {
    "share": (
        "Mean share",
        "Each subject's share of listed graphs with the edge, averaged. Shares are not probabilities.",
    ),
    "certain": ("Certain in", "The part of the subjects in which the edge is proven to be in every graph."),
    "possible": ("Possible in", "The part of the subjects in which some graph is known to have the edge."),
}


def layout() -> html.Div:
    """The button for the header, with its dialog."""
    button = dmc.Button(
        "Cohort", id="cohort-open", variant="subtle", color="gray", size="compact-md", fz="sm"
    )
    measures = [{"value": value, "label": label} for value, (label, _) in _MEASURES.items()]
    tools = [
        dmc.Button("Choose result files", id="cohort-choose", size="xs", leftSection=icon("open", 14)),
        html.Span(id="cohort-progress", className="hint", role="status"),
        dmc.SegmentedControl(id=MEASURE, data=measures, value="share", size="xs", ml="auto"),
    ]
    panes = [html.Div(id="cohort-subjects"), html.Div(id="cohort-map")]
    dialog = dmc.Modal(
        [html.Div(tools, className="cohort-tools"), html.Div(panes, className="cohort-body")],
        id=DIALOG,
        title=html.Span("A cohort's results", className="pane-title"),
        size="min(1180px, 94vw)",
        centered=True,
        closeButtonProps={"aria-label": "Close the cohort"},
    )
    return html.Div([button, dialog, dcc.Store(LOADED), dcc.Store(CHOSEN)])


def _folder() -> Path:
    return session.folder() / "cohort"


def _begin(_: object) -> bool:
    shutil.rmtree(_folder(), ignore_errors=True)
    _folder().mkdir(exist_ok=True)
    return True


def _add(form: dict[str, str]) -> bool:
    upload = request.files["file"]
    name, number = upload.filename or "", int(form["number"])
    result = formats.load(upload.read(), name).result
    if result is None:
        raise InputError(f"{name} holds a problem, not a result.")
    subject = Subject.of(
        name.removesuffix(RESULT_SUFFIX) if RESULT_SUFFIX in name else PurePath(name).stem, result
    )
    write_bytes(
        _folder() / f"{number}.result", msgspec.msgpack.encode([result.problem.to_dict(), pack(result)])
    )
    write_bytes(_folder() / f"{number}.subject", msgspec.json.encode(subject))
    return True


def _subjects() -> dict[int, Subject]:
    files = {int(file.stem): file for file in _folder().glob("*.subject")}
    return {number: msgspec.json.decode(files[number].read_bytes(), type=Subject) for number in sorted(files)}


def _summary(subjects: list[Subject]) -> str:
    answered = [subject for subject in subjects if subject.members]
    said = [f"Over {len(answered):,} of {len(subjects):,} results."]
    if len(answered) < len(subjects):
        said.append("Those with no graph are left out.")
    endings = Counter(subject.ending for subject in answered if not subject.settled)
    if endings:
        said.append(f"Incomplete: {', '.join(f'{count} {ending}' for ending, count in endings.items())}.")
    if len({frozenset(subject.nodes) for subject in answered}) > 1:
        said.append("Their nodes differ: each cell is over the subjects that have both of its nodes.")
    return " ".join(said)


def _row(number: int, subject: Subject) -> html.Button:
    ending = "" if subject.settled else f" · {subject.ending}"
    lines = [html.Strong(subject.name), html.Span(subject.headline + ending, className="hint")]
    return html.Button(lines, title="Open this result", value=str(number))


def _map(subjects: list[Subject], measure: str, theme: Any) -> Any:
    if not subjects:
        lines = [
            html.P("Choose many result files to see which causal edges the subjects share."),
            html.P(["Make them with ", html.Code("grace-dash batch FILE… -o FOLDER"), ", or with Save."]),
        ]
        return html.Div(lines, className="empty")
    label, meaning = _MEASURES[measure]
    try:
        shared = group(subjects)
    except InputError as error:
        return html.Div(str(error), className="empty")
    figure = heatmap(
        getattr(shared, measure), shared.nodes, title=label, limits=(0, 1), number=".0%", theme=theme
    )
    config: Any = {"displaylogo": False, "modeBarButtons": [["toImage", "resetScale2d"]]}
    return [
        dcc.Graph(figure=figure, config=config, responsive=True, style={"flex": 1, "minHeight": 0}),
        html.P(f"{meaning} {_summary(subjects)}", className="hint"),
    ]


def register(app: Dash) -> None:
    endpoints.expose(app, "cohort-begin", _begin)
    endpoints.expose(app, "cohort-add", _add)

    @app.callback(
        Output("cohort-subjects", "children"),
        Output("cohort-map", "children"),
        Input(LOADED, "data"),
        Input(MEASURE, "value"),
        State(ids.THEME, "data"),
        prevent_initial_call=True,
    )
    def show(_: object, measure: str, theme: str | None) -> Any:
        subjects = _subjects()
        rows = (
            no_update if ctx.triggered_id == MEASURE else [_row(*numbered) for numbered in subjects.items()]
        )
        return rows, _map(list(subjects.values()), measure, theme or "light")

    @app.callback(Input(CHOSEN, "data"), prevent_initial_call=True)
    def open_subject(chosen: dict[str, Any]) -> None:
        try:
            stored = (_folder() / f"{int(chosen['number'])}.result").read_bytes()
        except FileNotFoundError:
            raise GraceError("That result is no longer on the server. Choose the files again.") from None
        document, answer = msgspec.msgpack.decode(stored)
        document.setdefault("title", chosen["name"])
        set_props(ids.INCOMING, {"data": {"problem": document}})
        set_props(ids.RUN, {"data": session.adopt(unpack(answer, Problem.from_dict(document)))})
        set_props(DIALOG, {"opened": False})
