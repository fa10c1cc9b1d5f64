import base64

import pytest

from benchmarks.cluster import short_problem
from grace_dash import GraceError, parse, solve
from grace_dash.runs.packing import pack, unpack

FIRST_RELEASE = (
    "eAFFjz1Ow0AQRu0bcAJaqphECIkOjkEXjdfjZKX1zmpn8tch5B58Bry2SQsnIO4ijsIdsCMUppl5X/Pme2ly8gXIx8KDwkkGvJyA"
    "5Q3661nDArLiTlHhDAq25EQXYA4h11vMqrgmh/b1bQncR8GDIA9ZroX7+CkoYuHqGP1Nq9ALaNvHD50jZp0aHG9GEW0XXAbcgpKv"
    "YHSh5fvqYj+4cH6iy3chgx6swqhNd/NRVZX1uOJ69JwtIaWVzc7YOE9rtIeWUZHN+Hhf/ny6xyjq1uhZk+Xn/X/xME1mybRRZviH"
    "wm1yl9z8AoIAcns="
)


@pytest.mark.parametrize(
    ("problem", "limit"),
    [(short_problem(1), 100), (parse("A -> A -> B -> B -> A; A <-> B"), 1), (parse("A <-> B"), 100)],
    ids=["complete", "capped", "empty"],
)
def test_a_packed_result_comes_back_whole(problem, limit):
    result = solve(problem, exact=True, limit=limit)
    assert unpack(pack(result), problem).to_dict() == result.to_dict()


def test_an_answer_stored_by_the_first_release_still_opens():
    result = unpack(base64.b64decode(FIRST_RELEASE), parse("A -> B"))
    assert [(member.edges, member.rates) for member in result.members] == [([("A", "B")], (1,))]


def test_a_damaged_answer_is_our_own_error():
    problem = short_problem(1)
    with pytest.raises(GraceError, match="damaged"):
        unpack(pack(solve(problem))[:-9], problem)
