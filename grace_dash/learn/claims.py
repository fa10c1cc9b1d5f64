"""What a lesson may claim about its lab, and the check of each claim."""

from collections.abc import Callable, Mapping
from typing import Any

from grace_dash.curation import row_of
from grace_dash.errors import GraceError, InputError, suggestion
from grace_dash.graph import Graph, components, undersample
from grace_dash.learn.appearance import appearance, recurrence
from grace_dash.learn.lab import Lab, edge_texts
from grace_dash.result import Result


def _whole(lab: Lab) -> Result:
    if lab.result.status != "complete":
        raise GraceError("The class is too large or too slow to list here, so no claim on it can be checked.")
    return lab.result


def _undecided(lab: Lab) -> Graph:
    members = _whole(lab).members
    held = sum(member.graph.directed.astype(int) for member in members)
    return Graph(lab.causal.nodes, (held > 0) & (held < len(members)))


def _missed(lab: Lab) -> Graph:
    flawless, measured = lab.flawless, lab.problem.graph
    return Graph(
        measured.nodes, flawless.directed & ~measured.directed, flawless.bidirected & ~measured.bidirected
    )


def _behind(lab: Lab) -> Graph:
    """The causal edges that are walked to explain the selected edge."""
    explanation = lab.explanation
    return Graph.from_edges(lab.causal.nodes, explanation.edges if explanation else ())


def _most_pieces(lab: Lab) -> int | None:
    """Over every rate there is: those before the first repeat are all that differ."""
    cycle = recurrence(lab.causal)
    if cycle is None:
        return None
    rates = range(1, cycle.start + cycle.every)
    return max(len(components(undersample(lab.causal, rate))) for rate in rates)


FACTS: dict[str, Callable[[Lab], object]] = {
    "measured": lambda lab: lab.problem.graph,
    "real": lambda lab: appearance(lab.causal, lab.setup.rate).real,
    "spurious": lambda lab: appearance(lab.causal, lab.setup.rate).spurious,
    "vanished": lambda lab: appearance(lab.causal, lab.setup.rate).vanished,
    "missed": _missed,
    "behind": _behind,
    "periods": lambda lab: [component.period for component in components(lab.causal)],
    "pieces": lambda lab: len(components(lab.flawless)),
    "most_pieces": _most_pieces,
    "repeats_from": lambda lab: getattr(recurrence(lab.causal), "start", None),
    "repeats_every": lambda lab: getattr(recurrence(lab.causal), "every", None),
    "members": lambda lab: len(_whole(lab).members),
    "cost": lambda lab: _whole(lab).cost,
    "truth_is_member": lambda lab: row_of(_whole(lab).members, lab.causal.directed_edges) is not None,
    "certain": lambda lab: _whole(lab).certain,
    "undecided": _undecided,
}
"""How to work out each fact. A graph is claimed as arrow text, which must give exactly its edges."""


def require_known(claims: Mapping[str, Any]) -> None:
    """Refuse a claim that nothing would check."""
    for name in claims:
        if name not in FACTS:
            raise InputError(f"There is no claim called {name!r}.{suggestion(name, FACTS)}")


def false_claims(lab: Lab, claims: Mapping[str, Any]) -> list[str]:
    """A sentence for each claim that does not hold.

    >>> from grace_dash import parse
    >>> false_claims(Lab(parse("A -> B -> A").graph), {"periods": [2], "real": "A -> B"})
    ["real is claimed to be 'A -> B', but it is 'A -> B; B -> A'."]
    """
    wrong = []
    for name, claimed in claims.items():
        fact = FACTS[name](lab)
        if isinstance(fact, Graph):
            holds = isinstance(claimed, str) and lab.edges(claimed, strict=True) == fact
            fact = "; ".join(edge_texts(fact))
        else:
            holds = claimed == fact
        if not holds:
            wrong.append(f"{name} is claimed to be {claimed!r}, but it is {fact!r}.")
    return wrong
