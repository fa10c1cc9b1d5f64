"""Random sparse causal graphs, for sizes past brute force."""

import numpy as np


def sparse_or_periodic(rng, size, degrees, periodic, further):
    """A random matrix or, with chance `periodic`, disjoint cycles and the `further` share of its edges."""
    causal = rng.random((size, size)) < rng.uniform(*degrees) / size
    if rng.random() < periodic:
        return np.eye(size, dtype=bool)[rng.permutation(size)] | (causal & (rng.random(size) < further))
    return causal
