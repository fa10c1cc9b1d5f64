"""Brute force over every causal graph of up to 4 nodes.

It reads problem documents and shares no code with the package: walks are counted in integers, straight from
the definitions, and costs are summed pair by pair.
"""

from functools import cache
from itertools import combinations, product

import numpy as np


@cache
def every_graph(size):
    codes = np.arange(2 ** (size * size))[:, None]
    return (codes >> np.arange(size * size) & 1).reshape(len(codes), size, size).astype(np.int8)


@cache
def walks(size, length):
    """For every graph, whether a walk of exactly this length joins each pair."""
    graphs = every_graph(size)
    return graphs if length == 1 else (walks(size, length - 1) @ graphs).clip(max=1)


@cache
def common_causes(size, rate):
    """For every graph, whether walks of one length, below the rate, lead from some node to both of a pair."""
    if rate == 1:
        return np.zeros_like(every_graph(size))
    last = walks(size, rate - 1)
    return (common_causes(size, rate - 1) + last.transpose(0, 2, 1) @ last).clip(max=1)


def measured_document(size, code, rate):
    """The problem document of graph number `code`, measured at a rate."""
    names = "ABCD"[:size]
    directed, causes = walks(size, rate)[code], common_causes(size, rate)[code]
    return {
        "nodes": list(names),
        "directed": [[names[i], names[j]] for i, j in product(range(size), repeat=2) if directed[i, j]],
        "bidirected": [[names[i], names[j]] for i, j in combinations(range(size), 2) if causes[i, j]],
    }


def cost_table(document, exact=False):
    """The allowed rates, and each graph's cost at each; infinite where a known edge is contradicted."""
    names = document["nodes"]
    size, graphs = len(names), every_graph(len(names))
    low, high = document.get("rates", (1, 20))
    weights = {} if exact else document.get("weights", {})
    table = np.zeros((high - low + 1, len(graphs)))
    kinds = (
        ("directed", tuple, product(range(size), repeat=2), walks),
        ("bidirected", frozenset, combinations(range(size), 2), common_causes),
    )
    for kind, key, pairs, implied in kinds:
        edges = {key(pair) for pair in document.get(kind, [])}
        listed = {key(row[:2]): row[2] for row in weights.get(kind, [])}
        for i, j in pairs:
            pair = key((names[i], names[j]))
            weight = listed.get(pair, weights.get("present" if pair in edges else "absent", 1))
            for rate in range(low, high + 1):
                table[rate - low] += weight * (implied(size, rate)[:, i, j] != (pair in edges))

    def has(source, target):
        return graphs[:, names.index(source), names.index(target)] == 1

    for source, target, prior in [] if exact else document.get("priors", []):
        table += abs(prior) * (has(source, target) != (prior > 0))
    for pair in document.get("known", {}).get("present", []):
        table[:, ~has(*pair)] = np.inf
    for pair in document.get("known", {}).get("absent", []):
        table[:, has(*pair)] = np.inf
    return range(low, high + 1), table.round(7)


def members(document, exact=False, tolerance=0):
    """The `members` that a complete result must hold, in order."""
    names = document["nodes"]
    rates, table = cost_table(document, exact)
    costs = table.min(axis=0)
    ceiling = 0 if exact else costs.min() + tolerance + 1e-9
    rows = []
    for code in np.flatnonzero(costs <= ceiling):
        edges = np.argwhere(every_graph(len(names))[code]).tolist()
        fitting = [rate for rate, cost in zip(rates, table[:, code], strict=True) if cost == costs[code]]
        rows.append((float(costs[code]), len(edges), edges, fitting))
    return [
        {"edges": [[names[i], names[j]] for i, j in edges], "rates": fitting, "cost": cost}
        for cost, _, edges, fitting in sorted(rows)
    ]


def consensus(listed):
    """The sets of edges in every one of these members, and in at least one."""
    sets = [{tuple(edge) for edge in member["edges"]} for member in listed]
    return set.intersection(*sets), set.union(*sets)
