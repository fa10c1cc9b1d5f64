"""GraphML text for one graph or for many. networkx writes only one to a file, and slowly."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from grace_dash.formats.words import NOT_IN_XML, require_names
from grace_dash.problem import Problem

Attributes = Mapping[str, str | float | int | bool]
Edges = Iterable[tuple[str, str, Attributes]]

_TYPES = {str: "string", float: "double", int: "long", bool: "boolean"}


def graphml(problem: Problem, graphs: Sequence[tuple[Attributes, Edges]]) -> bytes:
    """Directed graphs over a problem's nodes, at their positions, each with its attributes and its edges.

    Ids are unique in a file, so with several graphs a node's name is in its `name` attribute alone.
    """
    require_names(problem.nodes, NOT_IN_XML, "GraphML")
    keys: dict[tuple[str, str], type] = {}

    def data(owner: str, attributes: Attributes) -> str:
        keys.update({(owner, key): type(value) for key, value in attributes.items()})
        return "".join(f'<data key="{key}">{_text(value)}</data>' for key, value in attributes.items())

    ids, nodes = {name: _text(name) for name in problem.nodes}, {}
    for name in problem.nodes:
        place = dict(zip("xy", map(float, problem.positions.get(name, ())), strict=False))
        nodes[name] = data("node", {**({"name": name} if len(graphs) > 1 else {}), **place})
    parts = []
    for number, (attributes, edges) in enumerate(graphs, 1):
        at = f"{number}." if len(graphs) > 1 else ""
        lines = [f'<graph edgedefault="directed">{data("graph", attributes)}']
        lines += [f'<node id="{at}{ids[name]}">{inside}</node>' for name, inside in nodes.items()]
        lines += [
            f'<edge source="{at}{ids[source]}" target="{at}{ids[target]}"'
            + (f">{data('edge', own)}</edge>" if own else "/>")
            for source, target, own in edges
        ]
        parts.append("\n".join([*lines, "</graph>"]).encode())
    head = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ]
    head += [
        f'<key id="{key}" for="{owner}" attr.name="{key}" attr.type="{_TYPES[kind]}"/>'
        for (owner, key), kind in keys.items()
    ]
    return b"\n".join([*map(str.encode, head), *parts, b"</graphml>\n"])


def _text(value: object) -> str:
    if not isinstance(value, str):
        return str(value).lower()
    return re.sub(NOT_IN_XML, "\ufffd", escape(value)).replace("\n", "&#10;").replace("\t", "&#9;")
