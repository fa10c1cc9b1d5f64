"""Names as they are lettered: wrapped, shortened and measured without a font at hand."""

import re
import textwrap
import unicodedata
from functools import lru_cache

from grace_dash.figures.theme import FONT_SIZE

NODE_SIZE = 34
LINE_HEIGHT = 1.1

_LINE_LENGTH = 13
_WORD_LENGTH = 20
_LINES = 3


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """About how wide the widest line is in Helvetica."""
    return size * max(sum(map(_letter_width, line)) for line in text.split("\n"))


def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if letter in "mwMW…@%" or unicodedata.east_asian_width(letter) in "WF":
        return 0.95
    if letter in "fijlrtI .,:;'|!()[]/-":
        return 0.31
    return 0.7 if letter.isupper() else 0.57


def shortened(name: str, length: int = 24) -> str:
    """A name on one line. A long one loses its middle, since atlas names differ at their ends.

    >>> shortened("7Networks_LH_Default_PFC_12", 16)
    '7Networ…t_PFC_12'
    """
    name = " ".join("".join(letter if letter.isprintable() else " " for letter in name).split())
    return name if len(name) <= length else f"{name[: (length - 1) // 2]}…{name[-(length // 2) :]}"


@lru_cache(maxsize=10_000)
def lettering(name: str) -> tuple[str, float, float]:
    """A node's label, with the width and height of the ellipse that holds it.

    >>> lettering("A"), lettering("Left_superior_frontal")[0]
    (('A', 34, 34), 'Left_superior_\\nfrontal')
    >>> lettering("Evapotranspiration")[0], lettering("BOLDSignalChange")[0]
    ('Evapotranspiration', 'BOLDSignal\\nChange')
    """
    text = shortened(name, _LINE_LENGTH * _LINES)
    count = -(-len(text) // _LINE_LENGTH)
    # A line may break at a space, after a hyphen, underscore or dot, and before a capital inside a word.
    words = re.split(r"(?= )|(?<=[-_.])|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", text)
    lines = [""]
    for word in words:
        if len((lines[-1] + word).strip(" _")) > _LINE_LENGTH:
            lines.append("")
        lines[-1] += word
    lines = [line.strip() for line in lines if line.strip()]
    if len(lines) > _LINES or any(len(line) > _WORD_LENGTH for line in lines):
        lines = textwrap.wrap(text, -(-len(text) // count) + 1, break_on_hyphens=False)
    label = "\n".join(lines)
    width = text_width(label) * (1.05 if len(lines) <= 1 else 1.2) + 10
    return label, max(NODE_SIZE, round(width)), max(NODE_SIZE, 18 * len(lines) + 8)
