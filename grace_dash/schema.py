"""The shape of problem and result documents, and its check."""

import re
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from grace_dash.errors import InputError, suggestion

PROBLEM_FORMAT = "grace-dash/1"
RESULT_FORMAT = "grace-dash-result/1"

Status = Literal["complete", "capped", "timeout", "cancelled"]
Whole = Annotated[float, Meta(multiple_of=1)]  # R and MATLAB may write 20 as 20.0
Pairs = list[tuple[str, str]]
Valued = list[tuple[str, str, float]]


class Document(Struct, forbid_unknown_fields=True):
    """A JSON object in which an unknown key is an error."""


class WeightsDocument(Document):
    present: float = 1
    absent: float = 1
    directed: Valued = field(default_factory=list)
    bidirected: Valued = field(default_factory=list)


class KnownDocument(Document):
    present: Pairs = field(default_factory=list)
    absent: Pairs = field(default_factory=list)


class MarkDocument(Document):
    edges: Pairs
    verdict: Literal["starred", "rejected"] | None = None
    note: str = ""


class ProblemDocument(Document):
    nodes: list[str]
    format: str = PROBLEM_FORMAT
    title: str = ""
    directed: Pairs = field(default_factory=list)
    bidirected: Pairs = field(default_factory=list)
    weights: WeightsDocument = field(default_factory=WeightsDocument)
    known: KnownDocument = field(default_factory=KnownDocument)
    priors: Valued = field(default_factory=list)
    rates: tuple[Whole, Whole] = (1, 20)
    positions: dict[str, tuple[float, float]] = field(default_factory=dict)
    interval: float | None = None
    notes: str = ""
    provenance: dict[str, Any] = field(default_factory=dict)
    marks: list[MarkDocument] = field(default_factory=list)


class MemberDocument(Document):
    edges: Pairs
    rates: Annotated[list[int], Meta(min_length=1)]
    cost: Annotated[float, Meta(ge=0)]


class SettingsDocument(Document):
    exact: bool = False
    limit: int = 10_000
    time_limit: float | None = 30
    tolerance: float = 0


class RateDocument(Document):
    rate: int
    cost: float | None = None
    bound: float | None = 0
    proven: bool = False


class ResultDocument(Document):
    format: str
    problem: dict[str, Any]
    status: Status
    cost: float | None
    optimal: bool
    members: list[MemberDocument]
    certain: Pairs | None = None
    possible: Pairs | None = None
    settings: SettingsDocument = field(default_factory=SettingsDocument)
    by_rate: list[RateDocument] = field(default_factory=list)
    seconds: float = 0
    versions: dict[str, str] = field(default_factory=dict)


D = TypeVar("D", bound=Document)


def check(data: object, shape: type[D], current: str) -> D:
    """Check decoded JSON against a shape whose format is `current`."""
    found = data.get("format", current) if isinstance(data, dict) else current
    if found != current:
        name, version = current.split("/")
        stated = re.fullmatch(rf"{name}/(\d{{1,9}})", str(found))
        if stated and int(stated[1]) > int(version):
            raise InputError(
                f"The format {found!r} is newer than {current!r}: upgrade grace-dash to open it."
            )
        raise InputError(f"The format is {found!r}, where {current!r} was expected.")
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise InputError(_plainly(str(error), shape)) from None


def _plainly(message: str, shape: type[Document]) -> str:
    cause, _, place = message.partition(" - at ")
    where = f" in {place.strip('`').removeprefix('$.')}" if place else ""
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause):
        keys = {key for part in msgspec.json.schema(shape)["$defs"].values() for key in part["properties"]}
        return f"Unknown key {unknown[1]!r}{where}.{suggestion(unknown[1], keys - {unknown[1]})}"
    return f"{cause.replace('`', chr(39))}{where}."


def plain(number: float) -> float:
    """A number as people write it in a document: 12, not 12.0."""
    return int(number) if float(number).is_integer() else float(number)
