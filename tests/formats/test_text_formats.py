"""Arrow text, JSON, Tetrad, gunfolds, clingo facts and GraphML."""

import gzip
import pickle

import networkx as nx
import numpy as np
import pytest

from grace_dash import InputError, solve
from grace_dash.formats import AmbiguityError, FormatWarning, Upload, load, parse, read


def text(content, name="graph.txt", **options):
    return load(content.encode(), name, **options)


def graph_of(content, name="graph.txt", **options):
    return text(content, name, **options).problem.graph


@pytest.mark.parametrize(
    "written",
    [
        "A -> B -> C; A <-> C",
        "A→B, B→C, C↔A",
        "digraph { rankdir=LR; node [shape=box]; A -> B -> C; A <-> C }",
        "A; B; C\nC <- B <- A <-> C  # a comment",
        'dag G {\nbb="0,0,1,1"\nA [exposure,pos="0,1"]\nA -> B B -> C\nA <-> C [pos="1,1"]\n}',
        '{A} --> "B"\n\nB -> {C}; {A <-> C}',
    ],
)
def test_spellings_of_arrow_text(written):
    graph = parse(written).graph
    assert (graph.directed_edges, graph.bidirected_edges) == ([("A", "B"), ("B", "C")], [("A", "C")])


def test_groups_and_hyphens():
    assert parse("{A B} -> {L-IFG D}").graph.directed_edges == [(a, b) for a in "AB" for b in ("L-IFG", "D")]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("A -> B\nB ->", "Line 2: Expected a node's name"),
        ("A -> B\n\nleft IFG -> B", "Line 3: Two names stand side by side"),
        ("A -> B, C", "group in braces"),
        ("A <-> A", "two different nodes"),
        ("A -> B [weight=-1]", "cannot be negative"),
        ("A -> B [weight=1]; A -> B [weight=2]", "two different weights"),
        ("digraph { A -> B [dir=both] }", "dir is not read"),
        ("A => B", "Line 1"),
        ("A = B", "Line 1"),
        ('A -> "B', "double quotes"),
        ("dag { A -> B", "closing brace"),
        ("{" * 100, "depth of braces"),
    ],
)
def test_errors_name_the_line_and_the_cause(written, message):
    with pytest.raises(InputError, match=message):
        parse(written)


def test_a_title_that_reads_as_nodes_is_reported():
    assert "My, graph" in text("My graph\nA -> B").notices[0]


def test_an_undirected_edge_is_reported_and_counts_as_not_measured():
    with pytest.warns(FormatWarning, match="B -- C"):
        problem = parse("A -> B -- C")
    assert problem.graph.directed_edges == [("A", "B")]
    assert (
        problem.directed_weights[1, 2]
        == problem.directed_weights[2, 1]
        == problem.bidirected_weights[1, 2]
        == 0
    )


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ('{"nodes": ["A"], "nodes": ["B"]}', "'nodes' appears more than once"),
        ('{"nodes": ["A"],\n "directd": []}', "Did you mean 'directed'"),
        ('{"nodes": ["A"],\n}', "Line 2"),
        ('{"nodes": ["A"], "known": {"present": [["A", "B"]]}}', "no node 'B'"),
        ('{"format": "grace-dash/2", "nodes": []}', "upgrade"),
        ('{"nodes": ["\\ud800"]}', "Unicode"),
        ('{"nodes": [], "provenance": {"a": ' + "[" * 40 + "]" * 40 + "}}", "nested"),
        pytest.param("[" * 100_000, "nested", id="deep"),
    ],
)
def test_bad_json(written, message):
    with pytest.raises(InputError, match=f"h.json: .*{message}"):
        text(written, "h.json")


TETRAD = "Graph Nodes:\nA,B,C,A:1,B:1,C:1,A:2\n\nGraph Edges:\n\n"


def test_tetrad_lags():
    reading = text(TETRAD + "B <-- A:1\nA:2 --> B:1\n3. A:2 --> C\n4. A --> C\n5. B:1 <-> C\n")
    assert reading.problem.graph == parse("A -> B; A <-> C").graph
    assert [word in " ".join(reading.notices) for word in ("lag 2", "B <-> C", "A --> C")] == [True] * 3


def test_a_bootstrap_share_counts_as_it_is():
    problem = text(
        TETRAD + "1. A:1 --> B [no edge]:0.2;[A:1 --> B dd]:0.5;[B <-- A:1]:0.3;[edge]:0.8"
    ).problem
    assert problem.cost(parse("A; B; C").graph, 1) == 0.8


def test_a_tetrad_edge_to_an_unlisted_node():
    with pytest.raises(InputError, match="Line 6: 'D' is not among"):
        text(TETRAD + "1. A --> D")


def knowing(knowledge, graph="A -> B [weight=0.8]; B -> C; D"):
    return text(graph, knowledge=Upload("k.txt", ("/knowledge\n" + knowledge).encode())).problem


def test_tiers_and_listed_edges():
    problem = knowing("addtemporal\n1* A B\n2 C\n\nforbiddirect\nD A\nrequiredirect\nC D\n")
    assert problem.known_absent == {tuple(pair) for pair in ("AB", "BA", "CA", "CB", "DA")}
    assert problem.known_present == {("C", "D")}
    assert knowing("forbiddirect\n* D").known_absent == {(name, "D") for name in "ABCD"}


