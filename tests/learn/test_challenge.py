import pytest

from grace_dash import Graph, InputError
from grace_dash.curation import assess
from grace_dash.learn import LEVELS, challenge
from grace_dash.learn.lab import edge_texts
from tests.oracle import brute


@pytest.mark.parametrize("level", LEVELS)
def test_the_hidden_graph_wins_and_a_copy_of_the_measurement_loses(level):
    tasks = [challenge(level, seed) for seed in range(1, 41)]
    for task in tasks:
        measured = task.problem.graph
        assert assess(task.problem, task.hidden).cost == 0
        assert assess(task.problem, Graph(measured.nodes, measured.directed)).cost > 0
    assert len({task.hidden for task in tasks}) >= 20


@pytest.mark.parametrize("seed", range(1, 4))
def test_just_the_members_of_the_class_win(seed):
    task = challenge("easy", seed)
    problem = task.problem
    graphs = [Graph(problem.nodes, matrix) for matrix in brute.every_graph(3)]
    winners = {
        frozenset(graph.directed_edges) for graph in graphs if problem.cost(graph, task.rate_for(graph)) == 0
    }
    members = brute.members(problem.to_dict(), exact=True)
    assert winners == {frozenset(map(tuple, member["edges"])) for member in members}


@pytest.mark.parametrize(
    ("level", "edges"),
    [
        ("easy", "A -> A; B -> A; C -> B; C -> C"),
        ("medium", "A -> D; B -> A; C -> B; C -> C; C -> D"),
        ("hard", "A -> E; B -> C; B -> E; C -> C; D -> D; E -> C; E -> D"),
    ],
)
def test_a_number_that_was_handed_out_keeps_its_challenge(level, edges):
    assert "; ".join(edge_texts(challenge(level, 1).hidden)) == edges


def test_an_unknown_level_is_refused():
    with pytest.raises(InputError, match="easy, medium or hard"):
        challenge("expert", 1)
