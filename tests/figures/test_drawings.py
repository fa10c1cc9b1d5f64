from itertools import combinations
from math import dist

import numpy as np
import pytest

from grace_dash import Graph, Problem, components, parse, simulate, solve, undersample
from grace_dash.figures import (
    LAYOUTS,
    Edge,
    Look,
    Style,
    compressed,
    placed,
    unrolled_causal,
    unrolled_measured,
)
from grace_dash.figures.curves import bounds, curve, point_at
from grace_dash.figures.labels import lettering
from grace_dash.figures.member import member_views, thumbnail

CAUSAL = parse("A -> A -> B -> C -> A; C -> D").graph


def edges(drawing, having=None):
    names = {shape.id: shape.name for shape in drawing.shapes}
    return {
        Edge(names[arrow.source], names[arrow.target], "bidirected" in arrow.classes)
        for arrow in drawing.arrows
        if having is None or having in arrow.classes
    }


def edges_of(graph):
    return {Edge(*pair) for pair in graph.directed_edges} | {
        Edge(*pair, True) for pair in graph.bidirected_edges
    }


@pytest.mark.parametrize("layout", LAYOUTS.values())
@pytest.mark.parametrize(
    "graph",
    [Graph([]), Graph("A"), Graph("ABCDEFGHIJKLMN"), CAUSAL, simulate.random_modular(14, 7, 0)],
    ids=len,
)
def test_a_layout_places_every_node_clear_of_the_others(layout, graph):
    positions = layout(graph)
    assert set(positions) == set(graph.nodes)
    assert positions == layout(graph)
    for one, other in combinations(graph.nodes, 2):
        assert dist(positions[one], positions[other]) > (lettering(one)[1] + lettering(other)[1]) / 2


def test_given_positions_stay_and_the_rest_are_filled_in():
    positions = placed(CAUSAL, {"A": (5, 5), "C": (90, 0)})
    assert (positions["A"], positions["C"]) == ((5, 5), (90, 0))
    assert min(dist(*pair) for pair in combinations(positions.values(), 2)) > 60


def test_a_component_has_one_colour_of_its_own():
    graph = simulate.random_modular(8, 3, 0)
    colors = [{Look.of(graph).colors[name] for name in part.nodes} for part in components(graph)]
    assert all(len(one) == 1 for one in colors)
    assert len(set.union(*colors)) == 8


@pytest.mark.parametrize("rate", [1, 2, 3, 20, 100])
def test_each_view_draws_just_the_edges_of_its_graph(rate):
    measured = undersample(CAUSAL, rate)
    look = Look.of(measured)
    assert edges(compressed(CAUSAL, look)) == edges(unrolled_causal(CAUSAL, look, rate)) == edges_of(CAUSAL)
    assert edges(compressed(measured, look)) == edges_of(measured)
    assert edges(unrolled_measured(measured, look, rate)) == edges_of(measured)


@pytest.mark.parametrize(("rate", "slices"), [(1, 2), (3, 4), (20, 6)])
def test_only_the_first_and_last_slices_are_measured(rate, slices):
    dots = [shape for shape in unrolled_causal(CAUSAL, Look.of(CAUSAL), rate).shapes if shape.color]
    columns = sorted({dot.x for dot in dots})
    assert len(columns) == slices
    assert {dot.x for dot in dots if "unmeasured" not in dot.classes} == {columns[0], columns[-1]}


def test_edges_on_one_pair_run_apart_and_around_other_nodes():
    graph = parse("A -> C -> A; A <-> C; B").graph
    drawing = compressed(graph, Look.of(graph, {"A": (0, 0), "B": (100, 0), "C": (200, 0)}))
    shapes = {shape.id: shape for shape in drawing.shapes}
    middles = [point_at(curve(arrow, shapes), 0.5) for arrow in drawing.arrows]
    between = next(complex(shape.x, shape.y) for shape in drawing.shapes if shape.name == "B")
    assert min(abs(one - other) for one, other in combinations(middles, 2)) > 8
    assert min(abs(middle - between) for middle in middles) > 17


def test_nodes_dropped_on_one_spot_can_still_be_drawn():
    drawing = compressed(undersample(CAUSAL, 2), Look.of(CAUSAL, dict.fromkeys("ABCD", (1, 1))))
    assert np.isfinite(bounds(drawing)).all()


def test_edges_past_reading_are_left_out_aloud():
    graph = Graph(map(str, range(80)), np.ones((80, 80)))
    drawing = compressed(graph, Look.of(graph), {Edge("1", "2"): Style("added")})
    assert edges(drawing) == {Edge("1", "2")}
    assert "6,400 edges" in drawing.note


def test_a_close_up_keeps_every_edge_of_its_focus():
    graph = undersample(simulate.random_modular(14, 7, 0), 3)
    focus = graph.nodes[14:21]
    drawing = compressed(graph, Look.of(graph).around(focus, graph))
    assert edges(drawing) == {edge for edge in edges_of(graph) if {edge.source, edge.target} & set(focus)}
    assert len(drawing.shapes) < 50


def test_an_explanation_lights_its_walks_at_their_own_steps():
    result = solve(
        Problem(undersample(CAUSAL, 2), known_present=frozenset(CAUSAL.directed_edges), rates=(2, 2))
    )
    views = member_views(result, measured_edge=Edge("A", "D", True))
    assert edges(views["causal"][1], "highlighted") == {Edge("C", "A"), Edge("C", "D")}
    lit = {(a.source, a.target) for a in views["causal-unrolled"][1].arrows if "highlighted" in a.classes}
    assert lit == {("n2t1", "n0t2"), ("n2t1", "n3t2")}
    for name in ("measured", "measured-unrolled"):
        assert edges(views[name][1], "highlighted") == {Edge("A", "D", True)}


def test_a_large_member_is_unrolled_around_one_node():
    result = solve(
        Problem(undersample(simulate.random_modular(14, 7, 0), 2), rates=(2, 2)), exact=True, limit=5
    )
    views = member_views(result)
    assert len(views["causal"][1].shapes) == 98
    title, unrolled = views["causal-unrolled"]
    assert ", near X" in title
    assert len(member_views(result, whole=False)["causal"][1].shapes) <= 16
    assert sum("name" in shape.classes for shape in unrolled.shapes) < 36
    assert len(thumbnail(result, 0, Look.of(result.problem.graph)).shapes) < 36
