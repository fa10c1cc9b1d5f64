"""What a reader is told, what it may ask, and what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any

from grace_dash.errors import InputError
from grace_dash.formats.files import decode
from grace_dash.problem import Problem
from grace_dash.result import Result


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


@dataclass(frozen=True)
class Reading:
    """What a file held: a problem, the result if it was one, and sentences that the user must see."""

    problem: Problem
    notices: tuple[str, ...] = ()
    result: Result | None = None
