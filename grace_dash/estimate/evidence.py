"""What the series say about each pair of regions, and the problem that a threshold makes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import version
from statistics import NormalDist
from typing import Any

import numpy as np

from grace_dash.errors import InputError
from grace_dash.estimate.granger import LagTests, lag_tests
from grace_dash.estimate.recording import Recording
from grace_dash.estimate.skewness import Skewness, skewness
from grace_dash.formats.matrices import by_pair
from grace_dash.formats.words import listing
from grace_dash.graph import Graph, Matrix, Pair
from grace_dash.problem import Numbers, Problem, Weights
from grace_dash.provenance import digests

SIGNALS = ("generic", "bold")
THRESHOLD = 0.01

HEAVIEST = 20
_PER_ERROR = 3
"""Weights and priors grow by this much for each standard error of evidence, up to `HEAVIEST`."""

_HEAVIEST_ON_BOLD = (2, 4)
"""For directed and for bidirected edges. The haemodynamic response biases the tests, so that however large
a statistic is, they are right on only about 60% and 85% of pairs."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """Every statistic of a recording. It holds no samples, and any threshold is applied to it at once."""

    signal: str
    nodes: tuple[str, ...]
    tests: LagTests
    skew: Skewness | None
    source: Mapping[str, Any]
    notices: tuple[str, ...]

    @property
    def directed(self) -> Numbers:
        """The t statistic of each directed edge, row = source."""
        return self.tests.directed

    @property
    def bidirected(self) -> Numbers:
        """The t statistic of each bidirected edge. BOLD correlates every pair, so there it is partial."""
        return self.tests.partial if self.signal == "bold" else self.tests.marginal

    @cached_property
    def priors(self) -> Numbers:
        """The prior that skewness gives each causal edge, and 0 where it says nothing."""
        if self.skew is None:
            return np.zeros_like(self.directed)
        return np.clip(_PER_ERROR * self.skew.scores, -HEAVIEST, HEAVIEST).round() + 0.0

    def critical(self, threshold: float = THRESHOLD) -> float:
        """The size past which a statistic has a two-sided p-value below `threshold`.

        It is Student's t by Wallace's formula: loading scipy would take longer than a whole estimate.
        """
        if not 1e-100 <= threshold < 1:
            raise InputError(f"The threshold is a p-value between 0 and 1, such as 0.01: found {threshold}.")
        freedom = self.tests.freedom
        normal = NormalDist().inv_cdf(threshold / 2) * (8 * freedom + 3) / (8 * freedom + 1)
        return float(np.sqrt(freedom * np.expm1(normal**2 / freedom)))

    def graph(self, threshold: float = THRESHOLD) -> Graph:
        """The measured graph: every edge whose test passes the threshold."""
        critical = self.critical(threshold)
        return Graph(self.nodes, abs(self.directed) > critical, abs(self.bidirected) > critical)

    def summary(self, threshold: float = THRESHOLD) -> str:
        """The size of the measured graph and of its data, in one sentence."""
        graph, runs = self.graph(threshold), self.tests.runs
        return (
            f"{graph.directed.sum():,} directed and {graph.bidirected.sum() // 2:,} bidirected edges among "
            f"{len(graph):,} regions, from {runs:,} run{'s' * (runs > 1)}."
        )

    def problem(
        self,
        threshold: float = THRESHOLD,
        interval: float | None = None,
        *,
        self_loops: bool = True,
        skew_priors: bool = True,
        priors: Mapping[Pair, float] | None = None,
    ) -> Problem:
        """The measured graph with a weight on every pair, and a record of how it was made.

        For BOLD, `self_loops` makes every self-loop a known edge and `skew_priors` adds the priors from
        skewness. `priors` replace those of the edges that they name.
        """
        graph, critical = self.graph(threshold), self.critical(threshold)
        bold = self.signal == "bold"
        self_loops, skew_priors, changed = self_loops and bold, skew_priors and bold, dict(priors or {})
        for_directed, for_bidirected = _HEAVIEST_ON_BOLD if bold else (HEAVIEST, HEAVIEST)

        def weights(statistics: Numbers, listed: Matrix, heaviest: int) -> dict[Pair, float]:
            distance = abs(abs(statistics) - critical)
            return by_pair(graph, np.clip(_PER_ERROR * distance, 1, heaviest).round(), listed)

        every = np.ones_like(graph.directed)
        beliefs = (by_pair(graph, self.priors, self.priors != 0) if skew_priors else {}) | changed
        method = {
            "method": "lag-1 Granger tests, and "
            + ("partial correlation of residuals" if bold else "correlation of residuals"),
            "signal": self.signal,
            "threshold": threshold,
            **({"self_loops": self_loops, "skew_priors": skew_priors} if bold else {}),
            **({"skewed_regions": int(self.skew.skewed.sum())} if self.skew else {}),
            **({"changed_priors": [[*pair, value] for pair, value in changed.items()]} if changed else {}),
            "software": f"grace-dash {version('grace-dash')}",
        }
        problem = Problem(
            graph,
            Weights(
                directed=weights(self.directed, every, for_directed),
                bidirected=weights(self.bidirected, np.triu(every, 1), for_bidirected),
            ),
            known_present=frozenset((name, name) for name in self.nodes if self_loops),
            priors={pair: value for pair, value in beliefs.items() if value},
            title=f"Estimated from {listing(self.source['files'], 2)}",
            interval=interval,
        )
        record = method | dict(self.source) | ({"notices": list(self.notices)} if self.notices else {})
        return replace(problem, provenance=record | {"digests": digests(problem)})


def weigh(recording: Recording, signal: str) -> Evidence:
    """Run every test that suits the signal, "generic" or "bold"."""
    if signal not in SIGNALS:
        raise InputError(f"The signal is 'generic' or 'bold' (fMRI), not {signal!r}.")
    tests, skew = lag_tests(recording), None
    notices = [*recording.notices, *tests.notices]
    if signal == "bold":
        skew = skewness(recording)
        skewed, size = 0 if skew is None else int(skew.skewed.sum()), len(recording.regions)
        if skewed < size / 2:
            notices.append(
                f"Clear skew shows in {skewed or 'none'} of the {size} regions, so these series say little "
                "about which way an edge runs."
            )
    source = {
        "files": list(recording.files),
        "regions": {name: list(parts) for name, parts in recording.regions.items()},
        "runs": tests.runs,
        "sample_pairs": tests.pairs,
        **({"subject": list(recording.subject)} if recording.subject else {}),
        **({"run_length": recording.run_length} if recording.run_length else {}),
    }
    return Evidence(signal, tuple(recording.regions), tests, skew, source, tuple(notices))
