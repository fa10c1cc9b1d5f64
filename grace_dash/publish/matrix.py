"""A matrix over nodes as a still SVG picture, for a page that runs no script."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from grace_dash.figures import colors, heatmap
from grace_dash.figures.labels import shortened, text_width
from grace_dash.figures.theme import FONT
from grace_dash.graph import Matrix
from grace_dash.problem import Numbers

_SIDE, _LARGE_SIDE, _LARGE_FROM_NODES = 330, 700, 100
_SHAPES_UP_TO_NODES = 40
_MOST_NAMES = 40
_NAME_LENGTH = 18
_SCALE = heatmap([[0]], "A")["data"][0]["colorscale"]
"""The colours of the heat maps on screen."""


def matrix_svg(
    values: Numbers,
    nodes: Sequence[str],
    legend: tuple[str, str, str],
    dots: Matrix | None = None,
    axes: tuple[str, str] = ("from", "to"),
) -> str:
    """Values from 0 to 1 as shades, with rows for sources, NaN left white, and a dot on some cells.

    `legend` is the text at the scale's start, its title, and the text at its end.
    """
    size, ink = len(nodes), colors("light")
    cell = min((_LARGE_SIDE if size >= _LARGE_FROM_NODES else _SIDE) / max(size, 1), 40)
    side, step = cell * size, -(-size // _MOST_NAMES) or 1
    font = min(11, cell * step * 0.95)
    names = {at: shortened(nodes[at], _NAME_LENGTH) for at in range(0, size, step)}
    margin = max((text_width(name, font) for name in names.values()), default=0) + 8
    parts = _cells(values, cell, dots) if size <= _SHAPES_UP_TO_NODES else [_image(values, side)]
    parts.append(f'<rect width="{side:.1f}" height="{side:.1f}" fill="none" stroke="#C9CFD8"/>')
    upright = margin - 8 < cell
    top = 18 if upright else margin
    for at, name in names.items():
        middle, text = (at + 0.5) * cell, f'font-size="{font:.1f}" dy=".35em">{escape(name)}</text>'
        parts.append(f'<text x="-4" y="{middle:.1f}" text-anchor="end" {text}')
        place = f'x="{middle:.1f}" y="-10"' if upright else f'x="4" y="{middle:.1f}" transform="rotate(-90)"'
        parts.append(f'<text {place} text-anchor="{"middle" if upright else "start"}" {text}')
    low, title, high = map(escape, legend)
    centre, bar = side / 2, side + 12
    scale = "".join(
        f'<rect x="{centre - 60 + 5 * at:.1f}" y="{bar:.1f}" width="5.3" height="8" fill="{fill}"/>'
        for at, fill in enumerate(hex_colors(_shades(np.linspace(0, 1, 24))))
    )
    parts += [
        f'{scale}<g fill="{ink["muted"]}" font-size="11" text-anchor="middle">',
        f'<text x="{centre - 65:.1f}" y="{bar + 8:.1f}" text-anchor="end">{low}</text>',
        f'<text x="{centre + 65:.1f}" y="{bar + 8:.1f}" text-anchor="start">{high}</text>',
        f'<text x="{centre:.1f}" y="{bar + 23:.1f}">{title}</text>',
        f'<text x="{-centre:.1f}" y="{-margin - 4:.1f}" transform="rotate(-90)">{axes[0]}</text>',
        f'<text x="{centre:.1f}" y="{-top - 4:.1f}">{axes[1]}</text></g>',
    ]
    left = min(-margin - 16, centre - 100)
    width, height = max(side + 4, centre + 100) - left, top + side + 58
    box = f"{left:.1f} {-top - 16:.1f} {width:.1f} {height:.1f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" '
        f'width="{width:.0f}" height="{height:.0f}" role="img" aria-label="{title}" font-family="{FONT}" '
        f'fill="{ink["text"]}">{"".join(parts)}</svg>'
    )


def shades(values: Numbers, scale: Sequence[tuple[float, str]]) -> NDArray[np.uint8]:
    """The red, green and blue of values from 0 to 1 on a Plotly colour scale. NaN is white."""
    stops = np.array([list(bytes.fromhex(color[1:])) for _, color in scale])
    channels = [np.interp(values, [place for place, _ in scale], channel) for channel in stops.T]
    return np.nan_to_num(np.stack(channels, axis=-1), nan=255).round().astype(np.uint8)


def hex_colors(rgb: NDArray[np.uint8]) -> Any:
    """Colours as text, in nested lists."""
    return np.char.mod("#%06X", rgb @ np.array([65536, 256, 1])).tolist()


def _shades(values: Numbers) -> NDArray[np.uint8]:
    """The palest are kept back, so that a rare edge differs from one that is in no member."""
    return shades(0.12 + 0.88 * values, _SCALE)


def _cells(values: Numbers, cell: float, dots: Matrix | None) -> list[str]:
    fills, parts = hex_colors(_shades(values)), []
    for row, column in np.argwhere(~np.isnan(values)).tolist():
        x, y = column * cell, row * cell
        box = f'x="{x + 0.5:.1f}" y="{y + 0.5:.1f}" width="{cell - 1:.1f}" height="{cell - 1:.1f}"'
        parts.append(f'<rect {box} fill="{fills[row][column]}"/>')
        if dots is not None and dots[row, column]:
            centre = f'cx="{x + cell / 2:.1f}" cy="{y + cell / 2:.1f}"'
            parts.append(f'<circle {centre} r="{min(cell / 5, 3.5):.1f}" fill="#FFF"/>')
    return parts


def _image(values: Numbers, side: float) -> str:
    """A PNG with one pixel for each cell."""
    rendering = "pixelated" if len(values) <= side else "auto"  # sharp, unless that would skip cells
    Image.fromarray(np.array([_shades(row) for row in values])).save(png := BytesIO(), "PNG")
    return (
        f'<image width="{side:.1f}" height="{side:.1f}" image-rendering="{rendering}" '
        f'href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>'
    )
