"""The unrolled views: a row for each node and a column for each causal step."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from grace_dash.figures.curves import with_labels_apart
from grace_dash.figures.drawing import Drawing, Edge, Shape, Style, Styles
from grace_dash.figures.edges import MOST_ARROWS, Walks, arrow, styled_edges
from grace_dash.figures.labels import shortened, text_width
from grace_dash.figures.look import Look
from grace_dash.figures.theme import SMALL_FONT_SIZE
from grace_dash.graph import Graph

ALL_STEPS_UP_TO = 8
_MOST_DOTS = 2_500


def unrolled_causal(
    causal: Graph,
    look: Look,
    rate: int,
    styles: Styles | None = None,
    walks: Walks = (),
    steps: int | None = None,
) -> Drawing:
    """Draw a causal graph step by step, with the slices that `rate` leaves unmeasured faded.

    `walks` are lit up, and end at the second measured slice. `steps` is how many steps to show: by default
    those from one measurement to the next, less the middle ones at a high rate, since all steps are alike.
    """
    grid = _Grid(causal, look, rate, _slices(rate, steps, look, whole=bool(walks)))
    pairs = [(before, after) for before, after in pairwise(grid.slices) if None not in (before, after)]
    edges, note = styled_edges(causal, look, styles, MOST_ARROWS // len(pairs))
    lit = {
        (Edge(*step), rate - len(walk) + 1 + number)
        for walk in walks
        for number, step in enumerate(pairwise(walk))
    }
    edges = {edge: Style() for edge, _ in lit if {edge.source, edge.target} <= look.colors.keys()} | edges
    arrows = []
    for before, after in pairs:
        for edge, style in edges.items():
            if walks:
                style = Style("highlighted" if (edge, before) in lit else f"{style.classes} faded")
            source, target = grid.id(edge.source, before), grid.id(edge.target, after)
            unlabelled = style._replace(label="")
            arrows.append(arrow(source, target, edge, unlabelled, grid.gap < 30, head=grid.head))
    visited = {(name, rate - len(walk) + 1 + number) for walk in walks for number, name in enumerate(walk)}
    return Drawing(grid.shapes(visited), tuple(arrows), note)


def unrolled_measured(
    measured: Graph, look: Look, rate: int, styles: Styles | None = None, steps: int | None = None
) -> Drawing:
    """Draw an undersampled graph on the same grid: its edges leap over the unmeasured slices."""
    grid = _Grid(measured, look, rate, _slices(rate, steps, look, whole=False))
    pairs = list(pairwise(step for step in grid.slices if step is not None and step % rate == 0))
    edges, note = styled_edges(measured, look, styles, MOST_ARROWS // len(pairs))
    dense = len(edges) > 4.5 * len(look.colors)
    rows = {name: row for row, name in enumerate(look.colors)}
    arrows = []
    for before, after in pairs:
        for edge, style in edges.items():
            source, target = (
                grid.id(edge.source, after if edge.bidirected else before),
                grid.id(edge.target, after),
            )
            down = rows[edge.target] - rows[edge.source]
            bend = (22 + 20 * abs(down) ** 0.85) * (-1 if down > 0 else 1) if edge.bidirected else 0
            arrows.append(arrow(source, target, edge, style, dense, bend=round(bend, 1), head=0.85))
    return with_labels_apart(Drawing(grid.shapes(set()), tuple(arrows), note))


def _slices(rate: int, steps: int | None, look: Look, whole: bool) -> list[int | None]:
    """The steps that get a column. None stands for those that are skipped."""
    last = max(steps or 0, rate)
    in_full = (whole or steps) and (last + 1) * len(look.colors) <= _MOST_DOTS
    if ALL_STEPS_UP_TO < last == rate and not in_full:
        return [0, 1, 2, None, rate - 2, rate - 1, rate]
    return list(range(last + 1))


@dataclass(frozen=True)
class _Grid:
    graph: Graph
    look: Look
    rate: int
    slices: Sequence[int | None]

    @property
    def pitch(self) -> float:
        """The distance between rows."""
        return min(max(200 / max(len(self.look.colors), 1), 17), 52)

    @property
    def gap(self) -> float:
        """The distance between columns."""
        width = max(215, 1.2 * self.pitch * len(self.look.colors))
        return max(width / (len(self.slices) - 1), 19)

    @property
    def dot(self) -> float:
        return round(min(0.55 * self.pitch, 0.42 * self.gap, 20), 1)

    @property
    def head(self) -> float:
        return 0.85 if self.gap >= 45 else 0.65

    def id(self, name: str, step: int | None) -> str:
        return f"n{self.graph.index[name]}t{step}"

    def shapes(self, visited: set[tuple[str, int]]) -> tuple[Shape, ...]:
        colors, pitch, gap, dot = self.look.colors, self.pitch, self.gap, self.dot
        height, top = pitch * (len(colors) - 1), -dot / 2 - 17
        shapes = [
            Shape(self.id(name, None), -dot / 2 - 10, row * pitch, 1, 1, shortened(name), "", name, ("name",))
            for row, name in enumerate(colors)
        ]
        every = 1 if gap >= text_width(f"t+{self.slices[-1]}", SMALL_FONT_SIZE) + 4 else 5
        for column, step in enumerate(self.slices):
            x = round(column * gap, 1)
            if step is None:
                shapes.append(Shape("skipped", x, height / 2, label="· · ·", classes=("caption",)))
                continue
            measured = step % self.rate == 0
            if measured:
                shapes.append(
                    Shape(f"band{step}", x, height / 2, dot + 10, height + dot + 12, classes=("band",))
                )
            if column == len(self.slices) - 1 or (
                step % every == 0 and column < len(self.slices) - every // 2 - 1
            ):
                shapes.append(
                    Shape(f"t{step}", x, top, label=f"t+{step}" if step else "t", classes=("caption",))
                )
            for row, (name, color) in enumerate(colors.items()):
                classes = ("highlighted",) if (name, step) in visited else () if measured else ("unmeasured",)
                shapes.append(Shape(self.id(name, step), x, row * pitch, dot, dot, "", color, name, classes))
        return tuple(shapes)
