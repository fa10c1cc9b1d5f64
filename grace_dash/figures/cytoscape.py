"""What makes a Cytoscape canvas look like the drawings: its nodes' data and its stylesheet."""

from typing import Any

from grace_dash.figures import theme as themes
from grace_dash.figures.drawing import LOOP_SWEEP
from grace_dash.figures.labels import LINE_HEIGHT, NODE_SIZE, lettering
from grace_dash.figures.theme import Stroke, Theme

_HEAD = 0.75


def node_data(name: str, color: str) -> dict[str, Any]:
    """What the stylesheet reads from a node. Add a generated id: a name must never reach a selector."""
    label, width, height = lettering(name)
    return {"name": name, "label": label, "color": color, "width": width, "height": height}


def stylesheet(theme: Theme = "light") -> list[dict[str, Any]]:
    """The rules for a canvas whose nodes have `node_data`, and whose edges have `theme.EDGE_CLASSES`."""
    color = themes.colors(theme)
    text = {"font-family": themes.FONT, "min-zoomed-font-size": 3}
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
        "node.faded": {"opacity": themes.UNMEASURED_OPACITY},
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
        "edge[label]": {"label": "data(label)"},
        **{f"edge.{name}": _edge_rule(change, color) for name, change in themes.EDGE_CLASSES.items()},
        "edge[width]": {"width": "data(width)"},
    }
    rules["edge.bidirected"]["source-arrow-shape"] = "triangle"
    return [{"selector": selector, "style": style} for selector, style in rules.items()]


def _edge_rule(change: dict[str, Any], color: dict[str, str]) -> dict[str, Any]:
    rule: dict[str, Any] = {key: change[key] for key in ("width", "opacity") if key in change}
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
