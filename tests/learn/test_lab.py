import pytest

from grace_dash import Graph, InputError
from grace_dash.formats import parse
from grace_dash.learn import Lab, Setup
from grace_dash.learn.lab import edge_texts
from grace_dash.limits import LAB_NODES

RING = parse("A -> A -> B -> C -> A").graph


def test_errors_flip_pairs_and_carry_the_weight():
    lab = Lab(RING, Setup(rate=2, errors=("B -> A", "B -> B", "C <-> B"), weight=0.5))
    changed = set(edge_texts(lab.problem.graph)) ^ set(edge_texts(lab.flawless))
    assert changed == {"B -> A", "B -> B", "B <-> C"}
    assert lab.problem.cost(RING, 2) == 1.5


def test_a_known_pair_is_present_or_absent_as_the_truth_is():
    problem = Lab(RING, Setup(known=("A -> B", "B -> A"))).problem
    assert (problem.known_present, problem.known_absent) == ({("A", "B")}, {("B", "A")})


def test_the_edges_of_a_deleted_node_no_longer_count():
    lab = Lab(RING, Setup(rate=2, selected="Z -> A", errors=("Z -> A",), known=("A -> Z",)))
    assert lab.problem.fingerprint == Lab(RING, Setup(rate=2)).problem.fingerprint
    assert lab.explanation is None


def test_any_name_survives_as_edge_text():
    names = ["<b>x</b>", "a_b & c", 'say "x" -> y', "Précunéus", "__proto__"]
    causal = Graph.from_edges(names, zip(names, names[1:] + names[:1], strict=True), [names[:2]])
    assert Lab(Graph(names)).edges(*edge_texts(causal)) == causal


@pytest.mark.parametrize("rate", [1, 2])
def test_a_long_series_shows_the_measured_graph_not_the_causal_one(rate):
    labs = [Lab(RING, Setup(rate=rate, samples=2000, seed=seed)) for seed in range(40)]
    assert len(labs[0].series[::rate]) == 2000
    assert sum(lab.inferred.measured == lab.flawless for lab in labs) >= 32  # each pair errs 1% of the time


@pytest.mark.parametrize(
    ("causal", "message"),
    [
        (Graph(map(str, range(LAB_NODES + 1))), "nodes in the lab"),
        (parse("A <-> B").graph, "directed edges only"),
    ],
)
def test_what_the_lab_cannot_show_is_refused(causal, message):
    with pytest.raises(InputError, match=message):
        Lab(causal)
