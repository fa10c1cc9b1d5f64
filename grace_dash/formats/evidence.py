"""P-values as weights."""

import numpy as np

from grace_dash.errors import InputError
from grace_dash.formats.reading import AmbiguityError, Options
from grace_dash.problem import Numbers

_STRONGEST = 20
_WEAKEST = 0.01


def p_value_weights(p_values: Numbers, level: float) -> Numbers:
    """How far each test fell from the level, in standard errors. A missing p-value weighs nothing.

    >>> p_value_weights(np.array([0, 0.001, 0.05, 1, np.nan]), 0.05).tolist()
    [20.0, 1.33, 0.01, 1.96, 0.0]
    """
    from scipy.special import ndtri

    if (outside := (p_values < 0) | (p_values > 1)).any():
        raise InputError(f"A p-value lies between 0 and 1, but there is {p_values[outside][0]:g}.")
    distance = abs(ndtri(p_values / 2) - ndtri(level / 2))
    return np.nan_to_num(np.clip(distance.round(2), _WEAKEST, _STRONGEST))


def require_level(options: Options) -> float:
    """The p-value up to which an edge is present."""
    if options.threshold is None:
        choices = {level: f"p ≤ {level}" for level in ("0.05", "0.01", "0.001")}
        raise AmbiguityError("Up to which p-value is an edge present?", "threshold", choices)
    if not 0 < options.threshold < 1:
        raise InputError(f"A threshold on p-values lies between 0 and 1, not at {options.threshold:g}.")
    return options.threshold
