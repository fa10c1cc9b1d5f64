"""Nearest search: the causal graphs of least cost, when the measured graph is not taken literally."""

from grace_dash.solver.nearest.scheduling import run, warm_up

__all__ = ["run", "warm_up"]
