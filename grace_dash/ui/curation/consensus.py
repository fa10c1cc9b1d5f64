"""The Consensus tab: what the class agrees on, as one graph and one heat map."""

from typing import Any

import dash_mantine_components as dmc
import numpy as np
from dash import ClientsideFunction, Dash, Input, Output, State, dcc, html

from grace_dash import curation
from grace_dash.figures import Edge, Look, Style, Theme, compressed, heatmap
from grace_dash.formats.words import counted
from grace_dash.graph import Graph, Pair
from grace_dash.problem import Problem
from grace_dash.publish.pictures import percent
from grace_dash.result import Result
from grace_dash.ui import drawing
from grace_dash.ui.curation import parts, tab
from grace_dash.ui.curation.parts import answer
from grace_dash.ui.keys import key
from grace_dash.ui.screen import Screen, screen_of

NAME, TITLE = "consensus", "Consensus"

_LABELLED_UP_TO = 12
_PRINTED_UP_TO_NODES = 9
_MOST_TICKS = 20


def layout() -> html.Div:
    whole = html.Div(
        dmc.Switch(id="consensus-whole", label="All nodes", size="xs"), id="consensus-large", hidden=True
    )
    return tab.frame(
        NAME,
        html.Div(
            [html.Div(id="consensus-legend", className="curation-legend"), whole, parts.rate_picker(NAME)],
            className="curation-bar",
        ),
        html.Div(
            [drawing.layout("consensus-graph"), parts.plot("consensus-map")],
            className="curation-pair",
        ),
        html.Div(id="consensus-edge", className="curation-bar curation-picked", role="status"),
        html.P(id="consensus-scope", className="hint curation-remark"),
        dcc.Store("consensus-nodes"),
        dcc.Store("consensus-pair"),
    )


def register(app: Dash) -> None:
    drawing.register(app, "consensus-graph")
    app.clientside_callback(
        ClientsideFunction("curation", "pick"),
        Output("consensus-pair", "data"),
        Input("consensus-graph-click", "data"),
        Input("consensus-map-figure", "clickData", allow_optional=True),
        State("consensus-nodes", "data"),
        prevent_initial_call=True,
    )
    outputs = [
        Output("consensus-graph-data", "data"),
        Output("consensus-nodes", "data"),
        Output("consensus-large", "hidden"),
        *(Output(f"consensus-{part}", "children") for part in ("map", "legend", "scope")),
        *parts.rate_outputs(NAME),
    ]

    @tab.on_result(app, NAME, outputs, Input("consensus-rate", "value"), Input("consensus-whole", "checked"))
    def render(screen: Screen, result: Result, picked: str, whole: bool | None) -> list:
        rate, picker = parts.picked_rate(result, picked)
        agreed, problem = curation.consensus(result, rate), result.problem
        edges, graph = agreed.edges(), Graph(agreed.nodes, agreed.held)
        unsettled = [(edge.source, edge.target) for edge in edges if edge.standing == "open"]
        large = len(graph) > parts.READABLE_NODES
        look = screen.look if large and whole else parts.close_up(screen.look, screen.focus, unsettled, graph)
        nodes = [name for name in graph.nodes if name in look.colors]
        return [
            drawing.encode(compressed(graph, look, _styles(edges, problem, look)), screen.theme),
            nodes,
            not large,
            parts.plotted("consensus-map", _heat_map(agreed, problem, nodes, screen.theme)),
            _legend(agreed, edges, problem),
            f"{agreed.scope()} {parts.extent(look, graph)}",
            *picker,
        ]

    @app.callback(
        Output("consensus-edge", "children"),
        Input("consensus-screen", "data"),
        Input("consensus-rate", "value"),
        Input("consensus-pair", "data"),
        prevent_initial_call=True,
    )
    def describe(data: dict[str, Any] | None, picked: str, pair: list[str] | None) -> Any:
        result = screen_of(data).result if data and pair else None
        if not result or not pair or not set(pair) <= set(result.problem.nodes):
            return html.Span("Click an edge or a cell to require it or rule it out.", className="hint")
        return _edge(result, parts.picked_rate(result, picked)[0], (pair[0], pair[1]))


