"""What a measured graph says about any causal graph that gives it at a rate of 2 or more."""

from dataclasses import dataclass

import numpy as np

from grace_dash.graph import Graph, Matrix
from grace_dash.graph.matrices import closure, product
from grace_dash.members import Integers


@dataclass(frozen=True)
class Relations:
    """The input of encodings/rate_free.lp, which describes each relation."""

    directed: Matrix
    joined: Matrix
    joined_next: Matrix
    merging: Matrix

    @classmethod
    def of(cls, measured: Graph) -> "Relations":
        directed = measured.directed
        joined = measured.bidirected | np.eye(len(measured), dtype=bool)
        return cls(directed, joined, joined | product(directed.T, directed), product(directed, directed.T))

    @property
    def leads_on(self) -> Matrix:
        """The nodes with a measured edge out, which therefore have a causal one."""
        return np.logical_or.reduce(self.directed, axis=1)

    def among(self, nodes: Integers) -> "Relations":
        return Relations(*(matrix[np.ix_(nodes, nodes)] for matrix in vars(self).values()))


@dataclass(frozen=True)
class Structure:
    """Where the causal components lie.

    A causal component of period p falls into gcd(p, rate) measured components, and one causal step permutes
    those, keeping which reaches which. Components that this order cannot tell apart form a group, so a causal
    component lies within one group, and no walk leaves a group and comes back.

    `reach` holds the pairs that measured edges lead between. `groups[node, group]` holds the nodes on cycles.
    """

    reach: Matrix
    groups: Matrix

    @classmethod
    def of(cls, directed: Matrix) -> "Structure":
        reach = closure(directed)
        cyclic = reach.diagonal()
        leaders, component = np.unique((reach & reach.T).argmax(axis=1)[cyclic], return_inverse=True)
        colours = _refined_colours(reach[leaders][:, leaders])
        groups = np.zeros((len(directed), colours.max(initial=0) + 1), bool)
        groups[cyclic, colours[component]] = True
        return cls(reach, groups)

    def near(self, directed: Matrix) -> Matrix:
        """The pairs that a causal walk no longer than the rate can join.

        A walk that ends in a causal component can go on inside it until it is as long as the rate, so its
        start has a measured edge into that group; likewise for a walk that starts in one. A walk to a node
        that leads back, or to its own start, closes a cycle, so both of its ends lie on one.
        """
        groups, cyclic = self.groups, self.reach.diagonal()
        enters = product(product(directed, groups), groups.T) | ~cyclic
        leaves = product(groups, product(groups.T, directed)) | ~cyclic[:, None]
        closes = self.reach.T | np.eye(len(directed), dtype=bool)
        return enters & leaves & ~(closes & ~np.outer(cyclic, cyclic))


def _refined_colours(order: Matrix) -> Integers:
    """Colour refinement: split colours by how many of each colour lie before and after, until none splits."""
    colours = np.zeros(len(order), np.intp)
    while len(order) > colours.max(initial=0) + 1:
        coloured = np.eye(colours.max() + 1, dtype=np.float32)[colours]
        seen: dict[bytes, int] = {}
        profiles = np.hstack([coloured, order @ coloured, order.T @ coloured])
        refined = np.array([seen.setdefault(profile.tobytes(), len(seen)) for profile in profiles])
        if refined.max() == colours.max():
            break
        colours = refined
    return colours
