"""Nearest search: the causal graphs of least cost, when the measured graph is not taken literally."""

from grace_dash.solver.nearest.scheduling import run

__all__ = ["run"]
