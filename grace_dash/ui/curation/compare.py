"""The Compare tab: two members side by side, with their differences marked."""

from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, State, dcc, html

from grace_dash import curation
from grace_dash.figures import Edge, Style, compressed
from grace_dash.formats.words import counted
from grace_dash.graph import Pair
from grace_dash.members import Member
from grace_dash.result import Result, rates_in_words
from grace_dash.ui import drawing
from grace_dash.ui.attributes import aria, dataset
from grace_dash.ui.curation import parts, tab
from grace_dash.ui.keys import key
from grace_dash.ui.screen import Screen

NAME, TITLE = "compare", "Compare"

_SIDES = ("compare-first", "compare-second")
_MOST_STARS = 6


def layout() -> html.Div:
    keys = [key("added", "only in this graph"), key("dropped", "only in the other"), key("", "in both")]
    return tab.frame(
        NAME,
        html.Div([_side(side) for side in _SIDES], className="curation-pair"),
        html.Div(keys, className="curation-legend"),
        html.P(id="compare-summary", className="hint curation-remark"),
        dcc.Store("compare-basis"),
    )


def _side(side: str) -> html.Div:
    number = dmc.NumberInput(
        id=side,
        min=1,
        allowDecimal=False,
        allowNegative=False,
        debounce=200,
        size="xs",
        w=84,
        **aria(label=f"Number of the {side.removeprefix('compare-')} graph"),
    )
    return html.Div(
        [
            html.Div([html.B("Graph"), number, html.Div(id=f"{side}-stars")], className="curation-bar"),
            html.Div(id=f"{side}-about", className="hint clipped"),
            drawing.layout(f"{side}-graph"),
            html.Div(id=f"{side}-edges", className="curation-only"),
        ],
        className="curation-column",
    )


def register(app: Dash) -> None:
    outputs = [Output("compare-summary", "children"), Output("compare-basis", "data")]
    for side in _SIDES:
        drawing.register(app, f"{side}-graph")
        outputs += [Output(f"{side}-graph-data", "data"), Output(side, "value"), Output(side, "max")]
        outputs += [Output(f"{side}-{part}", "children") for part in ("stars", "about", "edges")]

    @tab.on_result(
        app, NAME, outputs, *(Input(side, "value") for side in _SIDES), State("compare-basis", "data")
    )
    def render(screen: Screen, result: Result, one: Any, other: Any, before: list | None) -> list:
        members = result.members
        # A typed number names the same graph only as long as the list stays the same.
        basis = [result.problem.fingerprint, len(members), screen.member]
        numbers = (one, other) if basis == before else (None, None)
        marks = curation.marked_rows(members, result.problem.marks)
        starred = sorted(row for row, mark in marks.items() if mark.verdict == "starred")
        rows = _rows(len(members), numbers, screen.member, starred)
        first, second = (members[row] for row in rows)
        found = curation.compare(first.graph, second.graph)
        differing = found.only_first + found.only_second
        look = parts.close_up(screen.look, screen.focus, differing, first.graph, second.graph)

        def side(at: int, member: Member, own: list[Pair], other: list[Pair]) -> list:
            styles = {Edge(*pair): Style("added") for pair in own} | {
                Edge(*pair): Style("dropped") for pair in other
            }
            note = marks[rows[at]].note if rows[at] in marks else ""
            about = [
                counted(len(member.edges), "edge"),
                rates_in_words(member.rates),
                f"cost {member.cost:.10g}",
                note,
            ]
            return [
                drawing.encode(compressed(member.graph, look, styles), screen.theme),
                rows[at] + 1,
                len(members),
                [_star(_SIDES[at], row) for row in starred[:_MOST_STARS]],
                " · ".join(filter(None, about)),
                [html.B("Only here: "), parts.edge_list(own, 40) or "no edge"],
            ]

        if len(members) == 1:
            summary = "There is one graph only, so there is nothing to compare it with."
        else:
            summary = f"They share {counted(len(found.shared), 'edge')} and differ at {len(differing):,}."
        return [
            f"{summary} {parts.extent(look, first.graph)}",
            basis,
            *side(0, first, found.only_first, found.only_second),
            *side(1, second, found.only_second, found.only_first),
        ]


def _rows(count: int, numbers: tuple[Any, ...], chosen: int, starred: list[int]) -> tuple[int, int]:
    """The rows that were typed. Failing those, the chosen member, against a starred one or the next."""
    first, second = (
        number - 1 if isinstance(number, int) and 1 <= number <= count else None for number in numbers
    )
    first = chosen if first is None else first
    if second is None:
        second = next((row for row in starred if row != first), (first + 1) % count)
    return first, second


def _star(side: str, row: int) -> html.Button:
    return html.Button(f"★ {row + 1:,}", className="answer", **dataset(compare=side, number=str(row + 1)))
