"""Files written by the field's tools, against their known readings."""

import pytest

from grace_dash import InputError, formats, solve
from grace_dash.formats import AmbiguityError


@pytest.fixture
def load(data):
    return lambda name, **options: formats.load((data / "files" / name).read_bytes(), name, **options)


@pytest.mark.parametrize(
    ("name", "nodes", "directed", "bidirected", "reported"),
    [
        ("tetrad/sachs.2005.ground.truth.graph.txt", 11, 20, 0, ""),
        ("tetrad/tetrad_graph_chi_sq_2.txt", 20, 23, 0, "5 undirected"),
        ("tetrad/toy_discrete_r1_1.txt", 3, 0, 0, ""),
        ("dagitty/m_bias.txt", 3, 1, 2, ""),
        ("dagitty/confounding_triangle.txt", 5, 7, 0, ""),
        ("dagitty/shrier_platt_2008.txt", 13, 19, 0, ""),
        ("tigramite/network1_pcmci.npz", 5, 19, 10, "level 0.05"),
        ("tigramite/network1_pcmci_links.csv", 5, 19, 10, ""),
        ("tigramite/network1_pcmciplus_tau2.npz", 5, 5, 6, "1 link at lag 2"),
        ("gunfolds/tests_G2.json", 5, 21, 9, ""),
        ("matrix/macaque47.mat", 47, 505, 0, ""),
        ("matrix/causal_learn_sachs.txt", 11, 10, 4, "3 undirected or partly oriented"),
        ("graphml/graph-example-1.xml", 6, 6, 0, ""),
    ],
)
def test_counts_and_reports(load, name, nodes, directed, bidirected, reported):
    reading = load(name)
    graph = reading.problem.graph
    assert (len(graph), len(graph.directed_edges), len(graph.bidirected_edges)) == (
        nodes,
        directed,
        bidirected,
    )
    assert reported in " ".join(reading.notices) if reported else not reading.notices


def test_lagged_tetrad(load):
    graph = load("tetrad/tetrad_lagged.txt").problem.graph
    assert graph == formats.parse("A -> A -> B -> A; C -> C; B <-> C").graph
    weights = load("tetrad/tetrad_lagged_bootstrap.txt").problem.weights
    assert weights.directed == {("A", "B"): 0.8, ("B", "B"): 1}
    assert weights.bidirected == {("A", "B"): 0.6}


def test_knowledge(load):
    graph = load("tetrad/sachs.2005.ground.truth.graph.txt").problem
    known = load("tetrad/sachs.2005.knowledge.txt", current=graph).problem
    assert known.known_present == set(graph.graph.directed_edges)
    absent = load("tetrad/abalone.knowledge.txt").problem.known_absent
    assert len(absent) == 3 * 2 + 1 * 5 + 6
    assert {("WhW", "Sex"), ("ShkW", "Rings"), ("Diam", "Sex")} <= absent


def test_one_graph_saved_several_ways(load):
    gunfolds = load("gunfolds/tests_G2.json").problem
    for name in "arity2", "arity3_numbered", "arity4_weighted":
        assert load(f"clingo/{name}.lp").problem.fingerprint == gunfolds.fingerprint
    arrays, links = load("tigramite/network1_pcmci.npz"), load("tigramite/network1_pcmci_links.csv")
    assert arrays.problem.graph == links.problem.graph
    rates = [member.rates for member in solve(gunfolds).members]
    assert (len(rates), sum(2 in fit for fit in rates)) == (96, 90)


def test_directions(load):
    assert ("marko", "vadas") in load("graphml/graph-example-1.xml").problem.graph.directed_edges
    assert ("X4", "X2") in load("matrix/causal_learn_sachs.txt").problem.graph.directed_edges
    macaque = load("matrix/macaque47.mat").problem.graph
    assert macaque == load("matrix/macaque47.mat", sources="rows").problem.graph
    assert "V1" in macaque.nodes


def test_files_that_are_not_one_directed_graph(load, data):
    with pytest.raises(InputError, match="1,200 records, not one graph"):
        load("gunfolds/graphs_node_6.zkl")
    assert len(load("gunfolds/graphs_node_6.zkl", pick="0.gt").problem.nodes) == 5
    with pytest.raises(AmbiguityError, match="undirected"):
        load("graphml/igraph_test.graphml")
    for path in (data / "files" / "series").iterdir():
        with pytest.raises(InputError, match="Time series go to"):
            load(f"series/{path.name}")