def _styles(edges: list[curation.EdgeShare], problem: Problem, look: Look) -> dict[Edge, Style]:
    drawn = [edge for edge in edges if edge.source in look.colors and edge.target in look.colors]
    labelled = sum(edge.standing != "certain" for edge in drawn) <= _LABELLED_UP_TO

    def style(edge: curation.EdgeShare) -> Style:
        if (edge.source, edge.target) in problem.known_present:
            return Style("known")
        if edge.standing == "certain":
            return Style("certain")
        return Style("possible", percent(edge.share) if labelled else "", round(0.7 + 1.3 * edge.share, 1))

    return {Edge(edge.source, edge.target): style(edge) for edge in drawn}


def _heat_map(agreed: curation.Consensus, problem: Problem, nodes: list[str], theme: Theme) -> dict[str, Any]:
    """A small map has its shares printed. In a larger one, a dot tells a faint share from none."""
    rows = [problem.graph.index[name] for name in nodes]
    cells, printed = np.ix_(rows, rows), len(nodes) <= _PRINTED_UP_TO_NODES
    shares, held = agreed.shares[cells], agreed.held[cells]
    marks = np.full(shares.shape, "", object)
    marks[held] = [percent(share) if printed else "·" * (share < 0.1) for share in shares[held].tolist()]
    if agreed.certain is not None:
        marks[agreed.certain.directed[cells]] = "●"
    marks[problem.required[cells]], marks[problem.forbidden[cells]] = "✓", "×"
    figure = heatmap(shares, nodes, title="share", limits=(0, 1), number=".0%", text=marks, theme=theme)
    figure["data"][0]["showscale"] = not printed
    for axis in (figure["layout"]["xaxis"], figure["layout"]["yaxis"]):
        every = -(-len(axis["tickvals"]) // _MOST_TICKS)
        axis |= {"tickvals": axis["tickvals"][::every], "ticktext": axis["ticktext"][::every]}
    return figure


def _legend(agreed: curation.Consensus, edges: list[curation.EdgeShare], problem: Problem) -> list[html.Span]:
    some = sum(edge.standing == "open" for edge in edges)
    every, none = len(edges) - some, len(agreed.nodes) ** 2 - len(edges)
    if agreed.certain is None:
        first = key("possible", f"{counted(every, 'edge')} in every listed graph")
    else:
        first = key("certain", f"{counted(every, 'edge')} in every graph ●")
    last = html.Span(f"{none:,} in none" + (" of those listed" if agreed.possible is None else ""))
    known = [key("known", "required ✓")] * bool(problem.known_present)
    ruled_out = [html.Span("ruled out ×")] * bool(problem.known_absent)
    return [first, key("possible", f"{some:,} in some"), last, *known, *ruled_out]


def _edge(result: Result, rate: int | None, pair: Pair) -> list:
    """What is known of an edge, and the buttons that settle it, with the count that each leaves."""
    problem, name = result.problem, html.B(str(Edge(*pair)))
    if pair in problem.known_present | problem.known_absent:
        state = "is required." if pair in problem.known_present else "is ruled out."
        return [html.Span([name, f" {state}"]), answer("Reopen", unknown=[pair])]
    cell = problem.graph.index[pair[0]], problem.graph.index[pair[1]]
    overall = curation.consensus(result)
    agreed = overall if rate is None else curation.consensus(result, rate)
    graphs = counted(agreed.count, "graph" if agreed.whole else "listed graph")
    where = "" if rate is None else f" at rate {rate}"
    yes = int(overall.counts[cell])
    return [
        html.Span(
            [name, f" is in {agreed.counts[cell]:,} of {graphs}{where} ({percent(agreed.shares[cell])})."]
        ),
        answer(["Require", html.Small(f"{yes:,}")], present=[pair]),
        answer(["Rule out", html.Small(f"{overall.count - yes:,}")], absent=[pair]),
    ]
