from collections import Counter

import numpy as np
import pytest

from grace_dash import Graph, Problem, parse, read, simulate, solve, undersample
from grace_dash.solver import exact, parts, pruning, warm_up
from grace_dash.solver.relations import Relations, Structure
from tests.oracle import brute
from tests.oracle.sparse import sparse_or_periodic


def random_documents(size, count, seed):
    """Measurements of sparse causal graphs, so that many are periodic or acyclic or have isolated nodes."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        edges = rng.random(size * size) < rng.uniform(0.1, 0.5)
        document = brute.measured_document(size, int(edges @ 2 ** np.arange(size * size)), rng.integers(1, 6))
        if len(document["directed"]) == 16 and rng.random() < 0.9:
            continue  # always the same class, of 25,000 members
        low = int(rng.integers(1, 4))
        document["rates"] = [low, low + int(rng.choice([0, 2, 7]))]
        if rng.random() < 0.3:
            pairs = [[source, target] for source in document["nodes"] for target in document["nodes"]]
            present, absent = rng.choice(pairs, 2, replace=False).tolist()
            document["known"] = {"present": [present], "absent": [absent]}
        yield document


def check(document):
    result = solve(Problem.from_dict(document), exact=True, limit=70_000).to_dict()
    assert result["status"] == "complete", document
    assert result["members"] == brute.members(document, exact=True), document
    return result["members"]


@pytest.fixture(params=["clingo", "equations"])
def either_search(request, monkeypatch):
    """Which of the two does the work otherwise depends on what the process has solved before."""
    warm_up()
    monkeypatch.setattr(exact, "_COMPILED_UP_TO_NODES", 64 if request.param == "equations" else 0)


def test_every_reachable_graph_of_three_nodes(either_search):
    reachable = {
        str(document): document
        for code in range(512)
        for rate in range(1, 9)
        for document in [brute.measured_document(3, code, rate)]
    }
    assert len(reachable) == 777
    for document in reachable.values():
        check(document)


def test_random_graphs_of_four_nodes(either_search):
    for document in random_documents(4, 100, seed=1):
        check(document)


@pytest.fixture
def rate_by_rate(either_search, monkeypatch):
    """Send even the smallest class through the last stage, and try the shortcut past every rate."""
    monkeypatch.setattr(exact, "_RATE_FREE_MODELS", 1)
    monkeypatch.setattr(exact, "_RATES_BY_PARTS", 0)
    monkeypatch.setattr(exact, "_RATES_TO_LOOK_BEYOND", range(2, 21))


@pytest.mark.parametrize("size", [3, 4])
def test_the_definition_and_its_shortcuts_lose_no_member(rate_by_rate, size):
    for document in random_documents(size, 80, seed=2):
        check(document)


@pytest.mark.parametrize("size", [3, 4])
def test_splitting_into_cases_loses_no_member(monkeypatch, size):
    monkeypatch.setattr(pruning, "_worth_splitting", lambda upper: True)
    monkeypatch.setattr(pruning, "_SECONDS_A_RULE", np.inf)
    monkeypatch.setattr(pruning, "_FEWEST_CASES", 2)
    for document in random_documents(size, 100, seed=3):
        check(document)


def test_graphs_that_nothing_gives_have_no_member(either_search):
    rng = np.random.default_rng(4)
    empty = 0
    for document in random_documents(4, 60, seed=4):
        document["directed"].append(rng.choice(document["nodes"], 2).tolist())
        empty += not check(document)
    assert empty > 10


@pytest.fixture
def by_parts(monkeypatch):
    """Settle every rate by parts, within the bounds that clingo finds. Gives the number of parts at each."""
    monkeypatch.setattr(exact, "_COMPILED_UP_TO_NODES", 0)
    monkeypatch.setattr(exact, "_RATE_FREE_MODELS", 1)
    monkeypatch.setattr(exact, "_RATES_BY_PARTS", 20)
    counts, choices = [], parts.choices

    def counted(*arguments):
        found = choices(*arguments)
        counts.append(len(found.parts) if found else 0)
        return found

    monkeypatch.setattr(parts, "choices", counted)
    return counts


def test_choosing_by_parts_loses_no_member(by_parts):
    for document in random_documents(4, 80, seed=8):
        check(document)
    assert sum(map(bool, by_parts)) > 20


@pytest.mark.parametrize("limit", [3, 10_000])
def test_many_parts_give_what_the_definition_gives(by_parts, monkeypatch, limit):
    rng = np.random.default_rng(9)
    for rate in (3, 3, 4):
        problem = Problem(undersample(simulate.random_modular(36, 10, rng), rate))
        answers = []
        for rates in (20, 0):
            monkeypatch.setattr(exact, "_RATES_BY_PARTS", rates)
            result = solve(problem, limit=limit, time_limit=None).to_dict()
            whole = result["members"] if result["status"] == "complete" else len(result["members"])
            answers.append((whole, result["certain"], result["possible"]))
        assert answers[0] == answers[1]
    assert max(by_parts) > 3


@pytest.mark.parametrize("stages", ["either_search", "rate_by_rate"])
def test_a_capped_list_has_the_consensus_of_the_whole_class(request, either_search, stages):
    request.getfixturevalue(stages)
    capped = 0
    for document in random_documents(4, 80, seed=5):
        whole = brute.members(document, exact=True)
        result = solve(Problem.from_dict(document), exact=True, limit=2, time_limit=None).to_dict()
        if len(whole) > 2:
            capped += 1
            assert (result["status"], len(result["members"])) == ("capped", 2)
            assert all(member in whole for member in result["members"])
        else:
            assert (result["status"], result["members"]) == ("complete", whole)
        if whole:
            found = tuple({tuple(edge) for edge in result[key]} for key in ("certain", "possible"))
            assert found == brute.consensus(whole), document
    assert capped > 30


def test_periodic_components_keep_their_members():
    """Line 15 of the paper's Listing 1 would leave only the first of these."""
    result = solve(parse("1; 2; 3; 4; 1 -> 3 -> 1; 2 -> 4 -> 2"))
    assert [set(map("".join, member.edges)) for member in result.members] == [
        {"12", "23", "34", "41"},
        {"13", "31", "24", "42"},
        {"14", "43", "32", "21"},
    ]
    assert result.members[0].rates == (2, 6, 10, 14, 18)


