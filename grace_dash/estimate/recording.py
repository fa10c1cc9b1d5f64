"""From files to runs: the chosen regions, aligned by name and cut wherever a new run starts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grace_dash.errors import InputError
from grace_dash.estimate.columns import Column, clock, find, labels, survey
from grace_dash.estimate.series import Series, spelt_alike
from grace_dash.formats.words import listing, numbered
from grace_dash.graph import Graph
from grace_dash.problem import Numbers

Regions = Mapping[str, str | Sequence[str]] | Sequence[str]
"""Columns to pick, or each region's name with the column, or the columns to average, that make it."""

_SHORTEST_RUN = 3


class UnusableRegions(InputError):
    """Some regions cannot enter the estimate. It goes ahead once those in `regions` are dropped."""

    def __init__(self, message: str, regions: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.regions = tuple(regions)


@dataclass(frozen=True, eq=False)
class Run:
    """One stretch of recording, as samples × regions, with NaN at a gap."""

    name: str
    values: Numbers


@dataclass(frozen=True, eq=False)
class Recording:
    """The runs of a study over the same regions, and the columns that each region came from."""

    regions: dict[str, tuple[str, ...]]
    runs: tuple[Run, ...]
    files: tuple[str, ...]
    subject: tuple[str, ...]
    run_length: int | None
    notices: tuple[str, ...]


def assemble(
    files: Sequence[Series],
    regions: Regions | None = None,
    drop: Iterable[str] = (),
    subject: str | Sequence[str] | None = None,
    run_length: int | None = None,
) -> Recording:
    """Pick, rename and average the files' columns, and cut them into runs.

    By default the regions are the columns that `survey` takes for regions, less those in `drop`. A run ends
    with its file, where a `subject` column changes, where time starts again, and after `run_length` samples.
    """
    if not files:
        raise InputError("There are no series.")
    if run_length is not None and not (run_length >= _SHORTEST_RUN and run_length % 1 == 0):
        raise InputError(f"A run is a whole number of samples, at least {_SHORTEST_RUN}: found {run_length}.")
    files = spelt_alike(files)
    _require_aligned(files)
    columns = survey(files, [subject] if isinstance(subject, str) else subject)
    chosen = _chosen(columns, regions, list(drop))
    _require_numbers(files, chosen)
    used = {name for parts in chosen.values() for name in parts}
    subjects, times = (
        [column.name for column in columns if column.role == role and column.name not in used]
        for role in ("subject", "time")
    )
    notices = _reading_notices(files) + (_left_out(columns) if regions is None else [])
    runs = []
    for series in files:
        values = _averaged(series, chosen)
        pieces = list(_pieces(series, subjects, times, run_length and int(run_length), notices))
        for number, (rows, gaps) in enumerate(pieces, 1):
            in_order = (np.diff(rows) == 1).all()  # then the run is a view, and takes no memory
            piece = values[rows[0] : rows[-1] + 1] if in_order else values[rows]
            name = series.name if len(pieces) == 1 else f"{series.name}, run {number}"
            runs.append(Run(name, np.insert(piece, gaps, np.nan, axis=0) if len(gaps) else piece))
    names = tuple(series.name for series in files)
    return Recording(chosen, tuple(runs), names, tuple(subjects), run_length, tuple(dict.fromkeys(notices)))


def _require_aligned(files: Sequence[Series]) -> None:
    nameless = {
        len(series.columns): series.name
        for series in files
        if list(series.columns) == numbered(len(series.columns))
    }
    if len(nameless) > 1:
        (width, name), (other_width, other), *_ = nameless.items()
        raise InputError(
            f"{name} has {width:,} columns and {other} has {other_width:,}. They have no names to align them "
            "by: add a header to each."
        )


def _chosen(columns: list[Column], regions: Regions | None, drop: list[str]) -> dict[str, tuple[str, ...]]:
    short = {column.name: column.short for column in columns}
    if regions is None:
        regions = [column.name for column in columns if column.role == "region"]
    Graph(regions)  # they become nodes, so their names follow the same rules
    parts = regions if isinstance(regions, Mapping) else {name: name for name in regions}
    chosen = {
        name: tuple(find(word, short) for word in ([words] if isinstance(words, str) else words))
        for name, words in parts.items()
    }
    dropped = {word if word in chosen else find(word, short) for word in drop}
    kept = {
        name: rest
        for name, made_of in chosen.items()
        if name not in dropped and (rest := tuple(part for part in made_of if part not in dropped))
    }
    if not kept:
        raise InputError(" ".join(["No region is left to estimate from.", *_left_out(columns)]))
    return kept


def _require_numbers(files: Sequence[Series], chosen: dict[str, tuple[str, ...]]) -> None:
    causes: dict[str, str] = {}
    for series in files:
        for region, parts in chosen.items():
            for part in parts:
                if part in series.faults:
                    causes.setdefault(region, f"{series.name}: {series.faults[part]}")
                elif part not in series.index or part in series.empty or part in series.text:
                    causes.setdefault(region, f"{series.name} has no column of numbers named {part!r}.")
    if causes:
        raise UnusableRegions(" ".join(list(causes.values())[:3]), causes)


def _averaged(series: Series, chosen: dict[str, tuple[str, ...]]) -> Numbers:
    places = [[series.index[part] for part in parts] for parts in chosen.values()]
    if places == [[place] for place in range(len(series.columns))]:
        return series.values
    values = series.values.take([parts[0] for parts in places], axis=1)
    for region, parts in enumerate(places):
        if len(parts) > 1:
            values[:, region] = series.values[:, parts].mean(axis=1)
    return values


def _pieces(
    series: Series, subjects: list[str], times: list[str], run_length: int | None, notices: list[str]
) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """The rows of each run in order of time, with the places among them where samples were taken out."""
    clocks = [clock(series, name) for name in times if name in series.index]
    for rows in _subject_rows(series, [name for name in subjects if name in series.index]):
        if len(rows) < 2:
            yield rows, rows[:0]
            continue
        if any(np.median(np.diff(ticks[rows])) < 0 for ticks in clocks):
            rows = rows[::-1]
            notices.append(
                f"{series.name}: time runs backwards, so the samples were read from last to first."
            )
        starts, gaps = np.zeros((2, len(rows)), bool)
        for ticks in clocks:
            steps = np.diff(ticks[rows])
            if (usual := np.median(steps)) > 0:
                starts[1:] |= steps < 0
                gaps[1:] |= steps > 1.5 * usual
        if run_length:
            if len(rows) % run_length:
                raise InputError(f"{series.name}: {len(rows):,} samples do not make runs of {run_length:,}.")
            starts[run_length::run_length] = True
        cuts = np.flatnonzero(starts)
        for piece, missing in zip(np.split(rows, cuts), np.split(gaps, cuts), strict=True):
            yield piece, np.flatnonzero(missing)


def _subject_rows(series: Series, subjects: list[str]) -> list[NDArray[np.intp]]:
    """The rows of each subject: a block of the file, or every so many rows when it is sorted by time."""
    rows = np.arange(len(series.values))
    if not subjects:
        return [rows]
    codes = np.array([labels(series, name) for name in subjects])
    if np.diff(codes).any(axis=0).sum() > len(rows) / _SHORTEST_RUN:
        rows = np.lexsort(codes)
    return np.split(rows, np.flatnonzero(np.diff(codes[:, rows]).any(axis=0)) + 1)


def _reading_notices(files: Sequence[Series]) -> list[str]:
    """Each notice once, with the files that it concerns, and one for files that repeat each other."""
    concerned: dict[str, list[str]] = {}
    copies: dict[bytes, list[str]] = {}
    for series in files:
        for notice in series.notices:
            concerned.setdefault(notice, []).append(series.name)
        copies.setdefault(series.values[:: max(len(series.values) // 20, 1)].tobytes(), []).append(
            series.name
        )
    return [f"{listing(names, 3)}: {notice}" for notice, names in concerned.items()] + [
        f"{listing(names, 3)} seem to hold the same samples, which overstates the evidence."
        for names in copies.values()
        if len(names) > 1
    ]


def _left_out(columns: list[Column]) -> list[str]:
    reasons: dict[str, list[str]] = {}
    for column in columns:
        if column.role != "region":
            reasons.setdefault(column.reason, []).append(column.name)
    return [
        f"Not taken as a region: {listing(names)} ({'each ' * (len(names) > 1)}{reason})."
        for reason, names in reasons.items()
    ]
