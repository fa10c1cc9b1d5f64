"""A highest possible rate, from how fast the walks out of each node must fan out.

Call a set of nodes a clique when all of its pairs are joined. Let X(i, t) be where walks of t steps from i
end. At rate u, X(i, t) is a clique for t < u, and X(i, u) is the measured row of i. Suppose that this row
holds c nodes of which no two are joined, so that it takes c cliques to cover it.

- The row is the union of the cliques X(j, u - 1) of i's children j, so i has c children or more.
- For a child j and 0 < t < u, the row is X(j, u - 1) plus a clique X(k, u - t) for each k that is in X(i, t)
  and not in X(j, t - 1). So X(i, t) has at least c - 1 more nodes than X(j, t - 1).

The sets thus grow with every step, and the rate ends where they outgrow the cliques that must hold them.
"""

import numpy as np

from grace_dash.graph import Matrix
from grace_dash.members import Integers
from grace_dash.solver.relations import Relations

_UP_TO_NODES = 128
_EDGES_A_NODE = 4


def highest_rate(relations: Relations, most: int) -> int:
    """No causal graph fits at a rate above this one and up to `most`."""
    directed, joined = relations.directed, relations.joined
    if len(directed) > _UP_TO_NODES:
        return most
    children = _unjoined(directed, joined).sum(axis=1)
    leads_on = children > 0
    if np.count_nonzero(children <= 1) >= children.max():
        return most  # these nodes may be all the children that anyone has, and then nothing grows
    # Each measured edge i → x comes from a child's clique that holds x and lies in the row of i.
    sources, targets = np.nonzero(directed)
    around = directed[sources] & joined[targets]
    narrowest = around[np.argsort(around.sum(axis=1))[: _EDGES_A_NODE * len(directed)]]
    room = _largest_clique_at_most(np.vstack([directed[leads_on], narrowest]), joined)
    needed = np.append(children[leads_on], np.ones(len(narrowest), np.intp))
    sizes = np.ones(len(directed), np.intp)  # the least |X(i, rate - 1)|, unless it is empty
    for rate in range(2, most + 1):
        sizes = np.where(leads_on, np.sort(sizes)[children - 1] + children - 1, 1)
        if (np.sort(sizes)[needed - 1] > room).any():
            return rate - 1
    return most


def _unjoined(sets: Matrix, joined: Matrix) -> Matrix:
    """From each set, greedily, as many nodes as can be had with no two of them joined."""
    picked, links = np.zeros_like(sets), joined.astype(np.float32)
    while len(live := np.flatnonzero(sets.any(axis=1))):
        loneliest = np.where(sets, sets @ links, np.inf).argmin(axis=1)
        picked[live, loneliest[live]] = True
        sets = sets & ~joined[loneliest]
    return picked


def _largest_clique_at_most(sets: Matrix, joined: Matrix) -> Integers:
    """A clique has at most one node from each layer of unjoined nodes that is peeled off its set."""
    layers = np.zeros(len(sets), np.intp)
    while sets.any():
        layers += sets.any(axis=1)
        sets = sets & ~_unjoined(sets, joined)
    return layers
