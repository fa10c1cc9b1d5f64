from collections import Counter

import pytest

from grace_dash import Problem, solve
from grace_dash.curation import consensus
from tests.curation.cases import brute_result, noisy, reachable, table_result
from tests.oracle import brute


@pytest.mark.parametrize("seed", range(10))
def test_shares_count_the_members_overall_and_at_each_rate(seed):
    listed, result = brute.members(noisy(seed), tolerance=1), brute_result(noisy(seed), tolerance=1)
    for rate in (None, 1, 2, 3):
        counted = [member for member in listed if rate is None or rate in member["rates"]]
        counts = Counter(tuple(edge) for member in counted for edge in member["edges"])
        found = consensus(result, rate)
        assert (found.count, found.whole) == (len(counted), True)
        assert {
            (edge.source, edge.target): (edge.count, edge.share, edge.standing) for edge in found.edges()
        } == {
            pair: (count, count / len(counted), "certain" if count == len(counted) else "open")
            for pair, count in counts.items()
        }


@pytest.mark.parametrize(
    ("document", "tolerance"),
    [(reachable(seed, size), 0) for size, count in ((3, 12), (4, 4)) for seed in range(count)]
    + [(noisy(seed), seed % 2) for seed in range(8)],
)
def test_certain_and_possible_hold_for_the_whole_class_with_two_listed(document, tolerance):
    everyone = brute.members(document, tolerance=tolerance)
    certain, possible = brute.consensus(everyone)
    found = consensus(solve(Problem.from_dict(document), limit=2, tolerance=tolerance))
    assert found.whole == (len(everyone) <= 2)
    assert (set(found.certain.directed_edges), set(found.possible.directed_edges)) == (certain, possible)
    assert {(edge.source, edge.target): edge.standing for edge in found.edges()} == {
        pair: "certain" if pair in certain else "open" for pair in possible
    }
    assert ("only the 2 graphs listed" in found.scope()) != found.whole


def test_a_partial_list_proves_nothing_certain():
    found = consensus(table_result([[1, 1], [1, 0]], "timeout"))
    assert [edge.standing for edge in found.edges()] == ["unproven", "open"]
    assert found.certain is found.possible is None
    assert "Unlisted members may differ" in found.scope()
