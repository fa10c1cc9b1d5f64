"""Rates as times."""

_UNITS = (("days", 86_400, 2), ("h", 3_600, 2), ("min", 60, 2), ("s", 1, 1), ("ms", 1e-3, 1), ("µs", 1e-6, 0))


def step_time(interval: float, rate: int) -> str:
    """How long one causal step takes, when `rate` of them pass in a sampling interval of so many seconds.

    >>> step_time(1, 2), step_time(2, 3), step_time(3, 2), step_time(86_400, 4)
    ('500 ms', '667 ms', '1.5 s', '6 h')
    """
    seconds = interval / rate
    unit, length = next((unit, length) for unit, length, least in _UNITS if seconds >= least * length)
    return f"{float(f'{seconds / length:.3g}'):g} {unit}"


def rate_label(rate: int, interval: float | None = None) -> str:
    """
    >>> rate_label(2), rate_label(2, interval=1)
    ('rate 2', 'rate 2 (a step of 500 ms)')
    """
    return f"rate {rate}" + (f" (a step of {step_time(interval, rate)})" if interval else "")
