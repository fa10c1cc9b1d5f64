"""What a solve was asked for, what it reports on the way, and what it returns."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Any

import msgspec

from grace_dash import limits, schema
from grace_dash.errors import InputError
from grace_dash.graph import Graph
from grace_dash.members import Members
from grace_dash.problem import Problem
from grace_dash.schema import Status, plain


@dataclass(frozen=True)
class Settings:
    """The options of a solve. `time_limit` is in seconds, and None means no limit."""

    exact: bool = False
    limit: int = 10_000
    time_limit: float | None = 30
    tolerance: float = 0

    def __post_init__(self) -> None:
        if self.limit < 1 or self.limit % 1:
            raise InputError(f"The limit on members is a whole number, 1 or more, not {self.limit}.")
        vars(self)["limit"] = int(self.limit)
        limits.require(self.limit, limits.MEMBERS, "The number of members to list")
        if self.time_limit is not None and not 0 < self.time_limit < math.inf:
            raise InputError(f"The time limit is a positive number of seconds, not {self.time_limit}.")
        if not 0 <= self.tolerance < math.inf:
            raise InputError(f"The tolerance is a cost of 0 or more, not {self.tolerance}.")


@dataclass(frozen=True)
class RateOutcome:
    """What is known of one rate.

    `cost` is the least cost found at it, if any. `bound` is proven: nothing at this rate costs less, and
    None means that no graph at all fits (in an exact solve). `proven` says that this rate holds nothing
    cheaper than the result's cost.
    """

    rate: int
    cost: float | None = None
    bound: float | None = 0
    proven: bool = False


@dataclass(frozen=True, eq=False)
class Result:
    """The causal graphs of least cost, and how much is proven about them.

    `status` is `complete` only when every member is provably listed. `optimal` says that nothing cheaper
    exists at any allowed rate. `certain` and `possible` hold the edges in every member and in at least one,
    over the whole class, listed or not; they are None when that was not established.
    """

    problem: Problem
    status: Status
    optimal: bool
    members: Members
    certain: Graph | None = None
    possible: Graph | None = None
    settings: Settings = field(default_factory=Settings)
    by_rate: tuple[RateOutcome, ...] = ()
    seconds: float = 0
    versions: Mapping[str, str] = field(default_factory=dict)

    @property
    def cost(self) -> float | None:
        """The least cost of a listed member, or None with no member."""
        return float(self.members.costs.min()) if len(self.members) else None

    @property
    def rates(self) -> list[int]:
        """The rates at which some listed member reaches its cost."""
        return self.members.rates[self.members.fits.any(axis=0)].tolist()

    def headline(self) -> str:
        """The answer in one line, such as "6 graphs fit best, at rate 2 (cost 12)"."""
        count, whole = len(self.members), self.status == "complete"
        if self.cost is None:
            return "No graph fits exactly" if whole else "No graph found before the search stopped"
        graphs = f"{count:,} graph fits" if count == 1 else f"{count:,} graphs fit"
        where = f"at {rates_in_words(self.rates)}"
        if not whole and self.optimal:
            graphs = f"At least {graphs}"
        if (worst := self.members.costs.max()) > self.cost:
            fit = "within the tolerance" if self.optimal else "within the tolerance so far"
            return f"{graphs} {fit}, {where} (cost {self.cost:.10g} to {worst:.10g})"
        if self.cost == 0:
            return f"{graphs} exactly, {where}"
        return f"{graphs} {'best' if self.optimal else 'best so far'}, {where} (cost {self.cost:.10g})"

    def caveats(self) -> list[str]:
        """Sentences on what this answer does and does not establish."""
        said = []
        if self.cost:
            against = "the measured graph and the priors" if self.problem.priors else "the measured graph"
            found = "No graph fits" if self.optimal else "No graph was found that fits"
            said.append(f"{found} {against} exactly, so the nearest are listed.")
        if not self.optimal and self.cost is not None:
            proven = [outcome.rate for outcome in self.by_rate if outcome.proven]
            unproven = [rate for rate in self.problem.allowed_rates if rate not in proven]
            if proven:
                said.append(f"It is proven that nothing is cheaper at {rates_in_words(proven)}.")
            said.append(f"A cheaper graph may exist at {rates_in_words(unproven)}.")
        endings = {
            "complete": "This is the whole class." if len(self.members) else "This is proven at every rate.",
            "capped": f"The list stops at the limit of {self.settings.limit:,}; more were found.",
            "timeout": "The search ended before it was complete, so members may be missing.",
            "cancelled": "The search was stopped, so members may be missing.",
        }
        return [*said, endings[self.status]]

    def to_dict(self) -> dict[str, Any]:
        """The `grace-dash-result/1` document."""
        return {
            "format": schema.RESULT_FORMAT,
            "problem": self.problem.to_dict(),
            "status": self.status,
            "cost": None if self.cost is None else plain(self.cost),
            "optimal": self.optimal,
            "members": self.members.to_dicts(),
            "certain": _edge_list(self.certain),
            "possible": _edge_list(self.possible),
            "settings": asdict(self.settings),
            "by_rate": [asdict(outcome) for outcome in self.by_rate],
            "seconds": round(self.seconds, 3),
            "versions": dict(self.versions),
        }

    @classmethod
    def from_dict(cls, data: object) -> "Result":
        """Check and load a `grace-dash-result/1` document."""
        document = schema.check(data, schema.ResultDocument, schema.RESULT_FORMAT)
        problem = Problem.from_dict(document.problem)
        limits.require(len(document.members), limits.MEMBERS, "The number of members")

        def row(member: schema.MemberDocument) -> tuple[list[int], list[int], float]:
            if not all(rate in problem.allowed_rates for rate in member.rates):
                raise InputError(f"In members: the rates {member.rates} are outside the problem's range.")
            ends = zip(*problem.graph.locate(member.edges, "members"), strict=True)
            return (
                [source * len(problem.nodes) + target for source, target in ends],
                member.rates,
                member.cost,
            )

        def graph(pairs: schema.Pairs | None, place: str) -> Graph | None:
            return None if pairs is None else Graph(problem.nodes, problem.graph.matrix(pairs, place))

        return cls(
            problem=problem,
            status=document.status,
            optimal=document.optimal,
            members=Members.from_rows(problem.nodes, map(row, document.members)),
            certain=graph(document.certain, "certain"),
            possible=graph(document.possible, "possible"),
            settings=Settings(**msgspec.structs.asdict(document.settings)),
            by_rate=tuple(RateOutcome(**msgspec.structs.asdict(outcome)) for outcome in document.by_rate),
            seconds=document.seconds,
            versions=document.versions,
        )


@dataclass(frozen=True)
class Progress:
    """A solve under way: its stage in words, the time taken, the members so far and the best cost.

    `result()` builds the answer as it would stand if the solve were stopped now, so its status is
    `cancelled`. `revision` grows whenever that answer changes.
    """

    stage: str
    seconds: float
    members: int
    cost: float | None
    revision: int
    result: Callable[[], Result]


def rates_in_words(rates: Iterable[int]) -> str:
    """
    >>> rates_in_words([2]), rates_in_words([2, 3, 4, 7])
    ('rate 2', 'rates 2–4, 7')
    """
    ordered = sorted(rates)
    runs = [[rate for _, rate in run] for _, run in groupby(enumerate(ordered), lambda at: at[1] - at[0])]
    spans = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
    return f"rate {spans}" if len(ordered) == 1 else f"rates {spans}"


def _edge_list(graph: Graph | None) -> list[list[str]] | None:
    return None if graph is None else [list(pair) for pair in graph.directed_edges]
