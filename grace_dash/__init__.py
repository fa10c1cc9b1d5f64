"""Find every causal graph that could have produced an undersampled measurement."""

from grace_dash.errors import GraceError, InputError
from grace_dash.graph import Component, Graph, components, undersample
from grace_dash.members import Member, Members
from grace_dash.problem import Mark, Problem, Weights
from grace_dash.result import Progress, RateOutcome, Result, Settings

__all__ = [
    "Component",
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
    "undersample",
]
