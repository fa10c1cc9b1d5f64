"""From time series to a problem: read the files, `assemble` their runs, and `weigh` the evidence."""

import os
import warnings
from collections.abc import Iterable, Sequence

from grace_dash.estimate.columns import Column, survey
from grace_dash.estimate.evidence import SIGNALS, THRESHOLD, Evidence, weigh
from grace_dash.estimate.reading import ORIENTATIONS, load_series, read_series
from grace_dash.estimate.recording import Recording, Regions, UnusableRegions, assemble
from grace_dash.estimate.series import Series
from grace_dash.formats.files import PathLike
from grace_dash.problem import Problem

__all__ = [
    "ORIENTATIONS",
    "SIGNALS",
    "THRESHOLD",
    "Column",
    "Evidence",
    "Recording",
    "Series",
    "SeriesWarning",
    "UnusableRegions",
    "assemble",
    "estimate",
    "load_series",
    "read_series",
    "survey",
    "weigh",
]


class SeriesWarning(UserWarning):
    """A column was left out, a guess was made, or the series are too weak to trust."""


def estimate(
    series: Series | PathLike | Iterable[Series | PathLike],
    signal: str,
    *,
    regions: Regions | None = None,
    drop: Iterable[str] = (),
    subject: str | Sequence[str] | None = None,
    run_length: int | None = None,
    interval: float | None = None,
    threshold: float = THRESHOLD,
    **reading: str | None,
) -> Problem:
    """Estimate a weighted measured graph from one or many series, or their files.

    `signal` is "generic" or "bold". `assemble` explains the choice of regions and runs. `interval` is the
    time between samples in seconds, and `threshold` the p-value below which an edge counts as measured.
    `load_series` explains the further options, for reading files.

    >>> from grace_dash import Graph, simulate
    >>> values = simulate.linear_series(Graph.from_edges("AB", ["AB"]), 500, seed=1)
    >>> estimate(Series("AB", values), "generic").graph.directed_edges
    [('A', 'B')]
    """
    sources = [series] if isinstance(series, Series | str | os.PathLike) else series
    files: list[Series] = []
    for source in sources:
        files += [source] if isinstance(source, Series) else read_series(source, **reading)
    evidence = weigh(assemble(files, regions, drop, subject, run_length), signal)
    for notice in evidence.notices:
        warnings.warn(notice, SeriesWarning, stacklevel=2)
    return evidence.problem(threshold, interval)
