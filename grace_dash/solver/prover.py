"""What exact search asks of a solver that settles one rate at a time."""

from dataclasses import dataclass
from typing import Protocol

from grace_dash.graph import Matrix
from grace_dash.solver.asp import Halted

Known = set[int] | Matrix
"""What is no news: the members at these rates, or the edges that some member lacks, and that some has."""


@dataclass(frozen=True)
class Effort:
    """A search gives up when `halted()`, or after `patience` seconds without a model."""

    halted: Halted
    patience: float
    threads: int = 1


class Prover(Protocol):
    """Each search says whether it came to its end."""

    @property
    def steps(self) -> float:
        """The lowest rate that it could serve next."""

    def list_at(self, rate: int, listed: set[int], effort: Effort, wanted: int) -> bool:
        """Hand on the members at a rate, `wanted` or fewer at a time. Those of `listed` rates may lack."""

    def widen_at(self, rate: int, seen: Matrix, effort: Effort) -> bool:
        """Mark in `seen[1]` each open edge that a member at a rate has, and in `seen[0]` each one lacks."""

    def refute_above(self, rate: int, known: Known, taken: float, halted: Halted, worth: float) -> bool:
        """Show that no higher rate holds news.

        This rate has `taken` so many seconds, and a thorough try is `worth` so many, perhaps none.
        """
