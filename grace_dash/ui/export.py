"""The Export menu: the report, tables, the logic program, the graph and pictures. See assets/export.js."""

import json
from typing import Any

import dash_mantine_components as dmc
from dash import Dash
from dash.development.base_component import Component
from flask import Response, jsonify, request

from grace_dash import figures, formats, publish
from grace_dash.formats.catalogue import for_suffix
from grace_dash.formats.draft import BIDIRECTED, weighted_edges
from grace_dash.problem import Problem
from grace_dash.publish import plots
from grace_dash.solver import logic_program
from grace_dash.ui import drawing, endpoints, session
from grace_dash.ui.attributes import dataset
from grace_dash.ui.menus import described, menu, result_on_screen
from grace_dash.ui.messages import wording

_TABLES = {"members": publish.members, "shares": publish.shares}


def layout() -> Component:
    def item(what: str, title: str, summary: str) -> Component:
        return dmc.MenuItem(described(title, summary), **dataset(export=what))

    def choice(what: str, title: str, summary: str, names: dict[str, str]) -> Component:
        items = [dmc.MenuItem(text, **dataset(export=what, format=name)) for name, text in names.items()]
        target = dmc.SubMenuTarget(dmc.SubMenuItem(described(title, summary)))
        return dmc.SubMenu([target, dmc.SubMenuDropdown(items, className="export-formats")])

    graph_formats = {name: entry.title for name, entry in formats.WRITABLE.items()}
    items = [
        item("report", "Report", "One HTML file, with figures and a methods paragraph"),
        item("pictures", "Pictures…", "Any view on screen as SVG, PNG or TikZ"),
        choice("members", "Members", "Every graph that was found", publish.TABLE_FORMATS),
        choice("shares", "Edge shares", "How many of the graphs have each edge", publish.TABLE_FORMATS),
        dmc.MenuDivider(),
        choice("graph", "Measured graph", "In another tool's format", graph_formats),
        item("program", "Logic program", "The problem, for plain clingo"),
    ]
    return menu("Export", "export", items)


def register(app: Dash) -> None:
    """Files can be large and binary, so they have a route of their own, with notices in a header."""

    endpoints.expose(app, "measured-drawing", _measured)
    endpoints.expose(app, "light-plot", plots.in_light)
    endpoints.expose(app, "plot-tikz", plots.plot_tikz)

    def view() -> Response:
        try:
            ending, content, notices = _file(request.get_json())
        except Exception as error:
            return jsonify(error=wording(error))
        about = json.dumps({"ending": ending, "notices": notices})
        return Response(content, mimetype="application/octet-stream", headers={"Grace-Export": about})

    app.server.add_url_rule(f"{app.config.routes_pathname_prefix}export", "export", view, methods=["POST"])


def _file(asked: dict[str, Any]) -> tuple[str, bytes | str, tuple[str, ...]]:
    """The end of the file's name, its content, and what the user should know about it."""
    what, format = asked["what"], asked.get("format", "")
    if what == "graph":
        content, notices = formats.dump(Problem.from_dict(asked["problem"]), format)
        ending = formats.WRITABLE[format].suffixes[0]
        return ending if for_suffix(ending) == format else f"-{format}{ending}", content, notices
    if what == "program":
        problem, result = Problem.from_dict(asked["problem"]), session.result(asked["run"])
        return "-program.lp", logic_program(problem, exact=bool(result and result.settings.exact)), ()
    result, current = result_on_screen(asked)
    notices = (
        () if current else ("This is the result from before your last edits. Solve again to update it.",)
    )
    if what == "report":
        return "-report.html", publish.report(result), notices
    return f"-{what}.{format}", _TABLES[what](result, format), notices


def _measured(asked: dict[str, Any]) -> dict[str, Any]:
    """The measured graph as a drawing. As on the canvas, an edge's width shows its weight."""
    problem, focus = Problem.from_dict(asked["problem"]), asked["focus"]
    look = figures.Look.of(problem.graph, problem.positions).around(focus, problem.graph)
    weights = {
        figures.Edge(source, target, kind == BIDIRECTED): weight
        for kind, source, target, weight in weighted_edges(problem)
    }
    most, varied = max(weights.values(), default=0), len(set(weights.values())) > 1
    styles = {
        edge: figures.Style(width=round(0.6 + 1.6 * weight / most, 1))
        for edge, weight in weights.items()
        if varied
    }
    return drawing.encode(figures.compressed(problem.graph, look, styles), asked["theme"], "Measured graph")
