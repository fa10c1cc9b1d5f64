"""Strongly connected components and their periods."""

from dataclasses import dataclass
from math import gcd
from typing import TYPE_CHECKING

import numpy as np

from grace_dash.graph.graph import Graph
from grace_dash.graph.matrices import Matrix

if TYPE_CHECKING:  # importing it takes longer than most commands do
    import networkx as nx


@dataclass(frozen=True)
class Component:
    """Nodes that all reach each other. `period` is the gcd of their cycles' lengths, and 0 with no cycle."""

    nodes: tuple[str, ...]
    period: int


def digraph(matrix: Matrix) -> "nx.DiGraph":
    """A matrix as a networkx graph over its row numbers."""
    import networkx as nx

    graph: nx.DiGraph = nx.DiGraph()
    graph.add_nodes_from(range(len(matrix)))
    graph.add_edges_from(np.argwhere(matrix).tolist())
    return graph


def components(graph: Graph) -> list[Component]:
    """The strongly connected components of the directed edges, ordered by their first node.

    >>> components(Graph.from_edges("ABC", ["AB", "BA", "BC"]))
    [Component(nodes=('A', 'B'), period=2), Component(nodes=('C',), period=0)]
    """
    import networkx as nx

    groups = sorted(sorted(rows) for rows in nx.strongly_connected_components(digraph(graph.directed)))
    return [
        Component(tuple(graph.nodes[row] for row in rows), _period(graph.directed[np.ix_(rows, rows)]))
        for rows in groups
    ]


def _period(component: Matrix) -> int:
    """Each edge closes a walk whose length differs from a cycle's by the change in depth along it."""
    depth = np.full(len(component), -1)
    frontier, level = np.arange(len(component)) == 0, 0
    while frontier.any():
        depth[frontier] = level
        frontier, level = component[frontier].any(axis=0) & (depth < 0), level + 1
    sources, targets = np.nonzero(component)
    return gcd(*np.unique(depth[sources] + 1 - depth[targets]).tolist())
