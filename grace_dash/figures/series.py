"""Time series as a Plotly figure, with a row for each node."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from grace_dash.figures import theme as themes
from grace_dash.figures.heatmap import plotly_layout, plotly_text
from grace_dash.figures.labels import shortened
from grace_dash.figures.theme import Theme

_ROW_HEIGHT = 0.9


def series_figure(
    values: ArrayLike,
    nodes: Sequence[str],
    *,
    interval: float | None = None,
    rate: int | None = None,
    colors: Mapping[str, str] | None = None,
    theme: Theme = "light",
) -> dict[str, Any]:
    """Plot time × nodes values, each node scaled to its own row. NaN leaves a gap.

    With a `rate`, the rows of `values` are causal steps, and one in `rate` is marked as a sample, in the
    node's colour. With an `interval`, time is in seconds.
    """
    series, color = np.ma.masked_invalid(np.asarray(values, float)), themes.colors(theme)
    low, high = series.min(axis=0), series.max(axis=0)
    heights = ((series - (low + high) / 2) / np.ma.where(high > low, high - low, 1)) * _ROW_HEIGHT
    step, traces = interval or 1, []
    for row, name in enumerate(nodes):
        y = (heights[:, row] - row).round(3).tolist()
        line = {"color": color["muted" if rate else "added"], "width": 1}
        traces.append({"y": y, "dx": step, "mode": "lines", "line": line})
        if rate:
            fill = (colors or {}).get(name, color["added"])
            marker = {"color": fill, "size": 8, "line": {"color": color["ink"], "width": 1}}
            traces.append({"y": y[::rate], "dx": step * rate, "mode": "markers", "marker": marker})
    axis = {"automargin": True, "showgrid": False, "zeroline": False}
    unit = "seconds" if interval else "causal step" if rate else "sample"
    layout = {
        "showlegend": False,
        "hovermode": False,
        "xaxis": axis | {"title": {"text": unit, "standoff": 4, "font": {"color": color["muted"]}}},
        "yaxis": axis
        | {
            "tickvals": [-row for row in range(len(nodes))],
            "ticktext": [plotly_text(shortened(name, 18)) + " " for name in nodes],
            "range": [0.4 - len(nodes), 0.6],
            "fixedrange": True,
        },
    }
    return {"data": traces, "layout": plotly_layout(theme) | layout}
