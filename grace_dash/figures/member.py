"""A member of a class as the paper's Figure 1 has it: causal and undersampled, compressed and unrolled."""

from collections.abc import Collection, Sequence

import numpy as np
from msgspec.structs import replace

from grace_dash import curation
from grace_dash.curation.comparison import Disagreement, Penalty
from grace_dash.figures.compressed import compressed
from grace_dash.figures.curves import aligned
from grace_dash.figures.drawing import Drawing, Edge, Style
from grace_dash.figures.edges import highlighted
from grace_dash.figures.labels import shortened
from grace_dash.figures.look import WHOLE_UP_TO, Look
from grace_dash.figures.unrolled import ALL_STEPS_UP_TO, unrolled_causal, unrolled_measured
from grace_dash.graph import Graph, components
from grace_dash.result import Result

VIEWS = ("causal", "causal-unrolled", "measured", "measured-unrolled")

ROWS_UP_TO = 36
_EASY_ROWS = 14
_LABELLED_UP_TO = 20


def member_views(
    result: Result,
    row: int = 0,
    rate: int | None = None,
    focus: Collection[str] = (),
    look: Look | None = None,
    misfit: Disagreement | None = None,
    causal_edge: Edge | None = None,
    measured_edge: Edge | None = None,
    whole: bool = True,
) -> dict[str, tuple[str, Drawing]]:
    """The four `VIEWS` of a member, each with its title, at one of its rates (by default the lowest).

    `causal_edge` is lit up. So is `measured_edge`, with the walk or the hidden cause behind it. With no
    `focus`, a graph of more than `ROWS_UP_TO` nodes is unrolled close up, where members differ most. Unless
    `whole`, it is compressed there too. `look` and `misfit` spare working them out.
    """
    member, problem = result.members[row], result.problem
    causal, rate = member.graph, rate or member.rates[0]
    look = look or Look.of(problem.graph, problem.positions)
    misfit = misfit or curation.disagreement(problem, causal, rate, result.settings.exact)
    found = measured_edge and curation.explain(causal, rate, *measured_edge)
    walks = found.walks if found else ()
    ends = [(edge.source, edge.target) for edge in (causal_edge, measured_edge) if edge]
    lit = [name for names in (*ends, *walks) for name in names]
    paid = highlighted(misfit_styles(misfit), filter(None, [measured_edge]))
    whole = whole and not focus
    near, where = _close_up(result, look, focus, lit, paid, centre=lit[0] if lit and whole else None)
    wide, among = (look.widened(), "") if whole else (near.widened(), where)
    known = highlighted(
        {Edge(*pair): Style("known") for pair in problem.known_present}, filter(None, [causal_edge])
    )
    first, third = aligned(compressed(causal, wide, known, walks), compressed(misfit.seen, wide, paid))
    second, fourth = (
        unrolled_causal(causal, near, rate, known, walks),
        unrolled_measured(misfit.seen, near, rate, paid),
    )
    if not walks or rate <= ALL_STEPS_UP_TO:
        second, fourth = aligned(second, fourth)
    pictures = (
        (f"Causal graph{among}", first),
        (f"Causal graph, unrolled{where}", second),
        (f"Measured at rate {rate}{among}", third),
        (f"Measured at rate {rate}, unrolled{where}", fourth),
    )
    return dict(zip(VIEWS, pictures, strict=True))


def edge_of(penalty: Penalty) -> Edge:
    return Edge(penalty.source, penalty.target, penalty.kind == "bidirected")


def misfit_styles(misfit: Disagreement) -> dict[Edge, Style]:
    """The edges added to and dropped from the measured graph, with their costs while there is room."""
    labelled = len(misfit.added) + len(misfit.dropped) <= _LABELLED_UP_TO
    return {
        edge_of(paid): Style(name, f"{sign}{paid.cost:.3g}" * labelled)
        for name, sign, penalties in (("added", "+", misfit.added), ("dropped", "−", misfit.dropped))
        for paid in penalties
    }


def _close_up(
    result: Result,
    look: Look,
    focus: Collection[str],
    lit: Sequence[str] = (),
    paid: Collection[Edge] = (),
    centre: str | None = None,
) -> tuple[Look, str]:
    """The nodes to draw, and the words that say so in a title.

    Those are the focus, the `lit` nodes, and their neighbours in any listed member or by a `paid` edge. Their
    other measured neighbours, which are often many, come too while the names stay easy to read.
    """
    members, measured = result.members, result.problem.graph
    if len(measured) <= (WHOLE_UP_TO if focus else ROWS_UP_TO):
        return look.around(focus), ""
    if not 0 < len(focus) <= ROWS_UP_TO:
        misfits = [] if members.open.size else [edge.source for edge in paid]
        centre = centre or _centre(result, focus or misfits)
        module = next(part.nodes for part in components(measured) if centre in part.nodes)
        focus = module if len(module) <= _EASY_ROWS else [centre]
    else:
        centre = next(name for name in look.colors if name in focus)
    held = np.zeros_like(measured.directed)
    held.flat[members.fixed] = held.flat[members.open] = True
    also = [*lit, *(name for edge in paid if not set(edge[:2]).isdisjoint(focus) for name in edge[:2])]
    causal = Graph(members.nodes, held)
    near = look.around(focus, causal, measured, also=also)
    if len(near.colors) > _EASY_ROWS:
        near = look.around(focus, causal, also=also)
    return near.flanked(), f", near {shortened(centre)}" if len(near.colors) < len(measured) else ""


def _centre(result: Result, among: Collection[str]) -> str:
    """The node at which members differ most, as the likeliest to be of interest."""
    nodes = result.members.nodes
    ends = np.bincount(np.concatenate(np.divmod(result.members.open, len(nodes))), minlength=len(nodes))
    return max(among or nodes, key=lambda name: ends[result.problem.graph.index[name]])


def thumbnail(result: Result, row: int, look: Look, focus: Collection[str] = ()) -> Drawing:
    """A member without names, with the edges that set it apart from others in bold."""
    members = result.members
    causal = Graph(members.nodes, members.matrix(row))
    own = np.divmod(members.open[members.has[row]], len(causal))
    look = _close_up(result, look, focus)[0].widened()
    bold = Style("added", width=4 * max(len(look.colors) / 7, 1) ** 0.5)
    styles = {
        Edge(causal.nodes[source], causal.nodes[target]): bold for source, target in zip(*own, strict=True)
    }
    drawn = compressed(causal, look, styles)
    arrows = tuple(arrow if arrow.width else replace(arrow, width=2.2) for arrow in drawn.arrows)
    return Drawing(tuple(replace(shape, label="") for shape in drawn.shapes), arrows)
