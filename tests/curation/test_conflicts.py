from collections import Counter
from dataclasses import replace

from grace_dash import Problem, parse, solver
from grace_dash.curation import conflict, with_known
from tests.curation.cases import knowing, noisy, reachable
from tests.oracle import brute


def fits(document, present=(), absent=()):
    known = {"present": list(present), "absent": list(absent)}
    return brute.cost_table(document | {"known": known, "priors": []})[1].min() == 0


def check(document):
    found = conflict(Problem.from_dict(document), time_limit=120)
    if fits(document, **document["known"]):
        assert found.finding == "none"
    elif not fits(document):
        assert found.finding == "measured"
    else:
        present, absent = set(found.present), set(found.absent)
        assert (found.finding, found.minimal) == ("known", True)
        assert present <= set(map(tuple, document["known"]["present"]))
        assert absent <= set(map(tuple, document["known"]["absent"]))
        assert not fits(document, present, absent)
        assert all(fits(document, present - {edge}, absent - {edge}) for edge in present | absent)
    return found.finding, len(found.present + found.absent)


def test_each_conflict_is_minimal():
    seen = Counter(check(knowing(reachable(seed), seed, 2 + seed % 6)) for seed in range(40))
    assert seen["none", 0] and seen["known", 1] and seen["known", 2]


def test_conflicts_in_a_class_too_large_to_list():
    dense = brute.measured_document(4, 2**16 - 1, 2) | {"rates": [2, 3]}
    sizes = [check(knowing(dense, seed, 14))[1] for seed in range(5)]
    assert max(sizes) >= 3


def test_unmeasured_pairs_may_be_anything():
    seen = Counter(check(knowing(noisy(seed), seed, 3))[0] for seed in range(12))
    assert seen["measured"] and seen["known"]


def test_a_measured_graph_with_no_member_is_blamed_itself():
    found = conflict(with_known(parse("A <-> B"), present=[("A", "A")]))
    assert "even without the known edges" in found.sentence()


def test_an_unproven_set_is_not_called_minimal(monkeypatch):
    problem = with_known(parse("A -> A; B -> B"), present=[("A", "A"), ("A", "B")], absent=[("B", "A")])
    assert conflict(problem).minimal
    assert conflict(problem, time_limit=0).finding == "undecided"
    solve = solver.solve

    def only_the_whole_problem_finishes(asked, **settings):
        result = solve(asked, **settings)
        if asked.fingerprint == problem.fingerprint:
            return result
        return replace(result, status="timeout", optimal=False, members=result.members.take(slice(0)))

    monkeypatch.setattr(solver, "solve", only_the_whole_problem_finishes)
    found = conflict(problem)
    assert (found.finding, found.minimal, len(found.present + found.absent)) == ("known", False, 3)
    assert "Time ran out" in found.sentence()
