"""Pure functions from graphs to pictures: a `Look` and a graph make a `Drawing`, which renders anywhere.

>>> from grace_dash import Graph
>>> graph = Graph.from_edges("AB", ["AB", "BB"])
>>> to_svg(compressed(graph, Look.of(graph))).count("<ellipse")
2
"""

from grace_dash.figures.compressed import compressed
from grace_dash.figures.cytoscape import node_data, stylesheet
from grace_dash.figures.drawing import Drawing, Edge, Style
from grace_dash.figures.edges import highlighted
from grace_dash.figures.heatmap import heatmap, plotly_layout, plotly_text
from grace_dash.figures.layouts import LAYOUTS, placed
from grace_dash.figures.look import Look, component_colors, node_colors
from grace_dash.figures.svg import svg_uri, to_svg
from grace_dash.figures.theme import Theme, colors
from grace_dash.figures.tikz import to_tikz
from grace_dash.figures.unrolled import unrolled_causal, unrolled_measured

__all__ = [
    "LAYOUTS",
    "Drawing",
    "Edge",
    "Look",
    "Style",
    "Theme",
    "colors",
    "component_colors",
    "compressed",
    "heatmap",
    "highlighted",
    "node_colors",
    "node_data",
    "placed",
    "plotly_layout",
    "plotly_text",
    "stylesheet",
    "svg_uri",
    "to_svg",
    "to_tikz",
    "unrolled_causal",
    "unrolled_measured",
]
