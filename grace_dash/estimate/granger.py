"""One pooled regression of every region on the sample before, and the tests that it gives."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grace_dash.errors import InputError
from grace_dash.estimate.recording import Recording, UnusableRegions
from grace_dash.formats.words import listing
from grace_dash.problem import Numbers

_LARGEST = 1e100
_LEFT_OVER = 1e-6
"""A region with less than this share of its variance left unexplained is a copy of others."""


@dataclass(frozen=True, eq=False)
class LagTests:
    """t statistics with `freedom` degrees of freedom, row = source, from `pairs` pairs of samples.

    `directed` tests a source's last sample given all the others. `marginal` and `partial` test the
    correlation of two regions' residuals: alone, and given every other region's.
    """

    directed: Numbers
    marginal: Numbers
    partial: Numbers
    pairs: int
    runs: int
    freedom: int
    notices: tuple[str, ...]


def centred_runs(recording: Recording) -> Iterator[tuple[str, Numbers, NDArray[np.bool_]]]:
    """Each run's name, its values less their means with 0 at a gap, and which samples are whole."""
    for run in recording.runs:
        whole = np.asarray(~np.isnan(run.values).any(axis=1))
        if np.count_nonzero(whole[1:] & whole[:-1]) < 2:
            continue
        present = run.values if whole.all() else run.values[whole]
        low, high = present.min(axis=0), present.max(axis=0)
        _refuse(recording, np.maximum(high, -low) > _LARGEST, f"an infinite or absurd value in {run.name}")
        _refuse(recording, high - low <= 1e-12 * abs(high) + 1 / _LARGEST, f"a constant value in {run.name}")
        centred = run.values - present.mean(axis=0)
        centred[~whole] = 0
        yield run.name, centred, whole


def lag_tests(recording: Recording) -> LagTests:
    """Standardise each run, pool the pairs of neighbouring samples within runs, and regress."""
    size = len(recording.regions)
    needed = 2 * size + 10
    _require_samples(recording, sum(len(run.values) - 2 for run in recording.runs), needed)
    moments, unscaled = np.zeros((2 * size, 2 * size)), np.zeros((size, size))
    pairs, runs, gaps, shifting = 0, 0, 0, []
    for name, centred, whole in centred_runs(recording):
        both = np.hstack([centred[:-1], centred[1:]])
        if not whole.all():
            both = both[whole[1:] & whole[:-1]]
        products = both.T @ both
        spread = np.sqrt(np.einsum("ij,ij->j", centred, centred) / whole.sum())
        moments += products / np.outer(np.tile(spread, 2), np.tile(spread, 2))
        unscaled += products[:size, :size]
        pairs, runs, gaps = pairs + len(both), runs + 1, gaps + int((~whole).sum())
        if _shifts(centred, spread):
            shifting.append(name)
    _require_samples(recording, pairs - runs, needed)
    past, across, future = moments[:size, :size], moments[:size, size:], moments[size:, size:]
    for covariance in (unscaled, past):
        _require_independent(recording, covariance, "collinear with")
    inverse = np.linalg.inv(past)
    strengths = inverse @ across
    residuals = future - across.T @ strengths
    _refuse(
        recording, residuals.diagonal() < 1e-10 * pairs, "no noise, as the sample before predicts it exactly"
    )
    _require_independent(recording, residuals, "collinear, given the sample before, with")
    strengths += (np.eye(size) + strengths) * runs / pairs  # centring biases them, the more in short runs
    freedom = pairs - runs - size
    errors = np.sqrt(np.outer(inverse.diagonal(), residuals.diagonal() / freedom))
    return LagTests(
        directed=strengths / errors,
        marginal=_correlation_test(residuals, freedom - 1),
        partial=-_correlation_test(np.linalg.inv(residuals), freedom - size + 1),
        pairs=pairs,
        runs=runs,
        freedom=freedom,
        notices=tuple(_notices(size, pairs, gaps, len(recording.runs) - runs, shifting)),
    )


