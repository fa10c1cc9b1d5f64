"""The Hypothesis tab: a causal graph of the user's own, held against the measurement. It needs no solve."""

from typing import Any

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, Output, State, dcc, html, no_update
from dash.development.base_component import Component

from grace_dash import curation
from grace_dash.curation.comparison import over
from grace_dash.errors import InputError
from grace_dash.figures import Edge, Look, Style, compressed
from grace_dash.figures.member import edge_of, misfit_styles
from grace_dash.formats.words import counted
from grace_dash.graph import Graph, Pair
from grace_dash.problem import Problem
from grace_dash.ui import drawing, endpoints
from grace_dash.ui.attributes import aria, dataset
from grace_dash.ui.curation import parts, tab
from grace_dash.ui.curation.parts import heading, remark
from grace_dash.ui.editor import Editor
from grace_dash.ui.keys import key
from grace_dash.ui.screen import screen_of

NAME, TITLE = "hypothesis", "Hypothesis"

_EDITOR = Editor(NAME, "Your graph", causal=True, fixed_nodes=True)
_BUTTON: dict[str, Any] = {"variant": "default", "size": "compact-xs"}
_INVITATION = "Draw the causal graph that you believe in, type it as arrows, or open it from a file."


def layout() -> html.Div:
    starts = [
        dmc.Button("Start from a member", id="hypothesis-member", **_BUTTON),
        dmc.Button("Open…", **_BUTTON, **dataset(hypothesis="open")),
        dmc.Button("Clear", **_BUTTON, **dataset(hypothesis="clear")),
    ]
    report = [
        html.Div(id="hypothesis-verdict", role="status"),
        html.Div("Cost at each rate. Click a bar for its details.", className="hint curation-caption"),
        html.Div(
            id="hypothesis-costs", className="curation-costs", role="group", **aria(label="Cost at each rate")
        ),
        drawing.layout("hypothesis-graph"),
        html.Div(id="hypothesis-details", className="curation-scroll"),
    ]
    return tab.frame(
        NAME,
        html.Div([_EDITOR.layout(), html.Div(starts, className="pane-row")], className="pane"),
        html.Div(report, className="curation-column"),
        dcc.Store("hypothesis-rate"),
        dcc.Store("hypothesis-edges"),
    )


def register(app: Dash) -> None:
    drawing.register(app, "hypothesis-graph")
    _EDITOR.register(app)
    endpoints.expose(app, "hypothesis", _opened)
    app.clientside_callback(ClientsideFunction("hypothesis", "start"), Input("hypothesis-screen", "data"))
    app.clientside_callback(
        ClientsideFunction("hypothesis", "draw"), Input("hypothesis-edges", "data"), prevent_initial_call=True
    )

    @app.callback(
        Output("hypothesis-edges", "data"),
        Input("hypothesis-member", "n_clicks"),
        State("hypothesis-screen", "data"),
        prevent_initial_call=True,
    )
    def start_from_member(clicks: int | None, data: dict[str, Any]) -> Any:
        if not clicks:
            return no_update
        screen = screen_of(data)
        if not screen.result or not screen.result.members:
            raise InputError("There is no graph to start from yet. Press Solve first.")
        return over(screen.problem.graph, screen.result.members[screen.member].graph).directed_edges

    @app.callback(
        Output("hypothesis-graph-data", "data"),
        *(Output(f"hypothesis-{part}", "children") for part in ("verdict", "costs", "details")),
        tab.feed(app, NAME),
        Input(_EDITOR.store, "data"),
        Input("hypothesis-rate", "data"),
        prevent_initial_call=True,
    )
    def render(data: dict[str, Any] | None, document: dict[str, Any] | None, picked: int | None) -> Any:
        if not data or not document:
            return [no_update] * 4
        screen = screen_of(data)
        problem = screen.problem
        aside = len(document.get("aside", ()))
        notes = [remark(f"Set aside for want of their nodes: {counted(aside, 'edge')}.")] * bool(aside)
        if not document["directed"] or tuple(document["nodes"]) != problem.nodes:
            look = parts.close_up(Look.of(problem.graph, problem.positions), screen.focus, (), problem.graph)
            measured = drawing.encode(
                compressed(problem.graph, look), screen.theme, "The measured graph to explain"
            )
            notes.append(remark(parts.extent(look, problem.graph)))
            return measured, _INVITATION, None, notes
        found = curation.assess(problem, Graph.from_edges(problem.nodes, document["directed"]))
        rate = picked if picked in found.costs else found.rates[0]
        detail = curation.disagreement(problem, found.graph, rate)
        styles = misfit_styles(detail)
        look = parts.close_up(
            Look.of(problem.graph, problem.positions), screen.focus, styles, detail.seen, problem.graph
        )
        result = (
            screen.result if screen.current and screen.result and not screen.result.settings.exact else None
        )
        title = f"Its measurement at {curation.rate_label(rate, problem.interval)}, cost {detail.cost:.10g}"
        return (
            drawing.encode(
                compressed(detail.seen, look, _thinned(detail.seen) | styles), screen.theme, title
            ),
            found.verdict(result),
            _bars(found, rate, problem.interval),
            [*notes, *_details(detail, problem), remark(parts.extent(look, problem.graph))],
        )


def _opened(question: dict[str, Any]) -> list[Pair]:
    """The edges of a graph from a file, which must be causal and lie on the problem's nodes."""
    return over(Graph(question["onto"]), Problem.from_dict(question["graph"]).graph).directed_edges


def _bars(found: curation.Assessment, chosen: int, interval: float | None) -> list[html.Button]:
    highest, every = max(found.costs.values()) or 1, 1 + len(found.costs) // 25

    def bar(rate: int, cost: float) -> html.Button:
        words = f"Cost {cost:.10g} at {curation.rate_label(rate, interval)}"
        return html.Button(
            [html.I(style={"height": f"{cost / highest:.0%}"})],
            title=words,
            className="curation-least" if cost == found.cost else None,
            **aria(label=words, pressed=str(rate == chosen).lower()),
            **dataset(rate=str(rate), tick=str(rate) if rate % every == 0 else ""),
        )

    return [bar(rate, cost) for rate, cost in found.costs.items()]


def _thinned(seen: Graph) -> dict[Edge, Style]:
    """The edges on which the two agree stand back."""
    links = [Edge(*pair, True) for pair in seen.bidirected_edges]
    return dict.fromkeys([*(Edge(*pair) for pair in seen.directed_edges), *links], Style("dense"))


def _details(detail: curation.Disagreement, problem: Problem) -> list[Component]:
    lists: list[Component] = []
    if detail.contradicted:
        rows = [
            (Edge(*pair), "known to be present" if pair in problem.known_present else "known to be absent")
            for pair in detail.contradicted
        ]
        lists += [heading("Against what is known"), parts.edge_rows(rows)]
    for title, penalties in (
        (key("added", "Predicted, but not measured"), detail.added),
        (key("dropped", "Measured, but not explained"), detail.dropped),
        ("Priors that it goes against", detail.priors),
    ):
        if penalties:
            total = f"cost {sum(penalty.cost for penalty in penalties):.8g}"
            rows = [(edge_of(penalty), f"{penalty.cost:.3g}") for penalty in penalties]
            lists += [heading(title, total), parts.edge_rows(rows)]
    return lists or [remark("It predicts every measured edge, and no other.")]
