"""A problem: a measured graph, how far to trust it, and what else is known."""

import hashlib
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from grace_dash import limits, schema
from grace_dash.errors import InputError
from grace_dash.graph import Graph, Matrix, Pair, undersample
from grace_dash.schema import plain

Numbers = NDArray[np.float64]

COST_DECIMALS = 8
"""Costs are rounded to this many decimals, so that 0.1 + 0.2 ties with 0.3."""


@dataclass(frozen=True)
class Weights:
    """The cost of contradicting the measured graph at a pair. 0 means "not measured".

    `present` and `absent` apply to the pairs that are not listed, by whether the measured graph joins them.
    """

    present: float = 1
    absent: float = 1
    directed: Mapping[Pair, float] = field(default_factory=dict)
    bidirected: Mapping[Pair, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Mark:
    """An expert's verdict and note on one causal graph. It follows the edges, so it outlasts a solve."""

    edges: frozenset[Pair]
    verdict: Literal["starred", "rejected"] | None = None
    note: str = ""


@dataclass(frozen=True)
class Problem:
    """A measured graph with weights, known causal edges, priors and the range of rates, all checked.

    A positive prior is paid when the causal graph lacks that edge, and a negative one when it has it.
    `interval` is the time between samples, in seconds. Derive a variant with `dataclasses.replace`.

    >>> problem = Problem.from_dict({"nodes": ["A", "B"], "directed": [["A", "B"]]})
    >>> problem.cost(Graph.from_edges("AB", ["BA"]), rate=1)
    2.0
    """

    graph: Graph
    weights: Weights = field(default_factory=Weights)
    known_present: frozenset[Pair] = frozenset()
    known_absent: frozenset[Pair] = frozenset()
    priors: Mapping[Pair, float] = field(default_factory=dict)
    rates: tuple[int, int] = (1, 20)
    title: str = ""
    positions: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    interval: float | None = None
    notes: str = ""
    provenance: Mapping[str, Any] = field(default_factory=dict)
    marks: tuple[Mark, ...] = ()

    def __post_init__(self) -> None:
        low, high = self.rates
        if not 1 <= low <= high:
            raise InputError(f"Rates run from a lowest, at least 1, to a highest: found {low} to {high}.")
        limits.require(high, limits.RATE, "The highest rate")
        if self.interval is not None and not 0 < self.interval < math.inf:
            raise InputError(f"The sampling interval is a positive number of seconds, not {self.interval}.")
        if (both := self.required & self.forbidden).any():
            source, target = self.graph.pairs(both)[0]
            raise InputError(f"The edge {source} -> {target} is known to be both present and absent.")
        self._check_numbers()
        self.graph.locate(((name, name) for name in self.positions), "positions")
        if not np.isfinite(list(self.positions.values())).all():
            raise InputError("In positions: every coordinate is a finite number.")
        for mark in self.marks:
            self.graph.locate(mark.edges, "marks")

    def _check_numbers(self) -> None:
        weights = self.weights
        for name, value in (("present", weights.present), ("absent", weights.absent)):
            if not 0 <= value <= limits.WEIGHT:
                raise InputError(f"In weights.{name}: {_refusal(value, 0)}")
        for place, values, least in (
            ("weights.directed", weights.directed, 0),
            ("weights.bidirected", weights.bidirected, 0),
            ("priors", self.priors, -limits.WEIGHT),
        ):
            self.graph.locate(values, place)
            for (source, target), value in values.items():
                if not least <= value <= limits.WEIGHT:
                    raise InputError(f"In {place}, at {source}, {target}: {_refusal(value, least)}")
        for (first, second), value in weights.bidirected.items():
            if first == second:
                raise InputError(f"In weights.bidirected: {first!r} is paired with itself.")
            if weights.bidirected.get((second, first), value) != value:
                raise InputError(f"In weights.bidirected: {first}, {second} has two different values.")

    @property
    def nodes(self) -> tuple[str, ...]:
        return self.graph.nodes

    @property
    def allowed_rates(self) -> range:
        return range(self.rates[0], self.rates[1] + 1)

    @cached_property
    def required(self) -> Matrix:
        """The causal edges known to be present."""
        return self.graph.matrix(self.known_present, "known.present")

    @cached_property
    def forbidden(self) -> Matrix:
        """The causal edges known to be absent."""
        return self.graph.matrix(self.known_absent, "known.absent")

    @cached_property
    def directed_weights(self) -> Numbers:
        if self._uniform:
            return np.broadcast_to(float(self.weights.present), self.graph.directed.shape)
        return self._overlay(self._default_weights(self.graph.directed), self.weights.directed)

    @cached_property
    def bidirected_weights(self) -> Numbers:
        """Symmetric, with a zero diagonal. A pair is paid once, though it stands on both sides."""
        listed, size = self.weights.bidirected, len(self.nodes)
        if self._uniform:
            # Each row is a window on one line of weights, placed so that its zero falls on the diagonal.
            line = np.where(np.arange(-size, size), float(self.weights.present), 0.0)
            return sliding_window_view(line, size)[:0:-1]
        matrix = self._overlay(self._default_weights(self.graph.bidirected), listed)
        self._overlay(matrix.T, listed)
        np.fill_diagonal(matrix, 0)
        return matrix

    @cached_property
    def prior_weights(self) -> Numbers:
        return self._overlay(np.zeros(self.graph.directed.shape), self.priors)

    @property
    def _uniform(self) -> bool:
        """Whether all pairs weigh the same, so that the weight matrices can be views of a few numbers."""
        weights = self.weights
        return weights.present == weights.absent and not weights.directed and not weights.bidirected

    def _default_weights(self, measured: Matrix) -> Numbers:
        return np.where(measured, float(self.weights.present), float(self.weights.absent))

    def _overlay(self, matrix: Numbers, values: Mapping[Pair, float]) -> Numbers:
        matrix[self.graph.locate(values, "weights")] = list(values.values())
        return matrix

    def costs(self, causal: Matrix, directed: Matrix, bidirected: Matrix) -> Numbers:
        """The cost of a causal matrix, or of each in a stack, given its undersampling at one rate.

        It is the weight of every pair where that undersampling differs from the measured graph, plus priors.
        """
        total = np.einsum("...ij,ij", directed != self.graph.directed, self.directed_weights)
        total += np.einsum("...ij,ij", bidirected != self.graph.bidirected, self.bidirected_weights) / 2
        if self.priors:
            total += np.einsum("...ij,ij", causal != (self.prior_weights > 0), abs(self.prior_weights))
        return np.round(total, COST_DECIMALS)

    def cost(self, causal: Graph, rate: int) -> float:
        """The cost of a causal graph over the same nodes, at one rate. Known edges are not checked."""
        if causal.nodes != self.nodes:
            raise InputError("The causal graph must have the problem's nodes, in the same order.")
        seen = undersample(causal, rate)
        return float(self.costs(causal.directed, seen.directed, seen.bidirected))

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two problems just when they ask the same question: positions and notes do not count."""
        digest = hashlib.sha256(repr((self.nodes, tuple(self.rates))).encode())
        for matrix in (self.graph.directed, self.graph.bidirected, self.required, self.forbidden):
            digest.update(np.packbits(matrix).tobytes())
        for numbers in (self.directed_weights, self.bidirected_weights, self.prior_weights):
            digest.update((numbers + 0.0).tobytes())  # -0.0 and 0.0 are one weight
        return digest.hexdigest()

    @classmethod
    def from_dict(cls, data: object) -> "Problem":
        """Check and load a `grace-dash/1` document."""
        document = schema.check(data, schema.ProblemDocument, schema.PROBLEM_FORMAT)
        weights = document.weights
        return cls(
            graph=Graph.from_edges(document.nodes, document.directed, document.bidirected),
            weights=Weights(
                weights.present,
                weights.absent,
                _by_pair(weights.directed, "weights.directed"),
                _by_pair(weights.bidirected, "weights.bidirected"),
            ),
            known_present=frozenset(document.known.present),
            known_absent=frozenset(document.known.absent),
            priors=_by_pair(document.priors, "priors"),
            rates=(int(document.rates[0]), int(document.rates[1])),
            title=document.title,
            positions=document.positions,
            interval=document.interval,
            notes=document.notes,
            provenance=document.provenance,
            marks=tuple(Mark(frozenset(mark.edges), mark.verdict, mark.note) for mark in document.marks),
        )

    def to_dict(self) -> dict[str, Any]:
        """The `grace-dash/1` document. The contract's keys are always there; the further ones when set."""
        further = {
            "title": self.title,
            "positions": {name: [plain(x), plain(y)] for name, (x, y) in self.positions.items()},
            "interval": self.interval,
            "notes": self.notes,
            "provenance": dict(self.provenance),
            "marks": [
                {"edges": self._listed(mark.edges), "verdict": mark.verdict, "note": mark.note}
                for mark in self.marks
            ],
        }
        return {
            "format": schema.PROBLEM_FORMAT,
            "nodes": list(self.nodes),
            "directed": [list(pair) for pair in self.graph.directed_edges],
            "bidirected": [list(pair) for pair in self.graph.bidirected_edges],
            "weights": {
                "present": plain(self.weights.present),
                "absent": plain(self.weights.absent),
                "directed": _triples(self.weights.directed),
                "bidirected": _triples(self.weights.bidirected),
            },
            "known": {"present": self._listed(self.known_present), "absent": self._listed(self.known_absent)},
            "priors": _triples(self.priors),
            "rates": list(self.rates),
        } | {key: value for key, value in further.items() if value}

    def _listed(self, pairs: Iterable[Pair]) -> list[list[str]]:
        index = self.graph.index
        return [list(pair) for pair in sorted(pairs, key=lambda pair: (index[pair[0]], index[pair[1]]))]


def _refusal(value: float, least: float) -> str:
    if value < least == 0:
        return f"a weight cannot be negative, found {plain(value)}."
    return f"{value} is not a number from {least:,} to {limits.WEIGHT:,}."


def _by_pair(triples: schema.Valued, place: str) -> dict[Pair, float]:
    values: dict[Pair, float] = {}
    for source, target, value in triples:
        if (source, target) in values and values[source, target] != value:
            raise InputError(f"In {place}: {source}, {target} has two different values.")
        values[source, target] = value
    return values


def _triples(values: Mapping[Pair, float]) -> list[list[Any]]:
    return [[source, target, plain(value)] for (source, target), value in values.items()]
