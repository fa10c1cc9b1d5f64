"""The geometry of arrows. A point is a complex number, x + iy."""

import cmath
import math
from collections.abc import Mapping

from msgspec.structs import replace

from grace_dash.figures.drawing import LOOP_SWEEP, Arrow, Drawing, Shape
from grace_dash.figures.labels import text_width
from grace_dash.figures.theme import FONT_SIZE, SMALL_FONT_SIZE

Cubic = tuple[complex, complex, complex, complex]

_MOST_LABELS = 80
_PLACES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)


def curve(arrow: Arrow, shapes: Mapping[str, Shape]) -> Cubic:
    """The cubic Bézier curve of an arrow, from the border of one shape to the border of the other."""
    source, target = shapes[arrow.source], shapes[arrow.target]
    start, end = complex(source.x, source.y), complex(target.x, target.y)
    if arrow.angle is not None:
        first, second = (
            start + cmath.rect(arrow.bend * 1.2, math.radians(arrow.angle - 90 + side * LOOP_SWEEP / 2))
            for side in (-1, 1)
        )
        return _border(source, first), first, second, _border(source, second)
    control = (start + end) / 2 + 1j * heading(start, end) * arrow.bend
    start, end = _border(source, control), _border(target, control)
    if not arrow.bend:
        control = (start + end) / 2
    return start, (start + 2 * control) / 3, (end + 2 * control) / 3, end


def heading(start: complex, end: complex) -> complex:
    """The unit vector from one point to another."""
    return (end - start) / abs(end - start) if end != start else 1


def point_at(cubic: Cubic, along: float) -> complex:
    rest = 1 - along
    return rest**3 * cubic[0] + 3 * rest * along * (rest * cubic[1] + along * cubic[2]) + along**3 * cubic[3]


def _border(shape: Shape, towards: complex) -> complex:
    centre = complex(shape.x, shape.y)
    way = heading(centre, towards)
    return centre + way / 2 / math.hypot(way.real / shape.width, way.imag / shape.height)


def bounds(drawing: Drawing, margin: float = 8) -> tuple[float, float, float, float]:
    """The left, top, width and height of everything in a drawing."""
    if drawing.frame:
        return drawing.frame
    shapes, corners = {shape.id: shape for shape in drawing.shapes}, []
    for shape in drawing.shapes:
        centre, half = complex(shape.x, shape.y), complex(shape.width, shape.height) / 2
        if "name" in shape.classes or "caption" in shape.classes:
            half = complex(text_width(shape.label), FONT_SIZE) / 2
            centre -= half.real * ("name" in shape.classes)
        corners += [centre - half, centre + half]
    for arrow in drawing.arrows:
        if arrow.bend or arrow.label:
            cubic = curve(arrow, shapes)
            corners += [point_at(cubic, along) for along in (0.3, 0.5, 0.7)]
            if arrow.label:
                corners += [point_at(cubic, arrow.along) + side * _label_size(arrow) / 2 for side in (-1, 1)]
    xs, ys = [point.real for point in corners] or [0], [point.imag for point in corners] or [0]
    return min(xs) - margin, min(ys) - margin, max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin


def aligned(first: Drawing, second: Drawing) -> tuple[Drawing, Drawing]:
    """Two drawings in one frame, so that a node is at the same place and size in both."""
    boxes = [bounds(first), bounds(second)]
    left, top = (min(box[axis] for box in boxes) for axis in (0, 1))
    right, bottom = (max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
    frame = (left, top, right - left, bottom - top)
    return replace(first, frame=frame), replace(second, frame=frame)


def _label_size(arrow: Arrow) -> complex:
    return complex(text_width(arrow.label, SMALL_FONT_SIZE) + 6, SMALL_FONT_SIZE + 4)


def with_labels_apart(drawing: Drawing) -> Drawing:
    """Slide each label along its arrow to where it covers least of the nodes and the other labels."""
    if not 0 < sum(bool(arrow.label) for arrow in drawing.arrows) <= _MOST_LABELS:
        return drawing
    shapes = {shape.id: shape for shape in drawing.shapes}
    boxes = [(complex(s.x, s.y), complex(s.width, s.height)) for s in drawing.shapes[:200] if s.color]

    def slid(arrow: Arrow) -> Arrow:
        cubic, size = curve(arrow, shapes), _label_size(arrow)

        def covered(along: float) -> float:
            point = point_at(cubic, along)
            return sum(
                max((size + other).real / 2 - abs((point - centre).real), 0)
                * max((size + other).imag / 2 - abs((point - centre).imag), 0)
                for centre, other in boxes
            )

        along = 0.5 if arrow.angle is not None or not covered(0.5) else min(_PLACES, key=covered)
        boxes.append((point_at(cubic, along), size))
        return replace(arrow, along=along)

    return replace(drawing, arrows=tuple(slid(arrow) if arrow.label else arrow for arrow in drawing.arrows))
