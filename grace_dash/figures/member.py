"""A member of a class as the paper's Figure 1 has it: causal and undersampled, compressed and unrolled."""

from collections.abc import Collection

import numpy as np
from msgspec.structs import replace

from grace_dash import curation
from grace_dash.curation.comparison import Disagreement
from grace_dash.figures.compressed import compressed
from grace_dash.figures.curves import aligned
from grace_dash.figures.drawing import Drawing, Edge, Style
from grace_dash.figures.edges import highlighted
from grace_dash.figures.labels import shortened
from grace_dash.figures.look import WHOLE_UP_TO, Look
from grace_dash.figures.unrolled import ALL_STEPS_UP_TO, unrolled_causal, unrolled_measured
from grace_dash.graph import Graph
from grace_dash.result import Result

VIEWS = ("causal", "causal-unrolled", "measured", "measured-unrolled")

_ROWS_UP_TO = 36
_LABELLED_UP_TO = 40


def member_views(
    result: Result,
    row: int = 0,
    rate: int | None = None,
    focus: Collection[str] = (),
    look: Look | None = None,
    misfit: Disagreement | None = None,
    causal_edge: Edge | None = None,
    measured_edge: Edge | None = None,
) -> dict[str, tuple[str, Drawing]]:
    """The four `VIEWS` of a member, each with its title, at one of its rates (by default the lowest).

    `causal_edge` is lit up. So is `measured_edge`, with the walk or the hidden cause behind it. A graph with
    too many nodes for a row each is unrolled around one node. `look` and `misfit` spare working them out.
    """
    member, problem = result.members[row], result.problem
    causal, rate = member.graph, rate or member.rates[0]
    look = look or Look.of(problem.graph, problem.positions)
    misfit = misfit or curation.disagreement(problem, causal, rate, result.settings.exact)
    found = measured_edge and curation.explain(causal, rate, *measured_edge)
    walks = found.walks if found else ()
    ends = [(edge.source, edge.target) for edge in (causal_edge, measured_edge) if edge]
    lit = [name for names in (*ends, *walks) for name in names]
    graphs = (causal, misfit.seen, problem.graph)
    whole = look.around(focus, *graphs, also=lit)
    part, where = whole, ""
    if len(whole.colors) > _ROWS_UP_TO and not 0 < len(focus) <= WHOLE_UP_TO:
        centre = lit[0] if lit else _centre(result, focus)
        part, where = look.around([centre], *graphs, also=lit), f" around {shortened(centre)}"
    known = highlighted(
        {Edge(*pair): Style("known") for pair in problem.known_present}, filter(None, [causal_edge])
    )
    paid = highlighted(misfit_styles(misfit), filter(None, [measured_edge]))
    first, third = aligned(compressed(causal, whole, known, walks), compressed(misfit.seen, whole, paid))
    second, fourth = (
        unrolled_causal(causal, part, rate, known, walks),
        unrolled_measured(misfit.seen, part, rate, paid),
    )
    if not walks or rate <= ALL_STEPS_UP_TO:
        second, fourth = aligned(second, fourth)
    pictures = (
        ("Causal graph", first),
        (f"Causal graph, unrolled{where}", second),
        (f"Measured at rate {rate}", third),
        (f"Measured at rate {rate}, unrolled{where}", fourth),
    )
    return dict(zip(VIEWS, pictures, strict=True))


def misfit_styles(misfit: Disagreement) -> dict[Edge, Style]:
    """The edges added to and dropped from the measured graph, with their costs while there is room."""
    labelled = len(misfit.added) + len(misfit.dropped) <= _LABELLED_UP_TO
    return {
        Edge(paid.source, paid.target, paid.kind == "bidirected"): Style(
            name, f"{sign}{paid.cost:.3g}" * labelled
        )
        for name, sign, penalties in (("added", "+", misfit.added), ("dropped", "−", misfit.dropped))
        for paid in penalties
    }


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
    if len(causal) > _ROWS_UP_TO and not 0 < len(focus) <= WHOLE_UP_TO:
        focus = [_centre(result, focus)]
    look = look.around(focus, result.problem.graph)
    bold = Style("added", width=4 * max(len(look.colors) / 7, 1) ** 0.5)
    styles = {
        Edge(causal.nodes[source], causal.nodes[target]): bold for source, target in zip(*own, strict=True)
    }
    drawn = compressed(causal, look, styles)
    arrows = tuple(arrow if arrow.width else replace(arrow, width=2.2) for arrow in drawn.arrows)
    return Drawing(tuple(replace(shape, label="") for shape in drawn.shapes), arrows)
