"""A matrix over nodes as a Plotly figure, built as a plain dictionary so that Plotly need not be imported."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from grace_dash.figures import theme as themes
from grace_dash.figures.labels import shortened
from grace_dash.figures.theme import Theme

_SEQUENTIAL = {"light": ("#F3F6FA", "#7FB2DC", "#08457E"), "dark": ("#2E3238", "#2F6FA8", "#B5DCFA")}
_DIVERGING = {"light": ("#B35806", "#F5F5F5", "#08559A"), "dark": ("#FF9F55", "#2E3238", "#7CC0F5")}
_MOST_TICKS = 40
_LEVEL_LETTERS = 32
_NAMED_CELLS_UP_TO = 150


def plotly_text(text: str) -> str:
    """Text that Plotly shows as it stands: it would otherwise read tags, links and formulas."""
    return escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def plotly_layout(theme: Theme = "light") -> dict[str, Any]:
    """The type and backgrounds that make any Plotly figure match the drawings."""
    color = themes.colors(theme)
    return {
        "font": {"family": themes.FONT, "size": 12, "color": color["text"]},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "hoverlabel": {"bgcolor": color["paper"], "font": {"color": color["text"]}},
    }


def heatmap(
    values: ArrayLike,
    nodes: Sequence[str],
    *,
    title: str = "",
    limits: tuple[float, float] | None = None,
    diverging: bool = False,
    number: str = ".2f",
    text: ArrayLike | None = None,
    bidirected: bool = False,
    theme: Theme = "light",
) -> dict[str, Any]:
    """Rows are sources and columns are targets; NaN is left blank. A click's `y` and `x` number the nodes.

    `title` names the value, `number` is its d3 format, and `text` holds a mark to print in each cell.
    """
    matrix, color = np.asarray(values, float), themes.colors(theme)
    finite = np.isfinite(matrix)
    reach = float(abs(matrix[finite]).max(initial=0)) or 1
    low, high = limits or (-reach if diverging else 0, reach)
    names = [plotly_text(name) for name in nodes]
    trace: dict[str, Any] = {
        "type": "heatmap",
        "z": np.where(finite, matrix.round(4).astype(object), np.array(None)).tolist(),
        "zmin": low,
        "zmax": high,
        "colorscale": list(zip((0, 0.5, 1), (_DIVERGING if diverging else _SEQUENTIAL)[theme], strict=True)),
        "colorbar": {
            "title": {"text": plotly_text(title), "side": "right"},
            "tickformat": number,
            "thickness": 10,
            "len": 0.8,
            "outlinewidth": 0,
        },
        "hoverongaps": False,
        **dict.fromkeys(("xgap", "ygap"), int(len(nodes) <= _MOST_TICKS)),
    }
    sign = "↔" if bidirected else "→"
    if len(nodes) <= _NAMED_CELLS_UP_TO:
        trace["customdata"] = [[f"{source} {sign} {target}" for target in names] for source in names]
        pair = "%{customdata}"
    else:
        pair = f"%{{y}} {sign} %{{x}}"
    trace["hovertemplate"] = f"{pair}<br>{plotly_text(title) or 'value'}: %{{z:{number}}}<extra></extra>"
    if text is not None and len(nodes) <= _MOST_TICKS:
        trace["text"] = [[plotly_text(str(mark)) for mark in row] for row in np.asarray(text).tolist()]
        trace["texttemplate"] = "%{text}"
    ticks = list(range(0, len(nodes), -(-len(nodes) // _MOST_TICKS) or 1))
    axis = {
        "tickvals": ticks,
        "ticktext": [plotly_text(shortened(nodes[tick], 18)) for tick in ticks],
        "tickfont": {"size": 12 if len(ticks) <= 16 else 9},
        "hoverformat": "d",
        "labelalias": {str(row): name for row, name in enumerate(names)}
        if len(nodes) > _NAMED_CELLS_UP_TO
        else {},
        "automargin": True,
        "constrain": "domain",
        "showgrid": False,
        "zeroline": False,
        "ticks": "",
    }

    def titled(words: str) -> dict[str, Any]:
        return {
            "title": {"text": "" if bidirected else words, "standoff": 6, "font": {"color": color["muted"]}}
        }

    level = len(ticks) * (1 + max(map(len, nodes), default=0)) <= _LEVEL_LETTERS
    axes = {
        "xaxis": axis | titled("to") | {"tickangle": 0 if level else -90},
        "yaxis": axis | titled("from") | {"autorange": "reversed", "scaleanchor": "x"},
    }
    return {"data": [trace], "layout": plotly_layout(theme) | axes}
