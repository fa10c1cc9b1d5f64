"""The canvas's stylesheet: that of every drawing, and rules for what only an editor shows."""

from typing import Any

from grace_dash import figures


def stylesheet(theme: figures.Theme) -> list[dict[str, Any]]:
    color = figures.colors(theme)

    def painted(role: str) -> dict[str, str]:
        return dict.fromkeys(("line-color", "target-arrow-color", "source-arrow-color"), color[role])

    rules: dict[str, dict[str, Any]] = {
        "node": {"overlay-opacity": 0, "z-index": 1, "min-zoomed-font-size": 6},
        "node[fontSize]": {"font-size": "data(fontSize)"},
        "node.module": {
            "background-opacity": 0.22,
            "border-width": 0,
            "color": color["text"],
            "text-outline-color": color["paper"],
            "text-outline-width": 6,
            "z-index": 0,
        },
        "node.chosen": {"border-color": color["highlighted"], "border-width": 3},
        "edge": {"control-point-step-size": 24, "arrow-scale": 0.9, "overlay-opacity": 0},
        "edge:loop": {"loop-direction": "data(outward)", "control-point-step-size": "data(reach)"},
        "edge.present": painted("known") | {"width": 3, "target-arrow-shape": "triangle-tee", "z-index": 3},
        "edge.present:loop": {"width": 2, "target-arrow-shape": "triangle", "arrow-scale": 0.75},
        "edge.absent": painted("dropped") | {"width": 2, "line-style": "dotted", "target-arrow-shape": "tee"},
        "edge.weightless, edge.ghost": {
            "line-opacity": 0.4,
            "source-arrow-fill": "hollow",
            "target-arrow-fill": "hollow",
        },
        "edge.ghost": {"line-style": "dotted"},
        "edge.plain": {"curve-style": "haystack", "line-style": "solid", "line-opacity": 0.35},
        "edge.visiting": {"line-opacity": 0.45},
        "edge.chosen": {
            "underlay-color": color["highlighted"],
            "underlay-opacity": 0.45,
            "underlay-padding": 4,
            "z-index": 4,
        },
    }
    own = [{"selector": selector, "style": style} for selector, style in rules.items()]
    return figures.stylesheet(theme) + own
