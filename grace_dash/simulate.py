"""Random graphs and series, for examples, tests and benchmarks. `seed` is a number or a numpy generator."""

import numpy as np
from numpy.typing import NDArray

from grace_dash.graph import Graph, Matrix

Seed = int | np.random.Generator


def _named(matrix: Matrix) -> Graph:
    return Graph((f"X{row + 1}" for row in range(len(matrix))), matrix)


def random_component(size: int, seed: Seed, degree: float = 1.4) -> Graph:
    """One strongly connected component: a ring, plus random chords up to `degree` edges a node."""
    rng = np.random.default_rng(seed)
    matrix = np.roll(np.eye(size, dtype=bool), 1, axis=1)
    free = np.flatnonzero(~matrix)
    chords = min(max(round(degree * size) - size, 0), len(free))
    matrix.flat[rng.choice(free, chords, replace=False)] = True
    return _named(matrix)


def random_modular(count: int, size: int, seed: Seed, degree: float = 1.4, links: int = 2) -> Graph:
    """`count` random components of `size` nodes. Each gets 1 to `links` edges from those before it."""
    rng = np.random.default_rng(seed)
    matrix = np.zeros((count * size, count * size), bool)
    for start in range(0, count * size, size):
        matrix[start : start + size, start : start + size] = random_component(size, rng, degree).directed
        for _ in range(rng.integers(1, links + 1) if start else 0):
            matrix[rng.integers(start), start + rng.integers(size)] = True
    return _named(matrix)


def with_errors(measured: Graph, seed: Seed, missing: float = 0.08, added: float = 0.01) -> Graph:
    """The graph after each edge is lost with chance `missing`, and each other gained with chance `added`."""
    rng = np.random.default_rng(seed)

    def disturb(edges: Matrix) -> Matrix:
        return edges ^ (rng.random(edges.shape) < np.where(edges, missing, added))

    return Graph(measured.nodes, disturb(measured.directed), np.triu(disturb(measured.bidirected), 1))


def linear_series(causal: Graph, steps: int, seed: Seed, radius: float = 0.9) -> NDArray[np.float64]:
    """`steps` × nodes values of a linear system with unit noise, at the causal timescale.

    Each edge gets a strength of 0.5 to 0.9 and a random sign (self-loops are positive). All are scaled down
    when the system's spectral radius would pass `radius`. Take `series[::rate]` to undersample it.
    """
    rng = np.random.default_rng(seed)
    shape = causal.directed.shape
    signs = rng.choice([-1, 1], shape)
    np.fill_diagonal(signs, 1)
    strengths = causal.directed * rng.uniform(0.5, 0.9, shape) * signs
    strengths *= radius / np.abs(np.linalg.eigvals(strengths)).max(initial=radius)
    warm_up = 100
    series = rng.standard_normal((warm_up + steps, len(causal)))
    for step in range(1, len(series)):
        series[step] += series[step - 1] @ strengths
    return series[warm_up:]


def bold_series(causal: Graph, samples: int, seed: Seed, interval: float = 1.2) -> NDArray[np.float64]:
    """`samples` × nodes values of a simple model of BOLD, one every `interval` seconds.

    Each node has bursts of its own, about 2.5 s long and 10 s apart, which spread at once along edges of
    strength 0.4 to 0.7. The haemodynamic response then blurs each node, with a peak near 4 s, and the
    scanner adds noise. Self-loops make no difference.
    """
    rng = np.random.default_rng(seed)
    size, warm_up, fine = len(causal), 100, 3
    step = interval / fine
    strengths = causal.directed * rng.uniform(0.4, 0.7, (size, size)) * (1 - np.eye(size))
    strengths *= 0.8 / np.abs(np.linalg.eigvals(strengths)).max(initial=0.8)
    chances = rng.random((warm_up + samples * fine, size))
    bursts = np.zeros_like(chances)
    for moment in range(1, len(bursts)):
        bursts[moment] = np.where(
            bursts[moment - 1], chances[moment] > step / 2.5, chances[moment] < step / 10
        )
    activity = bursts @ np.linalg.inv(np.eye(size) - strengths)
    delays = np.arange(0, 24, step)[:, None] / rng.normal(4, 0.4, size)
    responses = delays**5 * np.exp(-5 * delays)
    blurred = np.array([np.convolve(*pair) for pair in zip(activity.T, responses.T, strict=True)]).T
    scans = blurred[warm_up : len(activity) : fine]
    return (scans - scans.mean(axis=0)) / scans.std(axis=0) + 0.4 * rng.standard_normal(scans.shape)
