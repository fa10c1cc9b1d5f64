"""Drawings as Cytoscape elements, and the stylesheet that goes with them."""

from collections.abc import Iterable
from typing import Any

import msgspec

from grace_dash.figures import theme as themes
from grace_dash.figures.curves import curve, point_at
from grace_dash.figures.drawing import LOOP_SWEEP, Arrow, Drawing, Shape
from grace_dash.figures.labels import LINE_HEIGHT, NODE_SIZE, lettering
from grace_dash.figures.theme import Stroke, Theme

Element = dict[str, Any]

_HEAD = 0.75
_LOOP_REACH = 1.4  # Cytoscape puts a loop's control points this many steps from the centre


def node_data(name: str, color: str) -> dict[str, Any]:
    """What the stylesheet reads from a node, for a canvas that builds its own elements. Add an id."""
    label, width, height = lettering(name)
    return {"name": name, "label": label, "color": color, "width": width, "height": height}


def to_elements(drawing: Drawing) -> list[Element]:
    """Elements with generated ids: a name never reaches a selector."""
    shapes = {shape.id: shape for shape in drawing.shapes}
    elements = []
    for shape in drawing.shapes:
        elements.append(_element(shape) | {"position": {"x": shape.x, "y": shape.y}})
    for arrow in drawing.arrows:
        element = _element(arrow)
        data = element["data"]
        if arrow.angle is not None:
            data |= {"direction": f"{arrow.angle}deg", "step": round(arrow.bend / _LOOP_REACH, 1)}
        if arrow.along != 0.5:
            cubic = curve(arrow, shapes)
            shift = point_at(cubic, arrow.along) - point_at(cubic, 0.5)
            data |= {"dx": round(shift.real, 1), "dy": round(shift.imag, 1)}
        if arrow.head != 1:
            data["scale"] = round(_HEAD * arrow.head, 2)
        element["classes"] += " drawn"
        elements.append(element)
    return elements


def _element(part: Shape | Arrow) -> Element:
    data = msgspec.to_builtins(part)
    return {"data": data, "classes": " ".join(data.pop("classes", ()))}


def from_elements(elements: Iterable[Element], note: str = "") -> Drawing:
    """The drawing that `to_elements` was given."""
    shapes, arrows = [], []
    for element in elements:
        classes = [name for name in element["classes"].split() if name != "drawn"]
        (shapes if "position" in element else arrows).append(element["data"] | {"classes": classes})
    return msgspec.convert({"shapes": shapes, "arrows": arrows, "note": note}, Drawing)


def stylesheet(theme: Theme = "light") -> list[dict[str, Any]]:
    """The rules for drawings, and for any canvas that uses `node_data` and the same classes."""
    color = themes.colors(theme)
    text = {"font-family": themes.FONT, "min-zoomed-font-size": 3}
    bare = {"background-opacity": 0, "border-width": 0}
    rules: dict[str, dict[str, Any]] = {
        "node": text
        | {
            "width": NODE_SIZE,
            "height": NODE_SIZE,
            "background-color": themes.ACYCLIC_COLOR,
            "border-width": 1,
            "border-color": color["ink"],
            "color": themes.NODE_TEXT,
            "font-size": themes.FONT_SIZE,
            "line-height": LINE_HEIGHT,
            "text-valign": "center",
            "text-wrap": "wrap",
            "text-max-width": 1000,
        },
        "node[label]": {"label": "data(label)"},
        "node[color]": {"background-color": "data(color)"},
        "node[width]": {"width": "data(width)", "height": "data(height)"},
        "node.name": bare | {"color": color["text"], "text-halign": "left", "text-events": "yes"},
        "node.caption": bare | {"color": color["muted"], "font-size": themes.SMALL_FONT_SIZE, "events": "no"},
        "node.band": {
            "shape": "round-rectangle",
            "background-color": color["band"],
            "border-width": 0,
            "z-compound-depth": "bottom",
            "events": "no",
        },
        "node.unmeasured, node.faded": {"opacity": themes.UNMEASURED_OPACITY},
        "node.highlighted": {"border-color": color["highlighted"], "border-width": 3, "opacity": 1},
        "edge": text
        | _edge_rule(vars(Stroke()), color)
        | {
            "curve-style": "bezier",
            "control-point-step-size": 32,
            "loop-sweep": f"{LOOP_SWEEP}deg",
            "target-arrow-shape": "triangle",
            "arrow-scale": _HEAD,
            "font-size": themes.SMALL_FONT_SIZE,
            "font-weight": "bold",
            "text-background-color": color["paper"],
            "text-background-opacity": 0.9,
            "text-background-padding": 1.5,
            "text-background-shape": "round-rectangle",
        },
        "edge.drawn": {"curve-style": "straight"},
        "edge[bend]": {
            "curve-style": "unbundled-bezier",
            "control-point-distances": "data(bend)",
            "control-point-weights": 0.5,
            "edge-distances": "node-position",
        },
        "edge[direction]": {"loop-direction": "data(direction)", "control-point-distances": "data(step)"},
        "edge[label]": {"label": "data(label)"},
        "edge[dx]": {"text-margin-x": "data(dx)", "text-margin-y": "data(dy)"},
        "edge[scale]": {"arrow-scale": "data(scale)"},
        **{f"edge.{name}": _edge_rule(change, color) for name, change in themes.EDGE_CLASSES.items()},
        "edge[width]": {"width": "data(width)"},
        "edge.hovered": {"overlay-color": color["highlighted"], "overlay-opacity": 0.3, "overlay-padding": 4},
    }
    rules["edge.bidirected"]["source-arrow-shape"] = "triangle"
    return [{"selector": selector, "style": style} for selector, style in rules.items()]


def _edge_rule(change: dict[str, Any], color: dict[str, str]) -> dict[str, Any]:
    rule = {key: change[key] for key in ("width", "opacity") if key in change}
    if "color" in change:
        painted = ("line-color", "source-arrow-color", "target-arrow-color", "color")
        rule |= dict.fromkeys(painted, color[change["color"]])
    if change.get("dash"):
        rule |= {"line-style": "dashed", "line-dash-pattern": list(change["dash"])}
    if change.get("hollow"):
        rule |= dict.fromkeys(("source-arrow-fill", "target-arrow-fill"), "hollow")
    if "layer" in change:
        rule["z-index"] = change["layer"]
    return rule
