"""How a causal graph appears as the rate grows: which edges mislead, and where the sequence ends up."""

from dataclasses import dataclass
from itertools import islice

from grace_dash import limits
from grace_dash.graph import Graph, undersample, undersamplings


@dataclass(frozen=True)
class Appearance:
    """The graph measured at one rate, split by what its edges are worth.

    A `real` edge is both measured and causal. A `spurious` one is measured and not causal, as every
    bidirected edge is. A `vanished` one is causal and not measured.
    """

    measured: Graph
    real: Graph
    spurious: Graph
    vanished: Graph


def compare(causal: Graph, measured: Graph) -> Appearance:
    """Hold any measured graph, an estimated one too, against the causal graph over the same nodes."""
    return Appearance(
        measured,
        real=Graph(causal.nodes, measured.directed & causal.directed),
        spurious=Graph(causal.nodes, measured.directed & ~causal.directed, measured.bidirected),
        vanished=Graph(causal.nodes, causal.directed & ~measured.directed),
    )


def appearance(causal: Graph, rate: int) -> Appearance:
    """What a flawless measurement at this rate shows of the causal graph.

    >>> seen = appearance(Graph.from_edges("ABC", ["AB", "BC"]), rate=2)
    >>> seen.spurious.directed_edges, seen.vanished.directed_edges
    ([('A', 'C')], [('A', 'B'), ('B', 'C')])
    """
    return compare(causal, undersample(causal, rate))


@dataclass(frozen=True)
class Recurrence:
    """From rate `start` on, the measured graph comes back every `every` rates. With 1, it has settled."""

    start: int
    every: int

    def __str__(self) -> str:
        if self.every == 1:
            return f"Settles at rate {self.start}"
        return f"Repeats every {self.every} rates, from rate {self.start}"


def recurrence(causal: Graph) -> Recurrence | None:
    """Where the measured graphs settle or start to repeat. None if none comes back within the highest rate.

    Each measured graph follows from the one before it, so the first to come back starts an endless cycle.

    >>> recurrence(Graph.from_edges("ABC", ["AB", "BC", "CA"]))
    Recurrence(start=1, every=3)
    """
    first_seen: dict[Graph, int] = {}
    for rate, matrices in enumerate(islice(undersamplings(causal.directed), limits.RATE), start=1):
        start = first_seen.setdefault(Graph(causal.nodes, *matrices), rate)
        if start < rate:
            return Recurrence(start, rate - start)
    return None
