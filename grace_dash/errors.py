"""The errors that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class GraceError(Exception):
    """A failure whose message is written for the user."""


class InputError(GraceError, ValueError):
    """Bad input. The message names the cause and the place."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or nothing when none is near.

    >>> suggestion("Directd", ["nodes", "directed"])
    " Did you mean 'directed'?"
    """
    by_case = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word.casefold(), by_case, n=1)
    return f" Did you mean {by_case[near[0]]!r}?" if near else ""
