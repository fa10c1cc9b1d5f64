"""What a reader is told, what it may ask, and what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any, Literal, TypeVar

from grace_dash.errors import InputError
from grace_dash.formats.files import decode
from grace_dash.formats.words import number, some
from grace_dash.graph import Pair
from grace_dash.problem import Problem
from grace_dash.result import Result

T = TypeVar("T")

_MOST_CHOICES = 12


class FormatWarning(UserWarning):
    """Something in a file had no counterpart in a problem, or something in a problem none in a file."""


class AmbiguityError(InputError):
    """A file can be read in more than one way. Read it again with `option` set to a key of `choices`.

    `question` and the values of `choices` are written for the user.
    """

    def __init__(self, question: str, option: str, choices: Mapping[str, str]) -> None:
        self.question, self.option, self.choices = question, option, dict(choices)
        answers = "".join(f"\n  {option}={key!r}: {meaning}" for key, meaning in choices.items())
        super().__init__(question + answers)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.question, self.option, self.choices), {"args": self.args}


@dataclass(frozen=True)
class Upload:
    """A file's name and content."""

    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def text(self) -> str:
        return decode(self.data)


CHOICES = {
    "sources": ("rows", "columns"),
    "values": ("strengths", "p-values", "causal-learn", "tetrad"),
    "undirected": ("bidirected", "both", "unmeasured"),
    "third": ("weight", "index"),
    "table": ("matrix", "edges"),
    "header": ("yes", "no"),
}


@dataclass(frozen=True)
class Options:
    """Answers to what a file leaves open, and the files that go with it. See docs/formats.md."""

    format: str | None = None
    sources: str | None = None
    values: str | None = None
    threshold: float | None = None
    undirected: str | None = None
    third: str | None = None
    table: str | None = None
    header: str | None = None
    pick: str | None = None
    bidirected: Upload | str | None = None
    knowledge: Upload | None = None
    current: Problem | None = None

    def __post_init__(self) -> None:
        for option, choices in CHOICES.items():
            if (answer := getattr(self, option)) not in (None, *choices):
                raise InputError(f"The option {option} is one of {', '.join(choices)}, not {answer!r}.")
        if not isinstance(self.knowledge, Upload | None) or not isinstance(self.current, Problem | None):
            raise InputError("The option knowledge is a file, and current is a problem.")
        if self.threshold is not None:
            vars(self)["threshold"] = threshold = number(self.threshold, "The threshold")
            if threshold < 0:
                raise InputError(f"The threshold cannot be negative, found {threshold:g}.")


def pick(found: Mapping[str, T], answer: str | None, what: str) -> T:
    """The only one of several things in a file, or the one that the user names."""
    if answer is not None and str(answer) in found:
        return found[str(answer)]
    if len(found) == 1 and answer is None:
        return next(iter(found.values()))
    if answer is not None:
        raise InputError(f"There is nothing called {answer!r} to pick. The choices are {some(found)}.")
    held = f"The file holds {len(found):,} {what}, not one graph."
    if len(found) > _MOST_CHOICES:
        raise InputError(f"{held} Name one with --pick: {some(found, 4)}")
    raise AmbiguityError(f"{held} Which is meant?", "pick", {name: name for name in found})


def ask_undirected(lead: str, pair: Pair) -> AmbiguityError:
    first, second = pair
    choices = {
        "bidirected": f"{first} and {second} have a common cause ({first} ↔ {second})",
        "both": f"{first} drives {second}, and {second} drives {first}",
        "unmeasured": "They are joined in an unknown way, so count the pair as not measured",
    }
    return AmbiguityError(f"{lead} What does a link such as {first} – {second} mean?", "undirected", choices)


@dataclass(frozen=True)
class Reading:
    """What a file held: a problem, the result if it was one, and sentences that the user must see.

    A `matrix` may want a second one, of bidirected edges; `knowledge` is meant to be added to a graph.
    """

    problem: Problem
    notices: tuple[str, ...] = ()
    result: Result | None = None
    kind: Literal["graph", "matrix", "knowledge"] = "graph"
