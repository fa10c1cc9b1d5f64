"""A problem as a logic program that runs in plain clingo."""

import clingo

from grace_dash.problem import Problem
from grace_dash.solver import asp
from grace_dash.solver.prices import Prices
from grace_dash.solver.search import literal


def logic_program(problem: Problem, exact: bool = False) -> str:
    """The problem's facts and the definition of its answer, as one program.

    Each optimal model is a member at one of its rates. `exact` takes the measured graph literally, as in
    `solve`. The program states the question in full and leaves out the solver's short cuts, so that it is an
    independent check; clingo alone finishes it on small problems only.
    """
    prices = Prices.of(literal(problem, problem.graph) if exact else problem)
    low, high = problem.rates
    names = (clingo.String(name.replace("\0", "\ufffd")) for name in problem.nodes)
    rounding = "" if prices.whole else ", and rounded down"
    parts = [
        "% List every member with: clingo --models=0 --opt-mode=optN --quiet=1 FILE",
        f"% Weights and costs are multiplied by {prices.scale:.10g}{rounding}.\n",
        *(f"name({row},{name})." for row, name in enumerate(names)),
        f"allowed({low}..{high}).{' exact.' if exact else ''}",
        given(problem, prices),
        "",
        *map(asp.encoding, ("measurement", "cost", "named")),
    ]
    return "\n".join(parts)


def given(problem: Problem, prices: Prices) -> str:
    """The input of measurement.lp and cost.lp, but for the rates."""
    candidates = asp.facts("candidate", ~problem.forbidden & ~problem.required)
    return "\n".join(filter(None, [candidates, asp.facts("required", problem.required), prices.facts()]))
