"""The Near misses tab: admit graphs close to the best, and see which conclusions and rates survive."""

import dash_mantine_components as dmc
from dash import Dash, Output, State, dcc, html, set_props
from dash.development.base_component import Component

from grace_dash import curation
from grace_dash.figures import Edge, Style, compressed
from grace_dash.formats.words import counted
from grace_dash.graph import Graph
from grace_dash.result import Result
from grace_dash.ui import drawing
from grace_dash.ui.curation import parts, tab
from grace_dash.ui.curation.parts import heading, remark
from grace_dash.ui.curation.rate_chart import rate_chart
from grace_dash.ui.keys import key
from grace_dash.ui.screen import Screen

NAME, TITLE = "near", "Near misses"

_LABELLED_UP_TO = 24
_MOST_LEVELS = 4


def layout() -> html.Div:
    tolerance = dmc.NumberInput(id="near-tolerance", value=1, min=0, allowNegative=False, size="xs", w=80)
    control = [
        html.Label("Admit graphs that cost up to", htmlFor="near-tolerance"),
        tolerance,
        html.Span("more than the best"),
        dmc.Button("Admit", id="near-admit", size="xs", variant="light"),
    ]
    keys = [key("certain", "survives"), key("dropped", "lost in a near miss"), key("added", "gained in one")]
    graph = [
        html.Div(id="near-summary", role="status"),
        drawing.layout("near-graph"),
        html.Div([*keys, key("possible", "open among the best")], className="curation-legend"),
    ]
    rates = [
        heading("Best cost by rate"),
        parts.plot("near-rates"),
        html.Div(id="near-lost", className="curation-scroll"),
    ]
    return tab.frame(
        NAME,
        html.Div(control, className="curation-bar"),
        html.Div(
            [html.Div(part, className="curation-column") for part in (graph, rates)],
            className="curation-pair",
        ),
        dcc.Store("near-solved", data=0),
    )


def register(app: Dash) -> None:
    drawing.register(app, "near-graph")
    outputs = [
        Output("near-graph-data", "data"),
        *(Output(f"near-{part}", "children") for part in ("summary", "rates", "lost")),
        Output("near-solved", "data"),
    ]

    @tab.on_result(app, NAME, outputs, State("near-solved", "data"))
    def render(screen: Screen, result: Result, before: float) -> list:
        tolerance, found = result.settings.tolerance, curation.survival(result)
        if tolerance != before:  # what is being typed stays, however often a running solve reports
            set_props("near-tolerance", {"value": tolerance})
        styles = _styles(result, found)
        graph = Graph.from_edges(result.problem.nodes, [edge[:2] for edge in styles])
        look = parts.close_up(screen.look, screen.focus, map(_edge, found.overturned), graph)
        return [
            drawing.encode(compressed(graph, look, styles), screen.theme),
            [*_summary(result, found), remark(parts.extent(look, graph))],
            parts.plotted("near-rates", rate_chart(result, screen.theme)),
            _overturned(found),
            tolerance,
        ]


def _edge(lost: curation.Overturned) -> Edge:
    return Edge(lost.source, lost.target)


def _margin(lost: curation.Overturned) -> str:
    return "" if lost.margin is None else f"+{lost.margin:.3g}"


def _styles(result: Result, found: curation.Survival) -> dict[Edge, Style]:
    labelled = len(found.overturned) <= _LABELLED_UP_TO
    held = result.problem.graph.pairs(curation.consensus(result).held)
    styles = {Edge(*pair): Style("possible") for pair in held} | {
        Edge(*pair): Style("certain") for pair in found.kept
    }
    for lost in found.overturned:
        styles[_edge(lost)] = Style(
            "dropped" if lost.present else "added", _margin(lost) if labelled else "", 1.4
        )
    return styles


def _summary(result: Result, found: curation.Survival) -> list[Component]:
    if not result.settings.tolerance or result.settings.exact:
        step = "Press Admit to see which edges would hold if the measured graph had an error or two."
        return [html.Div("Only the best graphs are admitted."), remark(step)]
    agreed = len(found.kept) + sum(lost.present for lost in found.overturned)
    best = "every best graph" if result.status == "complete" else "every best graph listed"
    verdict = f"Surviving: {len(found.kept):,} of the {counted(agreed, 'edge')} in {best}."
    levels = [f"{count:,} at cost {cost:.4g}" for cost, count in found.levels.items()]
    listed = ", ".join(levels[:_MOST_LEVELS]) + (", …" if len(levels) > _MOST_LEVELS else "")
    doubt = "" if found.established else " Graphs that are not listed may overturn more."
    return [html.Div(verdict), remark(f"{counted(len(result.members), 'graph')}: {listed}.{doubt}")]


def _overturned(found: curation.Survival) -> list[Component]:
    lists: list[Component] = []
    for present, title in ((True, key("dropped", "Lost")), (False, key("added", "Gained"))):
        rows = [
            (_edge(lost), _margin(lost) or "unlisted") for lost in found.overturned if lost.present == present
        ]
        if rows:
            lists += [heading(title, "at this extra cost"), parts.edge_rows(rows)]
    return lists
