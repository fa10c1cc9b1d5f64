import re
from dataclasses import replace

import pytest

from grace_dash import InputError, Problem

WHOLE = {
    "format": "grace-dash/1",
    "nodes": ["A", "B", "C"],
    "directed": [["A", "B"]],
    "bidirected": [["B", "C"]],
    "weights": {"present": 1, "absent": 0.5, "directed": [["A", "B", 2.5]], "bidirected": [["C", "A", 0]]},
    "known": {"present": [["A", "A"]], "absent": [["C", "A"]]},
    "priors": [["B", "C", 1.5]],
    "rates": [2, 7],
    "title": "Précunéus",
    "positions": {"A": [1, 2.5]},
    "interval": 2.0,
    "notes": "<b>x</b>",
    "provenance": {"made": ["by", "a test"]},
    "marks": [{"edges": [["A", "A"], ["B", "C"]], "verdict": "starred", "note": "=1+1"}],
}


def test_a_document_is_kept_whole():
    assert Problem.from_dict(WHOLE).to_dict() == WHOLE


def test_equal_weights_are_the_same_whether_listed_or_not():
    document = {"nodes": ["A", "B", "C"], "directed": [["A", "B"]], "weights": {"present": 2, "absent": 2}}
    unlisted = Problem.from_dict(document)
    listed = Problem.from_dict(document | {"weights": document["weights"] | {"directed": [["A", "C", 2]]}})
    assert unlisted.bidirected_weights.tolist() == [[0, 2, 2], [2, 0, 2], [2, 2, 0]]
    assert unlisted.fingerprint == listed.fingerprint


def test_only_the_question_counts_in_the_fingerprint():
    problem = Problem.from_dict(WHOLE)
    assert replace(problem, positions={}, marks=(), notes="").fingerprint == problem.fingerprint
    for change in ({"priors": {}}, {"rates": (2, 8)}, {"known_absent": frozenset()}):
        assert replace(problem, **change).fingerprint != problem.fingerprint


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"directd": []}, "Unknown key 'directd'. Did you mean 'directed'?"),
        ({"known": {"presnt": []}}, "Unknown key 'presnt' in known. Did you mean 'present'?"),
        ({"nodes": ["A", "B", "C", "B"]}, "The node 'B' is listed more than once."),
        ({"nodes": [str(number) for number in range(5001)]}, "the limit is 5,000"),
        ({"known": {"present": [["A", "B"]], "absent": [["A", "B"]]}}, "A -> B is known to be both"),
        ({"known": {"absent": [["A", "b"]]}}, "In known.absent: there is no node 'b'. Did you mean 'B'?"),
        ({"weights": {"directed": [["A", "B", -1]]}}, "at A, B: a weight cannot be negative"),
        ({"weights": {"absent": float("nan")}}, "In weights.absent: nan is not a number"),
        ({"weights": {"bidirected": [["A", "B", 1], ["B", "A", 2]]}}, "A, B has two different values"),
        ({"bidirected": [["A", "A"]]}, "not 'A' with itself"),
        ({"directed": [["A", 2]]}, "in directed[0][1]"),
        ({"rates": [3, 2]}, "found 3 to 2"),
        ({"rates": [1, 101]}, "the limit is 100"),
        ({"format": "grace-dash/2"}, "'grace-dash/2' is newer"),
    ],
)
def test_a_bad_document_is_refused_with_its_cause(change, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Problem.from_dict(WHOLE | change)
