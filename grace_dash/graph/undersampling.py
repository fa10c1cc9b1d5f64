"""What a causal graph looks like when only every u-th step is measured."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.graph.graph import Graph
from grace_dash.graph.matrices import Matrix, product


def undersamplings(causal: Matrix) -> Iterator[tuple[Matrix, Matrix]]:
    """The directed and bidirected matrices at rates 1, 2, 3, … of one causal matrix, or of a stack."""
    itself = np.eye(causal.shape[-1], dtype=bool)
    reverse = np.ascontiguousarray(causal.mT)
    directed, bidirected = causal, np.zeros_like(causal)
    while True:
        yield directed, bidirected
        directed = product(causal, directed)
        # Two nodes share a hidden cause when they have parents that are the same node, or that shared one.
        bidirected = product(reverse, product(reverse, bidirected | itself).mT) & ~itself


def undersample(causal: Graph, rate: int) -> Graph:
    """The graph that is measured when `rate` causal steps pass between samples.

    X → Y is measured when a walk of exactly `rate` steps leads from X to Y, and X ↔ Y when walks of one
    length, shorter than `rate`, lead from some node to both. At rate 1 the graph is itself.

    >>> undersample(Graph.from_edges("ABC", ["AA", "AB", "BC"]), 2)
    Graph(nodes=('A', 'B', 'C'), directed=[('A', 'A'), ('A', 'B'), ('A', 'C')], bidirected=[('A', 'B')])
    """
    if rate < 1:
        raise InputError(f"A rate is 1 or more, not {rate}.")
    limits.require(rate, limits.RATE, "The rate")
    causal.require_causal()
    return Graph(causal.nodes, *next(islice(undersamplings(causal.directed), rate - 1, None)))
