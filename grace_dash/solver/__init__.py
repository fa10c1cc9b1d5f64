"""The solver: the only importer of clingo."""

from grace_dash.solver.compiling import warm_up
from grace_dash.solver.program import logic_program
from grace_dash.solver.solving import cores, solve, winding_down

__all__ = ["cores", "logic_program", "solve", "warm_up", "winding_down"]
