"""Small pieces that the tabs share."""

import json
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import Any

import dash_mantine_components as dmc
from dash import Output, dcc, html

from grace_dash import curation
from grace_dash.figures import LAYOUTS, Edge, Look
from grace_dash.graph import Graph, Pair
from grace_dash.result import Result
from grace_dash.ui.attributes import aria, dataset

_MOST_ROWS = 40
_ANY_RATE = "any"
READABLE_NODES = 30
_CLOSE_UP_NODES = 12
_CLOSE_UP_FRAME = (440, 440)  # its edges mostly join neighbours on the ring, and need room for a label


def edge_list(pairs: Sequence[Pair], most: int = 6) -> str:
    """Edges in words. A line breaks between them, never at an arrow."""
    named = ", ".join(f"{source}\u00a0→\u00a0{target}" for source, target in pairs[:most])
    return f"{named} and {len(pairs) - most:,} more" if len(pairs) > most else named


def answer(
    children: Any, present: Sequence[Pair] = (), absent: Sequence[Pair] = (), unknown: Sequence[Pair] = ()
) -> html.Button:
    """A button that sets what is known of some edges, as one step that can be undone."""
    known = json.dumps({"present": present, "absent": absent, "unknown": unknown})
    return html.Button(children, className="answer", **dataset(answer=known))


def heading(title: str | html.Span, detail: str = "") -> html.H3:
    return html.H3([title, html.Span(detail, className="hint")], className="curation-heading")


def rate_picker(name: str) -> dmc.Select:
    return dmc.Select(
        id=f"{name}-rate", value=_ANY_RATE, allowDeselect=False, size="xs", w=190, **aria(label="Rate")
    )


def rate_outputs(name: str) -> list[Output]:
    return [Output(f"{name}-rate", prop) for prop in ("data", "value", "display")]


def picked_rate(result: Result, value: str | None) -> tuple[int | None, list[Any]]:
    """The rate that was picked, if the result still has it, and the picker's outputs. One rate needs none."""
    rates = {str(rate): rate for rate in result.rates} if len(result.rates) > 1 else {}
    interval = result.problem.interval
    options = [
        {"value": key, "label": f"At {curation.rate_label(rate, interval)}"} for key, rate in rates.items()
    ]
    data = [{"value": _ANY_RATE, "label": "At any rate"}, *options]
    return rates.get(value or ""), [
        data,
        value if value in rates else _ANY_RATE,
        "block" if rates else "none",
    ]


def plot(name: str) -> html.Div:
    """Where a Plotly figure will stand. It is empty until then, so that Plotly is not loaded."""
    return html.Div(id=name, className="curation-plot")


def plotted(name: str, figure: dict[str, Any]) -> dcc.Graph:
    return dcc.Graph(f"{name}-figure", figure=figure, responsive=True, config={"displayModeBar": False})


def close_up(look: Look, focus: Collection[str], edges: Iterable[Sequence[Any]], *graphs: Graph) -> Look:
    """The look of the chosen nodes. With none, a graph too large to read is cut down to a dozen in a circle.

    Those are the ends of the first `edges`, then their neighbours in the graphs.
    """
    if focus or len(look.colors) <= READABLE_NODES:
        return look.around(focus, *graphs)
    ends = [name for edge in islice(edges, _CLOSE_UP_NODES**2) for name in edge[:2]]
    kept = list(dict.fromkeys(ends or look.colors))[:_CLOSE_UP_NODES]
    kept = list(dict.fromkeys([*kept, *look.around(kept, *graphs).colors]))[:_CLOSE_UP_NODES]
    colors = {name: color for name, color in look.colors.items() if name in kept}
    return Look(colors, LAYOUTS["circle"](Graph(colors)), frame=_CLOSE_UP_FRAME)


def extent(look: Look, graph: Graph) -> str:
    """Says so when a drawing leaves nodes out."""
    if len(look.colors) == len(graph):
        return ""
    return f"Only {len(look.colors):,} of {len(graph):,} nodes are drawn. Choose a node to see around it."


def edge_rows(rows: Sequence[tuple[Edge, str]]) -> html.Ul:
    """A line for each edge with a remark on it, up to a screenful."""
    lines = [
        html.Li([html.Span(str(edge)), html.Span(remark, className="hint")])
        for edge, remark in rows[:_MOST_ROWS]
    ]
    if len(rows) > _MOST_ROWS:
        lines.append(html.Li(f"and {len(rows) - _MOST_ROWS:,} more", className="hint"))
    return html.Ul(lines, className="curation-rows")


def remark(text: str) -> html.P:
    return html.P(text, className="hint curation-remark")