def test_known_edges_are_in_every_member_of_a_weighted_run():
    result = solve(knowing("requiredirect\nC A"))
    assert result.cost > 0
    assert all(("C", "A") in member.edges and "D" in member.graph.nodes for member in result.members)


def test_knowledge_of_an_unknown_node_is_an_error():
    with pytest.raises(InputError, match=r"k\.txt: Line 3: There is no node 'E'"):
        knowing("requiredirect\nA E")


def test_gunfolds_bidirected_bit_on_one_side():
    assert graph_of('{"2": {}, "1": {"2": 3}, "3": {}}', "g.json") == parse("1 -> 2; 1 <-> 2; 3").graph


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_zkl_with_numpy_scalars(protocol):
    records = [{"gt": {np.int64(1): {2: np.int64(1)}, 2: {}}, "ms": np.float64(1.5), "u": (2, None)}] * 20
    data = gzip.compress(pickle.dumps(records, protocol))
    assert load(data, "g.zkl", pick="7.gt").problem.graph == parse("1 -> 2").graph
    with pytest.raises(InputError, match="20 records, not one graph"):
        load(data, "g.zkl")


def test_a_pickle_cannot_run_code(tmp_path):
    class Creates:
        def __reduce__(self):
            return open, (str(tmp_path / "made"), "w")

    with pytest.raises(InputError, match="may not run code"):
        load(gzip.compress(pickle.dumps({1: Creates()})), "g.zkl")
    np.save(tmp_path / "g.npy", np.array([Creates()], object))
    with pytest.raises(InputError, match="could run code"):
        read(tmp_path / "g.npy")
    assert not (tmp_path / "made").exists()


def test_the_third_argument_of_a_fact():
    facts = "node(1..3). hdirected(1,2,5). %* hdirected(3,3,5). *% hbidirected(2,3,7)."
    with pytest.raises(AmbiguityError, match="What is the 5"):
        text(facts, "h.lp")
    weights = text(facts, "h.lp", third="weight").problem.weights
    assert (weights.directed, weights.bidirected) == ({("1", "2"): 5}, {("2", "3"): 7})
    assert graph_of(facts, "h.lp", third="index", pick="5") == parse("1 -> 2; 3").graph
    assert text(facts + "no_hdirected(3,1,4).", "h.lp").problem.directed_weights[2, 0] == 4


def test_rules_and_scripts_are_reported_not_run():
    reading = text("hdirected(a,b). #script (python) print(1) #end. edge1(b,a).", "h.lp")
    assert reading.problem.known_present == {("b", "a")}
    assert "#script" in reading.notices[0]


def test_networkx_graphs():
    network = nx.MultiDiGraph([(1, 2, {"weight": 0.8}), (1, 2, {"kind": "bidirected"})])
    network.add_node(3, pos=(1, 2))
    problem = read(network)
    assert problem.graph == parse("1 -> 2; 1 <-> 2; 3").graph
    assert (problem.weights.directed, problem.positions) == ({("1", "2"): 0.8}, {"3": (1, 2)})
    with pytest.raises(AmbiguityError, match="undirected"):
        read(nx.Graph(["AB"]))
    assert read(nx.Graph(["AB"]), undirected="both").graph == parse("A -> B -> A").graph


def test_graphml_entities_are_refused():
    with pytest.raises(InputError, match="entities"):
        text('<?xml version="1.0"?><!DOCTYPE g [<!ENTITY a "b">]><graphml/>', "g.graphml")


def test_a_misspelt_option():
    with pytest.raises(InputError, match="Did you mean 'sources'"):
        text("A -> B", source="rows")


@pytest.mark.parametrize(
    ("written", "notice"),
    [
        ("Results\nA -> B\nB -> C", "nodes with no edge: Results."),
        ("My results\n\nA -> B", "nodes with no edge: My, results."),
        ("A -> B\nb -> C", "'B' and 'b'"),
        ("A -> B.\nB -> C.", "'B.' and 'B'"),
        ("Pre\u0301 -> B; Pr\u00e9 -> C", "nearly the same"),
    ],
)
def test_a_title_or_a_slip_that_makes_a_node_is_reported(written, notice):
    [said] = text(written).notices
    assert notice in said


@pytest.mark.parametrize("written", ["C\nA\nB\nA -> B", "A -> B\nC", "C; A -> B", "A\nA -> B; C"])
def test_a_node_that_is_meant_to_stand_alone_is_not(written):
    reading = text(written)
    assert (sorted(reading.problem.nodes), reading.notices) == (["A", "B", "C"], ())


def test_a_graphviz_subgraph_is_no_node():
    written = "digraph {\nsubgraph cluster_0 { A -> B }\nsubgraph\n{ C }\n}"
    assert graph_of(written) == parse("A -> B; C").graph


def test_a_decimal_comma_does_not_cut_a_weight_short():
    with pytest.raises(InputError, match=r"weight=0\.5"):
        parse("A -> B [weight=0,5]")


def test_a_second_tetrad_edge_on_a_line_is_not_dropped():
    with pytest.raises(InputError, match="Line 5: A line holds one edge"):
        text("Graph Nodes:\nA;B\n\nGraph Edges:\n1. A --> B 2. B --> A\n")
