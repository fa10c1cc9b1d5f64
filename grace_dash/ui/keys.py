"""Entries of a legend."""

from dash import html

from grace_dash.figures import colors
from grace_dash.figures.theme import stroke


def key(classes: str, words: str) -> html.Span:
    """A short line in the stroke of these edge classes, in either theme, with what it means."""
    pen = stroke(classes.split())
    pattern = "solid" if not pen.dash else "dashed" if pen.dash[0] > pen.dash[1] else "dotted"
    color = f"light-dark({colors('light')[pen.color]}, {colors('dark')[pen.color]})"
    line = html.I(style={"borderTop": f"{max(2, round(1.3 * pen.width))}px {pattern} {color}"})
    return html.Span([line, words], className="edge-key")
