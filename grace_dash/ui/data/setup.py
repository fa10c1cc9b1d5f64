"""Everything that the user has chosen on the Data page, and what the estimate makes of it.

Each store holds the whole setup, but is set only when a choice changes that its readers depend on.
"""

from threading import Condition
from typing import Annotated, Any

import msgspec
from cachetools import LRUCache, cached
from dash.exceptions import PreventUpdate
from msgspec.structs import replace

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.estimate import THRESHOLD, Column, Evidence, Recording, Series, assemble, survey, weigh
from grace_dash.graph import Pair
from grace_dash.ui import session
from grace_dash.ui.data.uploads import File, series_of

SOURCE, SELECTION, MEASURED, PRIORS, EVERYTHING = STORES = (
    "data-for-source",
    "data-for-selection",
    "data-for-measured",
    "data-for-priors",
    "data-for-everything",
)

THRESHOLDS = (0.1, 0.05, THRESHOLD, 0.001, 1e-4, 1e-6, 1e-9)
_CACHED_BYTES = 200 * limits.MB


class Selection(msgspec.Struct, frozen=True):
    """Which samples are used. `columns` holds a column, whether it is used, and its region's name."""

    files: tuple[File, ...] = ()
    orientation: str | None = None
    subject: tuple[str, ...] = ()
    run_length: int | None = None
    columns: tuple[tuple[str, bool, str], ...] = ()

    def turned(self, file: File) -> File:
        return replace(file, orientation=self.orientation or file.orientation)

    def series(self) -> list[Series]:
        return [series for file in self.files for series in series_of(self.turned(file))]

    def subjects(self, found: list[Series]) -> list[str] | None:
        """The chosen subject columns that the files still have."""
        return [name for name in self.subject if any(name in series.index for series in found)] or None

    def survey(self, found: list[Series]) -> list[Column]:
        return survey(found, self.subjects(found))

    def recording(self) -> Recording:
        """Columns that share a region's name are averaged."""
        found, regions = self.series(), dict[str, list[str]]()
        changed = {column: (used, name) for column, used, name in self.columns}
        for column in self.survey(found):
            used, name = changed.get(column.name, (column.role == "region", column.short))
            if used:
                regions.setdefault(name, []).append(column.name)
        if not regions:
            raise InputError("Tick the regions to use.")
        return assemble(found, regions, subject=self.subjects(found), run_length=self.run_length)


class Setup(Selection, frozen=True):
    """A selection, and how to estimate from it. `strictness` is a place in `THRESHOLDS`."""

    interval: float | None = None
    signal: str | None = None
    strictness: Annotated[int, msgspec.Meta(ge=0, lt=len(THRESHOLDS))] = THRESHOLDS.index(THRESHOLD)
    self_loops: bool = True
    skew_priors: bool = True
    priors: tuple[tuple[str, str, float], ...] = ()
    notes: str = ""

    @property
    def threshold(self) -> float:
        return THRESHOLDS[self.strictness]

    def evidence(self) -> Evidence:
        return _evidence(
            session.browser(), msgspec.convert(self, Selection, from_attributes=True), self.signal
        )

    def changed_priors(self, nodes: tuple[str, ...]) -> dict[Pair, float]:
        """The user's priors, between regions that are still in use. The page offers them for BOLD."""
        names = set(nodes) if self.signal == "bold" else set()
        return {(source, target): value for source, target, value in self.priors if {source, target} <= names}


def decode(data: dict[str, Any] | None) -> Setup:
    """The setup in a store. With no files there is nothing to draw."""
    if not data or not data.get("files"):
        raise PreventUpdate
    return msgspec.convert(data, Setup)


@cached(
    LRUCache(_CACHED_BYTES, lambda evidence: 6 * evidence.directed.nbytes + limits.MB), condition=Condition()
)
def _evidence(browser: str, selection: Selection, signal: str) -> Evidence:
    """`browser` is part of the key, so that one browser never gets what another's files gave."""
    return weigh(selection.recording(), signal)
