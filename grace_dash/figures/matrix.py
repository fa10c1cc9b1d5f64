"""A matrix over nodes as a drawing, with a row for each source and a column for each target."""

from collections.abc import Mapping, Sequence

from grace_dash.figures.drawing import Drawing, Shape
from grace_dash.figures.labels import shortened, text_width
from grace_dash.figures.theme import SMALL_FONT_SIZE
from grace_dash.graph import Pair

_PITCH = 38


def matrix(nodes: Sequence[str], cells: Mapping[Pair, tuple[str, str]], note: str = "") -> Drawing:
    """Draw the `cells`, each a short text and the colour of the disc behind it, or "" for no disc.

    Names too long to head a column are numbered.
    """
    place = {name: row * _PITCH for row, name in enumerate(nodes)}
    numbered = any(text_width(name, SMALL_FONT_SIZE) > _PITCH - 4 for name in nodes)
    side, shapes = _PITCH * len(nodes), []
    for number, (name, at) in enumerate(place.items(), 1):
        beside, above = (f"{shortened(name)} · {number}", str(number)) if numbered else (name, name)
        shapes += [
            Shape(f"band{number}", (side - _PITCH) / 2, at, side, _PITCH - 2, classes=("band",)),
            Shape(f"row{number}", -_PITCH / 2 - 6, at, label=beside, name=name, classes=("name",)),
            Shape(f"column{number}", at, -_PITCH / 2 - 10, label=above, classes=("caption",)),
        ]
    for number, ((source, target), (text, color)) in enumerate(cells.items()):
        x, y, size = place[target], place[source], _PITCH - 6
        shapes.append(
            Shape(f"cell{number}", x, y, size, size, text, color, classes=("caption",) * (not color))
        )
    return Drawing(tuple(shapes), note=note)
