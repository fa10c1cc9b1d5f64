"""Colours and strokes: the one table behind the screen, SVG and TikZ."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

Theme = Literal["light", "dark"]

COMPONENT_COLORS = ("#77AADD", "#EE8866", "#44BB99", "#EEDD88", "#FFAABB", "#99DDFF", "#BBCC33", "#AAAA00")
"""Paul Tol's light scheme: distinct to colour-blind readers, and made to carry dark text."""
ACYCLIC_COLOR = "#DDDDDD"
"""For a node that lies on no cycle."""
NODE_TEXT = "#14181F"

FONT = "Helvetica, Arial, sans-serif"
FONT_SIZE = 13
SMALL_FONT_SIZE = 11
UNMEASURED_OPACITY = 0.3

_COLORS = {  # light, dark
    "paper": ("#FFFFFF", "#1F2229"),
    "band": ("#EEF1F5", "#2C303A"),
    "text": ("#1F2733", "#E4E7EB"),
    "muted": ("#6B7583", "#9AA3AF"),
    "ink": ("#3B4554", "#C3C9D2"),
    "bidirected": ("#9A5FA8", "#C9A0DC"),
    "added": ("#0072B2", "#56B4E9"),
    "dropped": ("#D55E00", "#FF8C4B"),
    "known": ("#00805E", "#3CCBA0"),
    "highlighted": ("#E69F00", "#FFC53D"),
}


def colors(theme: Theme) -> dict[str, str]:
    """The colour of each role in a theme."""
    return {role: pair[theme == "dark"] for role, pair in _COLORS.items()}


@dataclass(frozen=True)
class Stroke:
    """How an edge is drawn. `color` is a role, `dash` the lengths of dash and gap, `layer` its depth."""

    color: str = "ink"
    width: float = 1.4
    dash: tuple[float, ...] = ()
    opacity: float = 1
    hollow: bool = False
    layer: int = 1


EDGE_CLASSES: dict[str, dict[str, Any]] = {
    "bidirected": {"color": "bidirected", "dash": (5, 3), "layer": 0},
    "spurious": {"color": "dropped", "width": 2.4},
    "vanished": {"color": "muted", "width": 1.2, "dash": (1.5, 3), "hollow": True, "layer": 0},
    "dense": {"width": 0.9, "opacity": 0.55},
    "possible": {"color": "muted", "opacity": 0.75, "hollow": True},
    "certain": {"width": 2.4, "opacity": 1, "layer": 2},
    "known": {"color": "known", "width": 2.4, "opacity": 1, "layer": 2},
    "added": {"color": "added", "width": 2.4, "opacity": 1, "layer": 3},
    "dropped": {"color": "dropped", "width": 2, "dash": (2, 3), "opacity": 1, "hollow": True, "layer": 3},
    "faded": {"opacity": 0.13, "layer": 0},
    "highlighted": {"color": "highlighted", "width": 3.2, "opacity": 1, "layer": 4},
}
"""What each class changes in a plain stroke. Where two disagree, the later one wins."""


def stroke(classes: Iterable[str], width: float | None = None) -> Stroke:
    """The stroke of an edge with these classes. A width of its own overrides theirs."""
    plain = _stroke(frozenset(classes))
    return plain if width is None else replace(plain, width=width)


@cache
def _stroke(classes: frozenset[str]) -> Stroke:
    changes = (change for name, change in EDGE_CLASSES.items() if name in classes)
    return Stroke(**{key: value for change in changes for key, value in change.items()})
