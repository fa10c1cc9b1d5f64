"""The columns of one file, before anyone has said which of them are regions."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.problem import Numbers

_CODED = re.compile(r"(\D*)\d+[_-]([^\W\d].*)")


@dataclass(frozen=True, eq=False, init=False)
class Series:
    """Named columns of samples × columns values, with NaN at a gap.

    `text` holds the cells of each column of words, such as subjects. `faults` says why a column of numbers
    cannot be used. `notices` are sentences on how the file was read, which the user must see.

    >>> Series(["A", "B"], [[1, 2], [3, 4], [5, 6]]).column("B")
    array([2., 4., 6.])
    """

    columns: tuple[str, ...]
    values: Numbers = field(repr=False)
    name: str
    text: Mapping[str, NDArray[np.object_]] = field(repr=False)
    faults: Mapping[str, str]
    notices: tuple[str, ...]

    def __init__(
        self,
        columns: Iterable[str],
        values: ArrayLike,
        name: str = "series",
        text: Mapping[str, Sequence[str]] | None = None,
        faults: Mapping[str, str] | None = None,
        notices: Iterable[str] = (),
    ) -> None:
        names, numbers = tuple(map(str, columns)), np.asarray(values, float)
        limits.require(len(names), limits.NODES, "The number of columns")
        if numbers.ndim != 2 or numbers.shape[1] != len(names):
            raise InputError(f"{len(names)} names need samples × {len(names)} values, not {numbers.shape}.")
        if not numbers.size:
            raise InputError("There are no samples.")
        if len(set(names)) < len(names):
            raise InputError(f"More than one column is named {Counter(names).most_common(1)[0][0]!r}.")
        vars(self).update(
            columns=names,
            values=numbers,
            name=name,
            text={column: np.array(cells, object) for column, cells in (text or {}).items()},
            faults=dict(faults or {}),
            notices=tuple(notices),
        )

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.columns)}

    @cached_property
    def empty(self) -> frozenset[str]:
        """The columns that hold no number."""
        blank = np.flatnonzero(np.isnan(self.values[0])).tolist()
        return frozenset(self.columns[place] for place in blank if np.isnan(self.values[:, place]).all())

    def column(self, name: str) -> Numbers:
        return self.values[:, self.index[name]]


def spelt_alike(files: Sequence[Series]) -> list[Series]:
    """The files, with names that differ only in letter case spelt as in the first file that has them."""
    spellings: dict[str, str] = {}
    alike = []
    for series in files:
        names = {name: spellings.setdefault(name.casefold(), name) for name in series.columns}
        if len(set(names.values())) == len(names) and tuple(names.values()) != series.columns:
            text = {names[name]: cells.tolist() for name, cells in series.text.items()}
            faults = {names[name]: fault for name, fault in series.faults.items()}
            series = Series(names.values(), series.values, series.name, text, faults, series.notices)
        alike.append(series)
    return alike


def short_names(columns: Sequence[str]) -> dict[str, str]:
    """Each name without an atlas's code, when all of them share one and stay distinct without it.

    >>> list(short_names(["hipp_0001_CA1", "hipp_0002_DG"]).values())
    ['CA1', 'DG']
    """
    coded = [match for name in columns if (match := _CODED.fullmatch(name))]
    if len({match[1] for match in coded}) == 1 and len({match[2] for match in coded}) == len(columns):
        return {match[0]: match[2] for match in coded}
    return {name: name for name in columns}
