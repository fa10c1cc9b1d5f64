"""The best cost at each rate, as a Plotly figure."""

from typing import Any

from grace_dash import curation
from grace_dash.figures import Theme, colors, plotly_layout
from grace_dash.result import Result

_MARKS = {  # legend, symbol, colour
    "least": ("least cost, proven", "circle", "added"),
    "no better": ("proven no better than the best", "circle-open", "added"),
    "unproven": ("a cheaper graph may exist", "diamond-open", "dropped"),
    "no fit": ("proven not to fit", "x-thin-open", "muted"),
}


def rate_chart(result: Result, theme: Theme) -> dict[str, Any]:
    """A mark at the least cost found, with a whisker down to the proven bound, or an arrow up from it."""
    color, profile, interval = colors(theme), curation.rate_profile(result), result.problem.interval
    traces = []
    for proof, (name, symbol, role) in _MARKS.items():
        for found in (True, False):
            entries = [
                entry for entry in profile if entry.proof == proof and (entry.cost is not None) == found
            ]
            if not entries:
                continue
            bounded = not found and proof != "no fit"
            gaps = [max((entry.cost or 0) - (entry.bound or 0), 0) for entry in entries]
            traces.append(
                {
                    "type": "scatter",
                    "mode": "markers",
                    "name": f"at least this: {name}" if bounded else name,
                    "x": [entry.rate for entry in entries],
                    "y": [(entry.cost if found else entry.bound) or 0 for entry in entries],
                    "marker": {
                        "symbol": "triangle-up-open" if bounded else symbol,
                        "size": 9,
                        "color": color[role],
                        "line": {"width": 1.5, "color": color[role]},
                    },
                    "error_y": {
                        "visible": any(gaps),
                        "symmetric": False,
                        "array": [0] * len(gaps),
                        "arrayminus": gaps,
                        "thickness": 1,
                        "width": 0,
                        "color": color[role],
                    },
                    "cliponaxis": False,
                    "text": [
                        f"{curation.rate_label(entry.rate, interval)}<br>{_in_words(entry)}"
                        for entry in entries
                    ],
                    "hovertemplate": "%{text}<extra></extra>",
                }
            )
    axis = {"automargin": True, "fixedrange": True, "zeroline": False, "gridcolor": color["band"]}
    low, high = result.problem.rates
    layout = plotly_layout(theme) | {
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0, "y": 1.04, "yanchor": "bottom", "font": {"size": 11}},
        "xaxis": axis
        | {
            "title": {"text": "rate: steps between samples", "standoff": 6},
            "range": [low - 0.6, high + 0.6],
            "dtick": 1 + (high - low) // 12,
            "showgrid": False,
        },
        "yaxis": axis | {"title": {"text": "cost", "standoff": 6}, "rangemode": "nonnegative"},
    }
    if result.cost is not None and result.settings.tolerance:
        band = {"y0": result.cost, "y1": result.cost + result.settings.tolerance, "x0": 0, "x1": 1}
        paint = {"fillcolor": color["known"], "opacity": 0.15, "line": {"width": 0}, "layer": "below"}
        layout["shapes"] = [
            band | paint | {"type": "rect", "xref": "paper", "name": "tolerance", "showlegend": True}
        ]
    return {"data": traces, "layout": layout}


def _in_words(entry: curation.RateCost) -> str:
    if entry.bound is None:
        return "no graph fits"
    if entry.cost is None:
        return f"the least cost is {entry.bound:g} or more"
    if entry.proof == "least":
        return f"the least cost is {entry.cost:g}"
    return f"the least cost is from {entry.bound:g} to {entry.cost:g}"
