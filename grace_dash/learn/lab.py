"""The lab: a causal graph, how it is measured, and what can be worked back from the measurement."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from grace_dash import limits
from grace_dash.curation import Explanation, explain
from grace_dash.errors import InputError
from grace_dash.estimate import Series, assemble, weigh
from grace_dash.formats import arrow_text, parse
from grace_dash.graph import Graph, undersample
from grace_dash.learn.appearance import Appearance, compare
from grace_dash.problem import Problem, Weights
from grace_dash.result import Result
from grace_dash.schema import Document
from grace_dash.simulate import linear_series
from grace_dash.solver import solve

RATES = range(1, 13)
SAMPLES = (50, 100, 200, 500, 1000, 2000, 5000)


class Setup(Document, frozen=True):  # type: ignore[misc]  # msgspec, unlike dataclasses, allows this
    """The lab's controls, as a lesson file or a link gives them. Edges are arrow text.

    `selected` is the edge being explained. The measurement gets the pairs in `errors` wrong, and gives each
    of them `weight` where other pairs have 1. The truth about the pairs in `known` is given to the solver.
    """

    view: Literal["measure", "solve", "data"] = "measure"
    rate: Annotated[int, Meta(ge=RATES[0], le=RATES[-1])] = 1
    selected: str = ""
    errors: tuple[str, ...] = ()
    weight: Annotated[float, Meta(ge=0, le=2)] = 1
    known: tuple[str, ...] = ()
    samples: Annotated[int, Meta(ge=SAMPLES[0], le=SAMPLES[-1])] = 1000
    seed: Annotated[int, Meta(ge=0)] = 1


@dataclass(frozen=True)
class Lab:
    """A causal graph under a setup.

    >>> lab = Lab(parse("A -> B -> C").graph, Setup(rate=2, errors=("B -> C",)))
    >>> edge_texts(lab.problem.graph)
    ['A -> C', 'B -> C']
    """

    causal: Graph
    setup: Setup = field(default_factory=Setup)

    def __post_init__(self) -> None:
        if not len(self.causal):
            raise InputError("The causal graph has no node yet: add some.")
        limits.require(len(self.causal), limits.LAB_NODES, "The number of nodes in the lab")
        undersample(self.causal, 1)  # refuses bidirected edges

    def edges(self, *texts: str, strict: bool = False) -> Graph:
        """The edges in some arrow text, over the lab's nodes.

        An edge of a node that has since been deleted no longer counts, or with `strict` is an error.
        """
        named = parse("\n".join(texts)).graph if any(texts) else Graph(())
        nodes = set(named.nodes if strict else self.causal.nodes)
        return Graph.from_edges(
            self.causal.nodes,
            filter(nodes.issuperset, named.directed_edges),
            filter(nodes.issuperset, named.bidirected_edges),
        )

    @cached_property
    def explanation(self) -> Explanation | None:
        """What is behind the selected edge, if it is measured at this rate."""
        selected = self.edges(self.setup.selected)
        for pair in selected.directed_edges + selected.bidirected_edges:
            return explain(self.causal, self.setup.rate, *pair, bidirected=not selected.directed_edges)
        return None

    @cached_property
    def flawless(self) -> Graph:
        """The measured graph that the definition gives."""
        return undersample(self.causal, self.setup.rate)

    @cached_property
    def problem(self) -> Problem:
        """What a scientist would hold: the measured graph with its errors, weights and known edges."""
        errors, known = self.edges(*self.setup.errors), self.edges(*self.setup.known)
        truth = set(self.causal.directed_edges)
        return Problem(
            Graph(
                self.causal.nodes,
                self.flawless.directed ^ errors.directed,
                self.flawless.bidirected ^ errors.bidirected,
            ),
            Weights(
                directed=dict.fromkeys(errors.directed_edges, self.setup.weight),
                bidirected=dict.fromkeys(errors.bidirected_edges, self.setup.weight),
            ),
            known_present=frozenset(known.directed_edges) & truth,
            known_absent=frozenset(known.directed_edges) - truth,
            rates=(RATES[0], RATES[-1]),
        )

    @cached_property
    def result(self) -> Result:
        """The class of that problem, from a solve short enough for a lecture."""
        return solve(self.problem, limit=limits.LAB_MEMBERS, time_limit=limits.LAB_SECONDS, threads=1)

    @cached_property
    def series(self) -> NDArray[np.float64]:
        """Every step of a simulated linear system. One row in `rate` is a sample."""
        return linear_series(self.causal, self.setup.samples * self.setup.rate, self.setup.seed)

    @cached_property
    def inferred(self) -> Appearance:
        """The graph that a Granger test finds in the samples, held against the causal graph."""
        samples = Series(self.causal.nodes, self.series[:: self.setup.rate])
        return compare(self.causal, weigh(assemble([samples]), "generic").graph())


@lru_cache(maxsize=4 * limits.LAB_NODES**2)
def edge_text(source: str, target: str, bidirected: bool = False) -> str:
    """One edge as arrow text, with names quoted where they need it."""
    pair = [(source, target)]
    return arrow_text(Graph.from_edges(dict.fromkeys(pair[0]), *(([], pair) if bidirected else (pair, []))))


def edge_texts(graph: Graph) -> list[str]:
    """Each edge of a graph as arrow text."""
    directed = [edge_text(*pair) for pair in graph.directed_edges]
    return directed + [edge_text(*pair, bidirected=True) for pair in graph.bidirected_edges]
