"""Seeded problems of 3 nodes, and classes made without the solver."""

from itertools import combinations, product

import numpy as np

from grace_dash import Graph, Members, Problem, Result
from tests.oracle import brute


def reachable(seed, size=3, rates=(1, 4)):
    """A measured graph that has an exact member."""
    rng = np.random.default_rng(seed)
    code, rate = int(rng.integers(2 ** (size * size))), int(rng.integers(2, 4))
    return brute.measured_document(size, code, rate) | {"rates": list(rates)}


def noisy(seed):
    """Any measured graph, with fractional and zero weights and a prior."""
    rng = np.random.default_rng(seed)
    arrows, links = list(map(list, product("ABC", repeat=2))), list(map(list, combinations("ABC", 2)))

    def weighted(pairs):
        return [[*pair, float(rng.choice([0, 0.5, 1, 1, 2]))] for pair in pairs]

    return {
        "nodes": list("ABC"),
        "directed": [pair for pair in arrows if rng.random() < 0.6],
        "bidirected": [pair for pair in links if rng.random() < 0.5],
        "weights": {"directed": weighted(arrows), "bidirected": weighted(links)},
        "priors": [[*arrows[rng.integers(9)], float(rng.choice([-0.5, 0.5]))]],
        "rates": [1, 3],
    }


def knowing(document, seed, count):
    """The document with this many random known edges."""
    rng = np.random.default_rng([seed, count])
    pairs = list(product(document["nodes"], repeat=2))
    known = {"present": [], "absent": []}
    for at in rng.choice(len(pairs), count, replace=False):
        known[str(rng.choice(list(known)))].append(list(pairs[at]))
    return document | {"known": known}


def brute_result(document, tolerance=0):
    members = brute.members(document, tolerance=tolerance)
    return Result.from_dict(
        {
            "format": "grace-dash-result/1",
            "problem": document,
            "status": "complete",
            "cost": members[0]["cost"],
            "optimal": True,
            "members": members,
            "certain": None,
            "possible": None,
            "settings": {"tolerance": tolerance},
        }
    )


def table_result(rows, status="complete"):
    """A class with these rows of 0 and 1 over the first edges of a 4-node graph."""
    problem = Problem(Graph("ABCD"))
    members = Members.from_rows(problem.nodes, [(np.flatnonzero(row), [2], 0) for row in rows])
    return Result(problem, status, True, members)


def edge_sets(members):
    return [frozenset(member.edges) for member in members]
