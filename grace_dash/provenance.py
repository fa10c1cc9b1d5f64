"""What a problem's provenance says of it: the estimate's warnings, and what has been edited since."""

import hashlib

import numpy as np

from grace_dash.problem import Problem


def digests(problem: Problem) -> dict[str, str]:
    """A digest of each part that an estimate makes. Renaming a node changes none."""
    parts = {
        "edges": (problem.graph.directed, problem.graph.bidirected),
        "weights": (problem.directed_weights, problem.bidirected_weights),
        "priors": (problem.prior_weights,),
    }
    return {
        part: hashlib.sha256((np.array(matrices) + 0.0).astype("<f8").tobytes()).hexdigest()[:16]
        for part, matrices in parts.items()
    }


def edited(problem: Problem) -> list[str] | None:
    """Which of "edges", "weights" and "priors" differ from the estimate's. None if that is not recorded."""
    recorded = problem.provenance.get("digests")
    if not isinstance(recorded, dict):
        return None
    return [part for part, digest in digests(problem).items() if recorded.get(part) != digest]


def notices(problem: Problem) -> list[str]:
    """What the estimate guessed, left out or warned of."""
    recorded = problem.provenance.get("notices")
    return list(map(str, recorded)) if isinstance(recorded, list) else []