def test_the_graph_of_gunfolds_tests(data):
    result = solve(read(data / "files/gunfolds/tests_G2.json"))
    assert result.status == "complete"
    assert Counter(member.rates for member in result.members) == {(2,): 90, (3,): 6}


@pytest.mark.parametrize(("count", "size", "rate"), [(1, 32, 4), (14, 7, 3), (1, 130, 3), (8, 3, 2)])
def test_large_classes_hold_their_truth_in_any_order_of_nodes(count, size, rate):
    truth = simulate.random_modular(count, size, seed=6)
    order = np.random.default_rng(6).permutation(len(truth))
    shuffled = Graph.from_edges([truth.nodes[row] for row in order], truth.directed_edges)
    classes = []
    for causal in (truth, shuffled):
        result = solve(Problem(undersample(causal, rate)), time_limit=None)
        assert result.status == "complete"
        classes.append({frozenset(member.edges): member.rates for member in result.members})
    assert classes[0] == classes[1]
    assert rate in classes[0][frozenset(truth.directed_edges)]


def test_pruning_keeps_every_true_edge_of_graphs_too_large_for_brute_force():
    rng = np.random.default_rng(7)
    for _ in range(150):
        size = int(rng.integers(5, 25))
        causal = sparse_or_periodic(rng, size, degrees=(0, 1.5), periodic=0.5, further=0.2)
        measured = undersample(Graph(map(str, range(size)), causal), int(rng.integers(2, 7)))
        structure = Structure.of(measured.directed)
        known, near = causal & (rng.random(causal.shape) < 0.1), structure.near(measured.directed)
        upper = pruning.candidates(Relations.of(measured), structure, known, near, lambda: False)
        assert not (causal & ~upper).any()