def correlations(covariance: NDArray[np.floating]) -> Numbers:
    spread = np.sqrt(np.maximum(covariance.diagonal(), np.finfo(float).tiny))
    return covariance / spread / spread[:, None]


def _correlation_test(covariance: NDArray[np.floating], freedom: int) -> Numbers:
    upper = np.triu(correlations(covariance), 1)
    statistics = upper * np.sqrt(freedom / (1 - upper**2))
    return statistics + statistics.T


def _shifts(centred: Numbers, spread: Numbers) -> bool:
    """Whether one change of level explains over half the variance of a typical region."""
    count = len(centred)
    if count < 50:
        return False
    before = np.unique(np.linspace(0, count, 50, endpoint=False).astype(int))
    sums = np.add.reduceat(centred, before).cumsum(axis=0)[:-1] / spread
    explained = sums**2 / (before[1:] * (count - before[1:]))[:, None]
    return bool(np.median(explained, axis=1).max() > 0.5)


def _notices(size: int, pairs: int, gaps: int, skipped: int, shifting: list[str]) -> Iterator[str]:
    if gaps:
        yield f"Gaps in the chosen regions: {gaps:,}. No pair of samples was taken across one."
    if skipped:
        yield f"Runs left out for having under three whole samples in a row: {skipped:,}."
    if shifting:
        yield (
            f"The level shifts or drifts within {listing(shifting, 3)}, which makes false edges. If several "
            "recordings were joined, name the subject column or the run length; otherwise remove the trend."
        )
    if pairs < 10 * size:
        yield f"{pairs:,} pairs of samples are few for {size:,} regions: expect many edges to be missed."


def _require_samples(recording: Recording, count: int, needed: int) -> None:
    if count >= needed:
        return
    missing = sum(np.isnan(run.values).sum(axis=0) for run in recording.runs) + np.zeros(
        len(recording.regions)
    )
    worst = list(recording.regions)[missing.argmax()]
    raise InputError(
        f"Too few samples: {len(recording.regions):,} regions need at least {needed:,} usable pairs of "
        f"neighbouring samples, and there are {max(count, 0):,}. Add runs, or choose fewer regions."
        + (f" {worst} has the most gaps, {missing.max():,.0f}." if missing.any() else "")
        + (" Or are the regions in rows? Then say so." if len(recording.regions) > count else "")
    )


def _refuse(recording: Recording, faulty: NDArray[np.bool_], fault: str) -> None:
    if faulty.any():
        names = [name for name, is_faulty in zip(recording.regions, faulty, strict=True) if is_faulty]
        raise UnusableRegions(f"{listing(names)} {'has' if len(names) == 1 else 'have'} {fault}.", names)


def _require_independent(recording: Recording, covariance: Numbers, relation: str) -> None:
    """Refuse each region that is a weighted sum of those before it, by a Cholesky factor that skips them."""
    names, matrix = list(recording.regions), correlations(covariance)
    factor, kept, copies = np.zeros_like(matrix), [], []
    for region in range(len(names)):
        rest = matrix[region:, region] - factor[region:, :region] @ factor[region, :region]
        if rest[0] > _LEFT_OVER:
            factor[region:, region] = rest / np.sqrt(rest[0])
            kept.append(region)
        else:
            copies.append(region)
    if not copies:
        return
    sentences = []
    for region in copies[:3]:
        shares = np.linalg.solve(matrix[np.ix_(kept, kept)], matrix[kept, region])
        sources = [names[source] for source, share in zip(kept, shares, strict=True) if abs(share) > 0.01]
        sentences.append(f"{names[region]} is {relation} {listing(sources) or 'the others'}.")
    if len(copies) > 3:
        sentences.append(
            f"So are {len(copies) - 3:,} more; filtered series can be too short for their regions."
        )
    raise UnusableRegions(" ".join(sentences), [names[region] for region in copies])
