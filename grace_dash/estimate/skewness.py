"""Causal direction in BOLD, from the skew of the signal.

Neural influence is far faster than the haemodynamic response, so one scan is close to x = Bx + e, where
each region has its own skewed drive e. Correlations fix B up to a rotation; the rotation that makes the
drives most skewed, and so independent, fixes the rest. Sanchez-Romero et al. (2019) showed that skew
orients such networks. Fitting all pairs at once also finds two-way edges, and the sign of an edge is free.

The constants were chosen on the tuning split of docs/accuracy.md.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grace_dash.estimate.granger import centred_runs, correlations
from grace_dash.estimate.recording import Recording
from grace_dash.problem import Numbers

Samples = NDArray[np.float32]

LINKED = (0.18, 0.32)
"""Measurement noise alone makes a pair's two strengths add up to nearly this much: unrotated, and rotated."""

TWO_WAY = 2 / 3
"""Measurement noise alone makes the strength against an edge nearly this share of the one along it."""

_MISFIT = 0.02
"""The error of a strength that no number of samples removes."""

_USUAL_ROTATION = 0.25
_LEAST_RESTRAINT = 0.1
"""The response is not quite linear, so even endless samples leave the prior on a rotation some weight."""

_ROUNDS = 20
_BLOCKS = 20


@dataclass(frozen=True, eq=False)
class Skewness:
    """Row = source. `scores` is the evidence for each causal edge, or against it, in standard errors.

    `strengths` are the fitted influences, negative when inhibitory. `skewed` marks the regions whose drive
    is clearly skewed upwards: a pair with neither has no evidence of direction.
    """

    scores: Numbers
    strengths: Numbers
    skewed: NDArray[np.bool_]


def skewness(recording: Recording) -> Skewness | None:
    """The evidence of the runs' skew, or None when they are too short or too broken to give any."""
    size = len(recording.regions)
    samples = _smoothed(recording)
    if len(samples) < 2 * size + _BLOCKS:
        return None
    independent = _independent_samples(samples)
    unmixing, skews = _unmix(samples, independent)
    own = np.sqrt(abs(unmixing.diagonal()))
    strengths = -unmixing * np.sign(unmixing.diagonal()) / np.outer(own, own)
    np.fill_diagonal(strengths, 0)
    along, against = abs(strengths), abs(strengths.T)

    precision = independent * np.add.outer(skews**2, skews**2) / 2  # of each pair's rotation
    rotated = precision / (precision + _USUAL_ROTATION**-2)
    floor = np.interp(rotated, (0, 1), LINKED)
    linked = (along + against - floor) / np.sqrt(_MISFIT**2 + 1 / independent)
    oriented = (along - TWO_WAY * against) * np.sqrt(
        precision / ((1 + TWO_WAY) ** 2 + precision * _MISFIT**2)
    )
    scores = np.minimum(linked, oriented)  # an edge needs both
    np.fill_diagonal(scores, 0)
    return Skewness(scores, strengths, skews > 0)


def _smoothed(recording: Recording) -> Samples:
    """Standardised sums of three neighbouring samples, which damp noise and the regions' unequal delays."""
    pieces = []
    for _, centred, whole in centred_runs(recording):
        scaled = (centred / np.sqrt(np.einsum("ij,ij->j", centred, centred) / whole.sum())).astype(np.float32)
        pieces.append((scaled[:-2] + scaled[1:-1] + scaled[2:])[whole[:-2] & whole[1:-1] & whole[2:]])
    return np.concatenate(pieces)


def _independent_samples(samples: Samples) -> float:
    """How many independent samples these correlated ones are worth, by Bartlett's formula."""
    head = samples[:20_000]
    products = np.array([np.vdot(head[lag:], head[: len(head) - lag]) for lag in range(12)], float)
    return len(samples) / (1 + 2 * ((products[1:] / products[0]) ** 2).sum())


def _unmix(samples: Samples, independent: float) -> tuple[Numbers, Numbers]:
    """The matrix whose columns turn regions into their drives, and the trusted skew of each drive.

    It starts from the symmetric whitening, which favours no direction, and takes Newton steps on each
    pair's rotation. A normal prior on the rotation keeps a pair with little skew where it started.
    """
    samples = samples - samples.mean(axis=0, dtype=float).astype(np.float32)
    covariance = (samples.T @ samples).astype(float) / len(samples)
    values, vectors = np.linalg.eigh(correlations(covariance))
    unmixing = vectors / np.sqrt(np.maximum(values, 1e-6)) @ vectors.T
    spread = np.sqrt(np.maximum(covariance.diagonal(), 1e-12))[:, None]
    restraint = _LEAST_RESTRAINT + 2 / (independent * _USUAL_ROTATION**2)
    turned, identity = np.zeros_like(unmixing), np.eye(len(unmixing))
    for _ in range(_ROUNDS):
        third, skews = _third_moments(samples @ (unmixing / spread).astype(np.float32), independent)
        pull = third * skews
        curvature = np.add.outer(skews * third.diagonal(), skews * third.diagonal())
        step = 0.8 * (pull - pull.T - restraint * turned) / (curvature + restraint)
        largest = abs(step).max()
        if largest < 0.003:
            break
        step *= min(1, 0.3 / largest)
        turned += step
        unmixing = unmixing @ np.linalg.solve(identity - step / 2, identity + step / 2)  # Cayley's rotation
    order = _own_drives(abs(unmixing))
    return unmixing[:, order], skews[order]


def _own_drives(sizes: Numbers) -> NDArray[np.intp]:
    """Each region's drive. A strong loop can swap two; the stable reading has the largest diagonal."""
    largest = sizes.argmax(axis=1)
    if len(set(largest)) == len(largest):
        return largest
    from scipy.optimize import linear_sum_assignment  # slow to load, and seldom needed

    return linear_sum_assignment(np.log(sizes + 1e-12), maximize=True)[1]


def _third_moments(drives: Samples, independent: float) -> tuple[Numbers, Numbers]:
    """The mean of eᵢeⱼ² for each pair, and each drive's skew less what chance or a few spikes could give.

    Bursts of activity skew a drive upwards. A downward skew comes from a saturated response, and counts as 0.
    """
    squares = drives * drives
    third = (drives.T @ squares).astype(float) / len(drives)
    blocks = zip(np.array_split(drives, _BLOCKS), np.array_split(squares, _BLOCKS), strict=True)
    by_block = np.array([np.einsum("ij,ij->j", first, second - 3) / len(first) for first, second in blocks])
    variance = np.maximum(by_block.var(axis=0, ddof=1) / _BLOCKS, 6 / independent)
    skews = third.diagonal()
    return third, np.sqrt(np.maximum(np.maximum(skews, 0) ** 2 - 4 * variance, 0))
