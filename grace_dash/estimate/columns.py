"""Tell the regions from the other columns that such files hold: subjects, times, confounds and tasks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from grace_dash.errors import InputError, suggestion
from grace_dash.estimate.series import Series, short_names, spelt_alike
from grace_dash.formats.words import listing
from grace_dash.problem import Numbers

Role = Literal["region", "subject", "time", "other"]

_SUBJECT = re.compile(r"(sub(j|ject)?|participant|run|ses(sion)?|scan|recording|trial)?[ _.]?(id)?", re.I)
_TIME = re.compile(r"(t|tr|time([ _]?(point|stamp))?|date(time)?|seconds|vol(ume)?|frame)([ _(\[].*)?", re.I)
_CONFOUND = re.compile(
    r"wm|csf|vent(ricles?)?|brain|gs|fd|(std_)?dvars|framewise_displacement|task|stim(ulus)?"
    r"|(white_matter|global_signal|csf|(trans|rot)_[xyz])(_.*)?|([at]_comp_cor|cosine|motion_outlier)_?\d+",
    re.I,
)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?")
_GLANCE = 200
"""How many leading samples show what kind of column one is."""


@dataclass(frozen=True)
class Column:
    """A column of the files, with its likely role. `reason` says why it is not taken as a region."""

    name: str
    short: str
    role: Role
    reason: str = ""


def survey(files: Sequence[Series], subject: Sequence[str] | None = None) -> list[Column]:
    """Every column of the files, in order. `subject` names the columns that tell runs apart, if known."""
    files = spelt_alike(files)
    holders: dict[str, list[Series]] = {}
    for series in files:
        for name in series.columns:
            holders.setdefault(name, []).append(series)
    short = short_names(list(holders))
    named = None if subject is None else {find(name, short) for name in subject}
    roles = {name: _role(name, having, files, named) for name, having in holders.items()}
    regions = [name for name, (role, _) in roles.items() if role == "region"]
    roles |= dict.fromkeys(_tasks(regions, files), ("other", "looks like a task regressor"))
    return [Column(name, short[name], *roles[name]) for name in holders]


def find(word: str, short: dict[str, str]) -> str:
    """The column that a user means by its full or its short name. `short` maps the one to the other."""
    if word in short:
        return word
    for name, brief in short.items():
        if brief == word:
            return name
    hint = suggestion(word, short.values()) or f" The columns are {listing(short.values(), 15)}."
    raise InputError(f"There is no column {word!r}.{hint}")


def labels(series: Series, name: str) -> NDArray[np.intp]:
    """A code for the label of each sample in a subject column. A blank cell repeats the label above it."""
    cells = series.text[name] if name in series.text else series.column(name)
    filled = cells != "" if name in series.text else ~np.isnan(cells)
    cells = cells[np.maximum.accumulate(np.where(filled, np.arange(len(cells)), 0))]
    return np.unique(cells, return_inverse=True)[1]


def clock(series: Series, name: str) -> Numbers:
    """The values of a time column. ISO dates count in milliseconds, and other text is no time."""
    if name not in series.text:
        return series.column(name)
    cells = series.text[name]
    try:
        if all(map(_ISO_DATE.fullmatch, cells)):
            return cells.astype("datetime64[ms]").astype(float)
    except ValueError:
        pass
    return np.full(len(cells), np.nan)


def _role(
    name: str, having: list[Series], files: Sequence[Series], named: set[str] | None
) -> tuple[Role, str]:
    first = having[0]
    if name in named if named is not None else _tells_runs(first, name):
        return "subject", "tells the runs apart"
    if _tells_time(first, name):
        return "time", "counts time"
    if name in first.text and name not in first.faults:
        return "other", "holds text"
    if _CONFOUND.fullmatch(name):
        return "other", "is named like a confound"
    if lacking := [series.name for series in files if name not in series.index or name in series.empty]:
        return "other", "is empty" if len(lacking) == len(files) else f"is missing from {listing(lacking, 2)}"
    return "region", ""


def _tells_runs(series: Series, name: str) -> bool:
    """Whether a column holds repeated labels, and is either named like a subject or one block a label."""
    glance = series.column(name)[:_GLANCE]
    if name not in series.text and (name in series.empty or (glance > np.floor(glance)).any()):
        return False
    codes = labels(series, name)
    count, blocks = codes.max() + 1, np.count_nonzero(np.diff(codes)) + 1
    if _SUBJECT.fullmatch(name):
        return count <= len(codes) / 3 and (name in series.text or name != "SUB")  # the subiculum
    return bool(1 < count == blocks <= len(codes) / 10)


def _tells_time(series: Series, name: str) -> bool:
    """Whether a column moves by one fixed step, or is named like a time and moves one way."""
    steps = np.diff(clock(series, name)[:_GLANCE])
    if len(steps) < 3 or not np.isfinite(steps).all():
        return False
    if name in series.text or _TIME.fullmatch(name):
        return bool(steps.any() and max((steps >= 0).mean(), (steps <= 0).mean()) > 0.8)
    step = np.sort(steps)[len(steps) // 2]
    return bool(step > 0 and (abs(steps - step) < step / 1000).mean() > 0.8)


def _tasks(names: list[str], files: Sequence[Series]) -> list[str]:
    """The few columns that are the same in every file, or are centred among raw scanner intensities."""
    if len(names) < 4:
        return []
    glances = [series.values[:_GLANCE, [series.index[name] for name in names]] for series in files]
    with np.errstate(all="ignore"):
        mean, spread = glances[0].mean(axis=0), glances[0].std(axis=0)
    raw = mean > np.maximum(1000, 20 * spread)
    odd = (abs(mean) < 2 * spread) & (raw.mean() >= 0.75)
    if len(files) > 1 and len({glance.shape for glance in glances}) == 1:
        repeated = (np.array(glances) == glances[0]).all(axis=(0, 1)) & (glances[0] != glances[0][0]).any(
            axis=0
        )
        odd |= repeated & (repeated.mean() <= 0.25)
    return [name for name, is_odd in zip(names, odd, strict=True) if is_odd]
