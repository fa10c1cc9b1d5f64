"""Small pieces of the messages that readers and writers give."""

import re
from collections.abc import Iterable
from itertools import islice

from grace_dash.errors import InputError

NOT_IN_XML = r"[\x00-\x08\x0b-\x1f\ufffe\uffff]"
SERIES_HINT = "Time series go to the Data page or `grace-dash estimate`."


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "link"), counted(1200, "link| at lag 2")
    ('1 link', '1,200 links at lag 2')
    """
    head, _, tail = noun.partition("|")
    return f"{count:,} {head}{'' if count == 1 else 's'}{tail}"


def some(items: Iterable[str], most: int = 8) -> str:
    """The first few items, for a message."""
    first = list(islice(items, most + 1))
    return ", ".join(first[:most]) + (", …" if len(first) > most else "")


def number(text: object, what: str) -> float:
    """A finite number, or an error that says what it should have been."""
    try:
        value = float(text)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        value = float("nan")
    if value - value != 0:
        raise InputError(f"{what} must be a number, not {str(text)[:40]!r}.")
    return value


def in_numeric_order(names: Iterable[str]) -> list[str]:
    """Names that are all whole numbers, by size; any others as they came.

    >>> in_numeric_order(["10", "2"]), in_numeric_order(["b", "a"])
    (['2', '10'], ['b', 'a'])
    """
    names = list(dict.fromkeys(names))
    return sorted(names, key=lambda name: (len(name), name)) if all(map(str.isdecimal, names)) else names


def require_names(names: Iterable[str], unfit: str, title: str) -> None:
    """Refuse names in which the pattern `unfit` is found."""
    if refused := [repr(name) for name in names if re.search(unfit, name)]:
        raise InputError(
            f"The format ({title}) cannot hold the spaces or signs in the names {some(refused)}."
        )


def in_words(items: list[str]) -> str:
    """
    >>> in_words(["a"]), in_words(["a", "b", "c"])
    ('a', 'a, b and c')
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def listing(names: Iterable[str], most: int = 6) -> str:
    """Names in a sentence, with a count in place of those past the first few.

    >>> listing("ABC"), listing("ABCDE", most=3)
    ('A, B and C', 'A, B and 3 more')
    """
    words = list(names)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return in_words(words)


def numbered(count: int) -> list[str]:
    """Names for nodes or columns that have none."""
    return [f"X{place + 1}" for place in range(count)]
