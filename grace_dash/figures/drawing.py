"""The one description of a picture, from which the page, SVG and TikZ are all rendered.

Lengths are in pixels at the natural size, and y grows downwards.
"""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

LOOP_SWEEP = 50
"""The angle between the two ends of a self-loop, in degrees."""


class Edge(NamedTuple):
    """An edge by its nodes' names. The ends of a bidirected one may come in either order."""

    source: str
    target: str
    bidirected: bool = False

    def __str__(self) -> str:
        return f"{self.source} {'↔' if self.bidirected else '→'} {self.target}"


class Style(NamedTuple):
    """What sets an edge apart: classes from `theme.EDGE_CLASSES` with spaces between, a label, a width."""

    classes: str = ""
    label: str = ""
    width: float | None = None


Styles = Mapping[Edge, Style]


class Shape(Struct, frozen=True, omit_defaults=True):
    """An ellipse that stands for the node `name`, unless a class says otherwise.

    `caption` is centred text, `name` is text that ends at x, and `band` is a shaded rectangle.
    `unmeasured` and `faded` shapes are pale, and `highlighted` ones are ringed.
    """

    id: str
    x: float
    y: float
    width: float = 1
    height: float = 1
    label: str = ""
    color: str = ""
    name: str = ""
    classes: tuple[str, ...] = ()


class Arrow(Struct, frozen=True, omit_defaults=True):
    """A curve between two shapes, by their ids.

    Its control point lies `bend` to the right of the midpoint, as one travels along it. A self-loop has two,
    `bend` away from the centre, on either side of `angle` (degrees clockwise from the top).
    `along` is how far along the curve the label stands, and `head` scales the arrowheads.
    """

    id: str
    source: str
    target: str
    bend: float = 0
    angle: float | None = None
    label: str = ""
    along: float = 0.5
    width: float | None = None
    head: float = 1
    classes: tuple[str, ...] = ()


class Drawing(Struct, frozen=True):
    """Shapes and the arrows between them. `note` says what was left out, if anything was.

    `frame` is the left, top, width and height to show, when that is not just what the drawing needs.
    """

    shapes: tuple[Shape, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    note: str = ""
    frame: tuple[float, float, float, float] | None = None
