"""The page's Plotly figures for print: in light colours, and as TikZ. They are heat maps or marks on axes."""

import html
from collections.abc import Iterator
from typing import Any

import numpy as np

from grace_dash import limits
from grace_dash.figures import Drawing, colors, heatmap, to_tikz
from grace_dash.figures.drawing import Shape
from grace_dash.figures.labels import text_width
from grace_dash.figures.tikz import latex
from grace_dash.publish.matrix import hex_colors, shades

Figure = dict[str, Any]

_END = r"\end{tikzpicture}"
_WIDTH, _HEIGHT = 420, 240
_MOST_FILLS = 20_000
"""pdfLaTeX runs out of memory not far past this."""
_MARKS = {
    "circle": "circle[radius=4]",
    "diamond": "+(0,-5) -- +(5,0) -- +(0,5) -- +(-5,0) -- cycle",
    "triangle": "+(0,-5) -- +(5,4) -- +(-5,4) -- cycle",
    "x": "+(-4,-4) -- +(4,4) +(-4,4) -- +(4,-4)",
}
_SIGNS = {"●": r"$\bullet$", "✓": r"$\surd$", "×": r"$\times$", "·": r"$\cdot$"}


def in_light(figure: Any) -> Any:
    """A figure with each colour of the dark theme changed to its light counterpart."""
    swaps = dict(zip(colors("dark").values(), colors("light").values(), strict=True))
    scales = [
        [
            heatmap([[0]], "A", diverging=diverging, theme=theme)["data"][0]["colorscale"]
            for theme in ("dark", "light")
        ]
        for diverging in (False, True)
    ]

    def swapped(key: str, value: Any) -> Any:
        if key == "colorscale":
            return next((light for dark, light in scales if list(map(tuple, value)) == dark), value)
        if isinstance(value, dict):
            return {inner: swapped(inner, item) for inner, item in value.items()}
        if key in ("data", "shapes", "annotations"):
            return [swapped("", item) for item in value]
        return swaps.get(value, value) if key.endswith("color") and isinstance(value, str) else value

    return swapped("", figure)


def plot_tikz(figure: Figure) -> str:
    """A LaTeX document like that of `to_tikz`."""
    draw = _heat_map if figure["data"] and figure["data"][0].get("type") == "heatmap" else _marks
    corners, lines = draw(figure)
    frame = tuple(Shape(f"corner{at}", x, y, classes=("caption",)) for at, (x, y) in enumerate(corners))
    return to_tikz(Drawing(frame)).replace(_END, "\n".join([*lines, _END]))


def _text(x: float, y: float, text: object, options: str = "") -> str:
    plain = html.unescape(str(text))
    written = _SIGNS.get(plain) or latex(plain)
    return rf"\node[caption,text=gracetext,inner sep=1pt,{options}] at ({x:.1f},{y:.1f}) {{{written}}};"


def _title(part: Figure) -> str:
    return str(part.get("title", {}).get("text", ""))


def _paint(color: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(color[1:]))


