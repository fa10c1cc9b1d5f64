"""Find every causal graph that could have produced an undersampled measurement."""

from grace_dash.errors import GraceError, InputError
from grace_dash.formats import AmbiguityError, FormatWarning, parse, read, read_result, write
from grace_dash.graph import Component, Graph, components, undersample
from grace_dash.members import Member, Members
from grace_dash.problem import Mark, Problem, Weights
from grace_dash.result import Progress, RateOutcome, Result, Settings
from grace_dash.solver import solve

__all__ = [
    "AmbiguityError",
    "Component",
    "FormatWarning",
    "GraceError",
    "Graph",
    "InputError",
    "Mark",
    "Member",
    "Members",
    "Problem",
    "Progress",
    "RateOutcome",
    "Result",
    "Settings",
    "Weights",
    "components",
    "parse",
    "read",
    "read_result",
    "solve",
    "undersample",
    "write",
]
