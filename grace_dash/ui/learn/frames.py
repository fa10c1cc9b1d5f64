"""The Measure view. The browser gets a frame for every rate after each edit, and steps through them alone."""

from typing import Any

import msgspec
from dash import Dash, html

from grace_dash.figures import Edge, Look, Style, Theme, compressed, highlighted, to_svg, unrolled_causal
from grace_dash.figures.curves import bounds
from grace_dash.figures.drawing import Drawing, Shape
from grace_dash.figures.svg import outline
from grace_dash.graph import Graph, components
from grace_dash.learn import Appearance, Lab, appearance, recurrence
from grace_dash.learn.lab import edge_text
from grace_dash.ui import endpoints
from grace_dash.ui.keys import key
from grace_dash.ui.learn.parts import (
    Question,
    edges_of,
    in_words,
    lab_in,
    legend,
    small,
    styled,
    unbroken,
)

_LEAST_STEPS = 4
_KINDS = ("real", "spurious", "vanished")


def layout() -> html.Div:
    def figure(title: str, name: str) -> html.Figure:
        picture = html.Div(id=f"learn-{name}", className="learn-picture")
        return html.Figure([html.Figcaption(title), picture], className="learn-figure")

    keys = legend(
        *(html.Span([key(kind, kind), " ", html.B(id=f"learn-{kind}")]) for kind in _KINDS),
        html.Span(id="learn-edges", className="learn-end"),
    )
    figures = [figure("What happens, step by step", "unrolled"), figure("What we measure", "measured")]
    strip = [html.Div(id="learn-strip"), html.Div(id="learn-recurrence")]
    return html.Div(
        [
            html.Div(figures, className="learn-figures"),
            keys,
            html.P(id="learn-caption", className="learn-caption", role="status"),
            html.Div(strip, className="learn-foot"),
        ],
        className="learn-view learn-in-measure",
    )


def register(app: Dash) -> None:
    endpoints.expose(app, "frames", frames)


def frames(question: Question) -> dict[str, Any]:
    """The frames of the `rates` asked for, and where the sequence settles or repeats."""
    lab, look = lab_in(question)
    cycle = recurrence(lab.causal)
    setups = [msgspec.structs.replace(lab.setup, rate=rate) for rate in question["rates"]]
    return {
        "frames": {setup.rate: _frame(Lab(lab.causal, setup), look, question["theme"]) for setup in setups},
        "recurrence": cycle and {"start": cycle.start, "every": cycle.every, "words": str(cycle)},
    }


def _frame(lab: Lab, look: Look, theme: Theme) -> dict[str, Any]:
    rate, seen = lab.setup.rate, appearance(lab.causal, lab.setup.rate)
    measured, styles = (
        edges_of(seen.measured),
        styled(seen.spurious, "spurious") | styled(seen.vanished, "vanished"),
    )
    drawn = measured + edges_of(seen.vanished)
    chosen = [edge for edge in edges_of(lab.edges(lab.setup.selected)) if edge in drawn][:1]
    walks = lab.explanation.walks if lab.explanation else ()
    drawing = compressed(seen.measured, look, highlighted(styles, chosen))
    unrolled = unrolled_causal(lab.causal, look, rate, walks=walks, steps=max(rate, _LEAST_STEPS))
    bold = {edge: styles.get(edge, Style())._replace(width=2) for edge in measured}
    shapes, lines = {shape.id: shape for shape in drawing.shapes}, {}
    for arrow in drawing.arrows:
        edge = Edge(shapes[arrow.source].name, shapes[arrow.target].name, "bidirected" in arrow.classes)
        lines[edge], _ = outline(arrow, shapes)
    pictures = {
        "measured": _steady(drawing, lab, look),
        "unrolled": unrolled,
        "thumbnail": compressed(seen.measured, small(look), bold),
    }
    return {
        **{name: to_svg(picture, theme, merged=True) for name, picture in pictures.items()},
        "words": in_words(measured),
        "edges": [(edge_text(*edge), str(edge), lines[edge]) for edge in drawn],
        "counts": {kind: len(edges_of(getattr(seen, kind))) for kind in _KINDS},
        "caption": unbroken(_explained(lab, seen, chosen[0]) if chosen else _summary(lab, seen)),
    }


def _steady(drawing: Drawing, lab: Lab, look: Look) -> Drawing:
    """Leave room for every self-loop that some rate shows, so that the nodes stay put as the rate moves."""
    loops = [(name, name) for part in components(lab.causal) if part.period for name in part.nodes]
    left, top, width, height = bounds(compressed(Graph.from_edges(lab.causal.nodes, loops), look), margin=0)
    corners = (Shape("", left + width * far, top + height * far, classes=("caption",)) for far in (0, 1))
    return Drawing((*drawing.shapes, *corners), drawing.arrows)


def _explained(lab: Lab, seen: Appearance, edge: Edge) -> str:
    if lab.explanation is None:
        return (
            f"{edge} is a true edge, but it has vanished: no walk of exactly {lab.setup.rate} steps leads "
            f"from {edge.source} to {edge.target}."
        )
    return f"{'Real' if edge in edges_of(seen.real) else 'Spurious'}: {lab.explanation.sentence()}"


def _summary(lab: Lab, seen: Appearance) -> str:
    if not lab.causal.directed.any():
        return "Draw an edge in the true causal graph, and see here how it is measured."
    if not edges_of(seen.measured):
        return f"Nothing is left to measure: no effect lasts for {lab.setup.rate} steps."
    pieces = components(seen.measured)
    for whole in components(lab.causal):
        parts = ["{" + ", ".join(piece.nodes) + "}" for piece in pieces if piece.nodes[0] in whole.nodes]
        if len(parts) > 1:
            return f"A component of period {whole.period} falls into {len(parts)} pieces: {' '.join(parts)}."
    return "Click a measured edge to see what is behind it."
