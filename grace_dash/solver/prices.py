"""The cost of a causal graph as a sum of prices, and those prices as clingo's integers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from grace_dash.problem import COST_DECIMALS, Numbers, Problem

DIRECTED, BIDIRECTED, CAUSAL = range(3)
_KINDS = ("directed", "bidirected", "causal")
_LARGEST_SUM = 2**31 - 2


@dataclass(frozen=True)
class Prices:
    """`table[kind, source, target]` is what an edge adds to the cost: a wanted edge has a negative price.

    A bidirected pair is priced once, above the diagonal. A causal edge is priced by its prior.
    """

    table: Numbers

    @classmethod
    def of(cls, problem: Problem) -> "Prices":
        measured = problem.graph
        table = np.stack(
            [problem.directed_weights, np.triu(problem.bidirected_weights), -problem.prior_weights]
        )
        table[DIRECTED, measured.directed] *= -1
        table[BIDIRECTED, measured.bidirected] *= -1
        return cls(table)

    @cached_property
    def base(self) -> float:
        """The cost of the graph with no edges."""
        return float(-self.table[self.table < 0].sum())

    @cached_property
    def scale(self) -> float:
        """The least power of ten that makes every price whole, or else the most that fits 32-bit sums."""
        total, distinct = np.abs(self.table).sum(), np.unique(self.table)
        power = int(min(np.floor(np.log10(_LARGEST_SUM / max(total, 1))), COST_DECIMALS))
        return next((10.0**less for less in range(power) if _whole(distinct * 10.0**less).all()), 10.0**power)

    @cached_property
    def whole(self) -> bool:
        """Whether `facts` loses nothing by rounding."""
        return bool(_whole(self.table * self.scale).all())

    def facts(self) -> str:
        """The input of cost.lp. Weights are scaled and rounded down, so its costs are lower bounds."""
        scaled = np.abs(self.table) * self.scale
        weights = np.where(_whole(scaled), np.rint(scaled), np.floor(scaled)).astype(np.int64)
        lines = []
        for kind, prices, amounts in zip(_KINDS, self.table, weights, strict=True):
            for name, held in (("wanted", prices < 0), ("unwanted", prices > 0)):
                rows = np.column_stack([np.argwhere(held), amounts[held]])
                lines.append(f"{name}({kind},%d,%d,%d). " * len(rows) % tuple(rows.ravel().tolist()))
        return "\n".join(filter(None, lines))


def typical(prices: Numbers, otherwise: float) -> float:
    """The median of the positive prices."""
    positive = prices[prices > 0]
    return float(np.median(positive)) if len(positive) else otherwise


def _whole(numbers: Numbers) -> np.ndarray:
    """Which numbers are integers, but for the error of writing a decimal in binary."""
    return np.isclose(numbers, np.rint(numbers), rtol=1e-15, atol=0)
