"""Drawings as SVG: plain shapes and real text, which a drawing program can edit."""

from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from grace_dash.figures import theme as themes
from grace_dash.figures.curves import bounds, curve, heading, point_at
from grace_dash.figures.drawing import Arrow, Drawing, Shape
from grace_dash.figures.labels import LINE_HEIGHT, shortened, text_width
from grace_dash.figures.theme import FONT_SIZE, SMALL_FONT_SIZE, Theme, stroke
from grace_dash.limits import NAME_LENGTH


def to_svg(drawing: Drawing, theme: Theme = "light", title: str = "", merged: bool = False) -> str:
    """A whole SVG image with no background. It has no ids and no styles, so many can stand in one page.

    `merged` makes one path of the arrows that look alike: quicker to show, and harder to edit.
    """
    color, shapes = themes.colors(theme), {shape.id: shape for shape in drawing.shapes}
    left, top, width, height = bounds(drawing)
    if drawing.note:
        width, height = max(width, text_width(drawing.note, SMALL_FONT_SIZE) + 16), height + 20
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:.1f} {top:.1f} {width:.1f} {height:.1f}" '
        f'width="{width:.0f}" height="{height:.0f}" role="img" font-family="{themes.FONT}" '
        f'font-size="{FONT_SIZE}" text-anchor="middle">',
        f"<title>{_plain(title)}</title>" if title else "",
        *(_band(shape, color) for shape in drawing.shapes if "band" in shape.classes),
    ]
    arrows = sorted(drawing.arrows, key=lambda arrow: stroke(arrow.classes).layer)
    groups: dict[object, list[Arrow]] = {}
    for arrow in arrows:
        groups.setdefault((arrow.classes, arrow.width) if merged else len(groups), []).append(arrow)
    parts += [_arrows(alike, shapes, color) for alike in groups.values()]
    parts += [_shape(shape, color) for shape in drawing.shapes if "band" not in shape.classes]
    parts += [_label(arrow, shapes, color) for arrow in arrows if arrow.label]
    if drawing.note:
        parts += _text(drawing.note, left + width / 2, top + height - 12, color["muted"], SMALL_FONT_SIZE)
    return "\n".join([*filter(None, parts), "</svg>\n"])


def svg_uri(drawing: Drawing, theme: Theme = "light") -> str:
    """The image as an address for `<img src>`."""
    return "data:image/svg+xml," + quote(to_svg(drawing, theme, merged=True), safe=" =/,:")


def _plain(text: str) -> str:
    return escape(shortened(text, NAME_LENGTH))


def _xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def _faint(opacity: float) -> str:
    """A group's own `opacity` would cost a browser one layer for each arrow."""
    return f' fill-opacity="{opacity}" stroke-opacity="{opacity}"'


def _text(text: str, x: float, y: float, fill: str, size: float = FONT_SIZE, more: str = "") -> Iterator[str]:
    lines = text.split("\n")
    more += f' font-size="{size}"' * (size != FONT_SIZE)
    for number, line in enumerate(lines):
        baseline = y + size * (0.35 + LINE_HEIGHT * (number - (len(lines) - 1) / 2))
        yield f'<text x="{x:.1f}" y="{baseline:.1f}" fill="{fill}"{more}>{_plain(line)}</text>'


def _box(centre: complex, width: float, height: float, radius: float, more: str) -> str:
    x, y = centre.real - width / 2, centre.imag - height / 2
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{radius}" {more}/>'


def _band(shape: Shape, color: dict[str, str]) -> str:
    return _box(complex(shape.x, shape.y), shape.width, shape.height, 6, f'fill="{color["band"]}"')


def _shape(shape: Shape, color: dict[str, str]) -> str:
    if "caption" in shape.classes:
        return "".join(_text(shape.label, shape.x, shape.y, color["muted"], SMALL_FONT_SIZE))
    if "name" in shape.classes:
        return "".join(_text(shape.label, shape.x, shape.y, color["text"], more=' text-anchor="end"'))
    lit, pale = "highlighted" in shape.classes, not {"unmeasured", "faded"}.isdisjoint(shape.classes)
    border = f'stroke="{color["highlighted"]}" stroke-width="3"' if lit else f'stroke="{color["ink"]}"'
    opacity = _faint(themes.UNMEASURED_OPACITY) * pale
    return (
        f"<g{opacity}><title>{_plain(shape.name)}</title>"
        f'<ellipse cx="{shape.x:.1f}" cy="{shape.y:.1f}" rx="{shape.width / 2:g}" ry="{shape.height / 2:g}" '
        f'fill="{escape(shape.color)}" {border}/>'
        f"{''.join(_text(shape.label, shape.x, shape.y, themes.NODE_TEXT)) if shape.label else ''}</g>"
    )


def outline(arrow: Arrow, shapes: dict[str, Shape]) -> tuple[str, str]:
    """The path data of an arrow's line, and of its heads."""
    points, heads = list(curve(arrow, shapes)), []
    length = arrow.head * (5 + 1.6 * _pen(arrow).width)
    for end, control in ((3, 2), (0, 1))[: 1 + ("bidirected" in arrow.classes)]:
        way = heading(points[control], points[end])
        tip = points[end] - way
        points[end] = base = tip - way * length
        heads.append(f"M{_xy(tip)} {_xy(base + 0.4j * way * length)} {_xy(base - 0.4j * way * length)}z")
    if not arrow.bend:
        points[1:3] = []
    return f"M{_xy(points[0])}{'C' if arrow.bend else 'L'}{' '.join(map(_xy, points[1:]))}", "".join(heads)


def _pen(arrow: Arrow) -> themes.Stroke:
    return stroke(arrow.classes, arrow.width)


def _arrows(alike: list[Arrow], shapes: dict[str, Shape], color: dict[str, str]) -> str:
    pen = _pen(alike[0])
    lines, heads = map("".join, zip(*(outline(arrow, shapes) for arrow in alike), strict=True))
    paint = color[pen.color]
    dash = f' stroke-dasharray="{" ".join(map(str, pen.dash))}"' * bool(pen.dash)
    opacity = _faint(pen.opacity) * (pen.opacity < 1)
    return (
        f'<g stroke="{paint}"{opacity}><path d="{lines}" fill="none" stroke-width="{pen.width:g}"{dash}/>'
        f'<path d="{heads}" fill="{"none" if pen.hollow else paint}" stroke-width="0.9"/></g>'
    )


def _label(arrow: Arrow, shapes: dict[str, Shape], color: dict[str, str]) -> str:
    point, paint = point_at(curve(arrow, shapes), arrow.along), color[stroke(arrow.classes).color]
    width = text_width(arrow.label, SMALL_FONT_SIZE) + 4
    backing = _box(point, width, SMALL_FONT_SIZE + 2, 3, f'fill="{color["paper"]}" opacity="0.9"')
    lines = _text(arrow.label, point.real, point.imag, paint, SMALL_FONT_SIZE, ' font-weight="bold"')
    return backing + "".join(lines)
