"""Immutable graphs, undersampling, and components with their periods."""

from grace_dash.graph.components import Component, components
from grace_dash.graph.graph import Graph, Pair
from grace_dash.graph.matrices import Matrix
from grace_dash.graph.undersampling import undersample, undersamplings

__all__ = ["Component", "Graph", "Matrix", "Pair", "components", "undersample", "undersamplings"]
