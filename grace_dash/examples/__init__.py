"""Problems that ship with the package. Each says in its `notes` where it comes from."""

from importlib.resources import files

from grace_dash import formats
from grace_dash.errors import InputError, suggestion
from grace_dash.problem import Problem

SUMMARIES = {
    "first": "Five nodes, and three graphs that fit",
    "periodic": "A ring that falls apart when undersampled",
    "narrowing": "300 graphs, to narrow down with what you know",
    "modular": "A large graph: choose a component to look closer",
    "fmri": "Seven regions, with weights (data: Shah et al.)",
}


def example(name: str) -> Problem:
    """
    >>> example("fmri").nodes[:3]
    ('CA1', 'CA23DG', 'SUB')
    """
    if name not in SUMMARIES:
        raise InputError(f"There is no example {name!r}.{suggestion(name, SUMMARIES)}")
    return formats.load(files(__name__).joinpath(f"{name}.json").read_bytes(), f"{name}.json").problem
