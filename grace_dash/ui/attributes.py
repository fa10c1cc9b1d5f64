"""Attributes whose names hold a hyphen, to be unpacked into a component."""

from typing import Any


def aria(**values: str) -> dict[str, Any]:
    return {f"aria-{name}": value for name, value in values.items()}


def dataset(**values: str) -> dict[str, Any]:
    """
    >>> dataset(do="use", key="")
    {'data-do': 'use'}
    """
    return {f"data-{name}": value for name, value in values.items() if value}
