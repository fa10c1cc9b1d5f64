"""The solver: the only importer of clingo."""

from grace_dash.solver.program import logic_program
from grace_dash.solver.solving import cores, solve

__all__ = ["cores", "logic_program", "solve"]
