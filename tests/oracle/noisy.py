"""Random problem documents that seldom fit exactly, for comparing with brute force."""

import math
from itertools import combinations, product

import numpy as np

WEIGHTS = [[1], [0, 1, 2], [0.1, 0.2, 0.3], [1 / 3, 2 / 3, math.pi, 0], [1e6, 1e-3, 1], [0, 0, 5]]


def noisy_document(size, seed):
    """A document with weights, and at times known edges, priors or an isolated node; and a tolerance."""
    rng = np.random.default_rng([size, seed])
    names = list("ABCD"[:size])
    joined = names[:-1] if rng.random() < 0.2 else names

    def some(pairs, chance):
        return [list(pair) for pair in pairs if rng.random() < chance]

    def weighted(pairs, signs=(1,)):
        return [
            [*pair, float(rng.choice(WEIGHTS[seed % len(WEIGHTS)]) * rng.choice(signs))] for pair in pairs
        ]

    known = some(product(names, repeat=2), rng.choice([0, 0.2]))
    present, low = some(known, 0.5), int(rng.choice([1, 1, 2, 5]))
    document = {
        "nodes": names,
        "directed": some(product(joined, repeat=2), rng.random()),
        "bidirected": some(combinations(joined, 2), rng.random()),
        "weights": {
            "directed": weighted(some(product(names, repeat=2), 0.8)),
            "bidirected": weighted(some(combinations(names, 2), 0.8)),
        },
        "known": {"present": present, "absent": [pair for pair in known if pair not in present]},
        "priors": weighted(some(product(names, repeat=2), rng.choice([0, 0.3])), signs=(-1, 1)),
        "rates": [low, low + int(rng.choice([0, 3, 7]))],
    }
    return document, float(rng.choice([0, 0, 0.3, 1]))
