"""A causal graph of the user's own, held against the measurement at every rate."""

from dataclasses import dataclass
from itertools import islice

from grace_dash.curation.comparison import contradicted, over
from grace_dash.graph import Graph, Pair, undersamplings
from grace_dash.problem import Problem
from grace_dash.result import Result, rates_in_words


@dataclass(frozen=True)
class Assessment:
    """The cost of a causal graph at each allowed rate, and the known edges that it goes against."""

    graph: Graph
    costs: dict[int, float]
    contradicted: list[Pair]

    @property
    def cost(self) -> float:
        return min(self.costs.values())

    @property
    def rates(self) -> list[int]:
        """The rates at which it reaches its least cost."""
        return [rate for rate, cost in self.costs.items() if cost == self.cost]

    def verdict(self, result: Result | None = None) -> str:
        """How well it fits and, given a solve of the same problem, how that compares with the best."""
        where = rates_in_words(self.rates)
        fit = (
            f"It fits best at {where} (cost {self.cost:.10g})"
            if self.cost
            else f"It fits exactly, at {where}"
        )
        if count := len(self.contradicted):
            return f"{fit}, but it goes against {'a known edge' if count == 1 else f'{count} known edges'}."
        if result is None or result.cost is None or self.cost == result.cost == 0:
            return f"{fit}."
        best = "the best graph" if result.optimal else "the best graph found so far"
        if self.cost == result.cost:
            return f"{fit}, and is as good as {best}."
        gap = self.cost - result.cost
        return f"{fit}. That is {abs(gap):.8g} {'more' if gap > 0 else 'less'} than {best}."


def assess(problem: Problem, causal: Graph) -> Assessment:
    """Test a hypothesis. Its nodes are matched to the problem's by name; `disagreement` details one rate.

    >>> measured = Graph.from_edges("AB", ["AA", "BB"])
    >>> assess(Problem(measured, rates=(1, 4)), Graph.from_edges("AB", ["AB", "BA"])).verdict()
    'It fits exactly, at rates 2, 4.'
    """
    causal = over(problem.graph, causal)
    seen = islice(undersamplings(causal.directed), problem.rates[0] - 1, None)
    costs = {
        rate: float(problem.costs(causal.directed, *matrices))
        for rate, matrices in zip(problem.allowed_rates, seen, strict=False)
    }
    return Assessment(causal, costs, contradicted(problem, causal))
