"""What an editor asks about its graph: colours, components and places. Names travel as [name, value] rows."""

from typing import Any

from grace_dash import figures
from grace_dash.graph import Component, Graph

Question = dict[str, Any]

_FEW = 3


def graph_in(question: Question) -> Graph:
    return Graph.from_edges(question["nodes"], question["directed"], question["bidirected"])


def describe(question: Question) -> dict[str, Any]:
    """How each node is drawn, the legend, and the missing positions if the question lists the others."""
    graph = graph_in(question)
    parts = figures.component_colors(graph)
    groups = [(part, color) for part, color in parts if part.period]
    if loose := [(part.nodes[0], color) for part, color in parts if not part.period]:
        groups.append((Component(tuple(name for name, _ in loose), 0), loose[0][1]))
    answer = {
        "nodes": [(name, figures.node_data(name, color)) for part, color in parts for name in part.nodes],
        "components": [
            _entry(*group, at if len(groups) > _FEW else None) for at, group in enumerate(groups, 1)
        ],
    }
    if question["positions"] is not None:
        given = dict(question["positions"])
        answer["positions"] = [row for row in figures.placed(graph, given).items() if row[0] not in given]
    return answer


def _entry(part: Component, color: str, number: int | None) -> dict[str, Any]:
    """Many components are numbered, and then brief: the names and the usual period of 1 go unsaid."""
    names = ", ".join(part.nodes)
    if len(part.nodes) > 1 and len(names) > (7 if number else 14):
        names = "" if number and part.period else f"{len(part.nodes):,} nodes"
    cycles = f"period {part.period}" * (part.period > 1 or not number) if part.period else "no cycle"
    label, number = " · ".join(filter(None, [names, cycles])), number if part.period else None
    return {"nodes": part.nodes, "period": part.period, "color": color, "label": label, "number": number}


def arrange(question: Question) -> list[Any]:
    return list(figures.LAYOUTS[question["layout"]](graph_in(question)).items())


def close_up(question: Question) -> list[Any]:
    """Places for the `focus`, and around it for the other nodes that are `near`."""
    places, focus = dict(question["near"]), question["focus"]
    others = [name for name in places if name not in focus]
    return list((places | figures.Look({}, places).ring(focus, others)).items())