def _heat_map(figure: Figure) -> tuple[list[tuple[float, float]], list[str]]:
    trace, across, down = figure["data"][0], figure["layout"]["xaxis"], figure["layout"]["yaxis"]
    low, high = trace["zmin"], trace["zmax"]
    values = (np.array(trace["z"], float) - low) / (high - low)
    cell = min(max(_WIDTH, 13 * len(down["tickvals"])) / len(values), 36)
    side, fills = cell * len(values), np.array(hex_colors(shades(values, trace["colorscale"])))
    usual = max(np.unique(fills).tolist(), key=lambda fill: np.count_nonzero(fills == fill))
    limits.require(int(np.count_nonzero(fills != usual)), _MOST_FILLS, "The number of cells to draw in TikZ")
    lines = [rf"\filldraw[draw=gracemuted,fill={_paint(usual)}] (0,0) rectangle ({side:.1f},{side:.1f});"]
    for row, column in np.argwhere(fills != usual).tolist():
        box = f"({column * cell:.2f},{row * cell:.2f}) rectangle +({cell:.2f},{cell:.2f})"
        lines.append(rf"\fill[fill={_paint(fills[row, column])}] {box};")
    for (row, column), mark in np.ndenumerate(np.array(trace.get("text", [[]]), str)):
        if mark:
            ink = "text=white" * bool(values[row, column] > 0.6)
            lines.append(_text((column + 0.5) * cell, (row + 0.5) * cell, mark, ink))
    for at, name in zip(down["tickvals"], down["ticktext"], strict=True):
        lines.append(_text(-3, (at + 0.5) * cell, name, "anchor=east"))
        lines.append(_text((at + 0.5) * cell, side + 3, name, "anchor=east,rotate=90"))
    margin = max(text_width(html.unescape(name), 11) for name in down["ticktext"]) + 18
    lines += [
        _text(-margin, side / 2, _title(down), "rotate=90"),
        _text(side / 2, side + margin, _title(across)),
    ]
    for at, fill in enumerate(hex_colors(shades(np.linspace(1, 0, 20), trace["colorscale"]))):
        box = f"({side + 12:.1f},{side * at / 20:.1f}) rectangle +(8,{side / 20:.1f})"
        lines.append(rf"\fill[fill={_paint(fill)}] {box};")
    number = "{:.0%}" if trace["colorbar"]["tickformat"].endswith("%") else "{:.3g}"
    lines += [
        _text(side + 23, 5, number.format(high), "anchor=west"),
        _text(side + 23, side - 5, number.format(low), "anchor=west"),
        _text(side + 32, side / 2, _title(trace["colorbar"]), "rotate=90"),
    ]
    return [(-margin, 0), (side + 50, side + margin)], lines


def _marks(figure: Figure) -> tuple[list[tuple[float, float]], list[str]]:
    layout, traces = figure["layout"], figure["data"]
    bands = [shape for shape in layout.get("shapes", ()) if shape.get("type") == "rect"]
    left, right = layout["xaxis"]["range"]
    highest = max([*(y for trace in traces for y in trace["y"]), *(band["y1"] for band in bands), 0]) or 1
    power = 10 ** np.floor(np.log10(highest / 5))
    step = next(size * power for size in (1, 2, 5, 10) if size * power * 5 >= highest)
    top = step * np.ceil(highest / step)

    def at(x: float, y: float) -> tuple[float, float]:
        return round((x - left) / (right - left) * _WIDTH, 1), round(float(1 - y / top) * _HEIGHT, 1)

    lines = [_text(-45, _HEIGHT / 2, _title(layout["yaxis"]), "rotate=90")]
    lines.append(_text(_WIDTH / 2, _HEIGHT + 32, _title(layout["xaxis"])))
    for band in bands:
        box = f"{at(left, band['y0'])} rectangle {at(right, band['y1'])}"
        lines.append(rf"\fill[fill={_paint(band['fillcolor'])},opacity=0.15] {box};")
        lines.append(_text(*at(right, band["y1"]), band.get("name", ""), "anchor=north east"))
    for y in np.arange(0, top + step / 2, step).tolist():
        lines += [
            rf"\draw[gracemuted!30] {at(left, y)} -- {at(right, y)};",
            _text(*at(left, y), f"{y:g} ", "anchor=east"),
        ]
    for x in range(int(np.ceil(left)), int(right) + 1, int(layout["xaxis"].get("dtick", 1))):
        lines.append(_text(at(x, 0)[0], _HEIGHT + 14, x))
    for place, trace in enumerate(traces):
        key = (8, -16.0 * (len(traces) - place))
        points = [at(x, y) for x, y in zip(trace["x"], trace["y"], strict=True)]
        lines += [*_symbols(trace["marker"], [key, *points]), _text(18, key[1], trace["name"], "anchor=west")]
        for x, y, gap in zip(
            trace["x"], trace["y"], trace.get("error_y", {}).get("arrayminus", ()), strict=False
        ):
            lines += [
                rf"\draw[draw={_paint(trace['marker']['color'])}] {at(x, y)} -- {at(x, y - gap)};"
            ] * bool(gap)
    return [(-45, -16.0 * len(traces)), (_WIDTH, _HEIGHT + 32)], lines


def _symbols(marker: Figure, points: list[tuple[float, float]]) -> Iterator[str]:
    symbol, paint = marker.get("symbol", "circle"), _paint(marker["color"])
    fill = "none" if "open" in symbol else paint
    for point in points:
        yield rf"\draw[thick,draw={paint},fill={fill}] {point} {_MARKS[symbol.partition('-')[0]]};"
