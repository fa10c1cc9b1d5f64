"""Undersampling as equations between the powers of the causal graph G.

D is the measured directed edges, and S the bidirected ones plus each node paired with itself. At rate u:

    Gᵗ = G·Gᵗ⁻¹ = Gᵗ⁻¹·G and D = Gᵗ·Gᵘ⁻ᵗ    a walk can be cut anywhere
    Gᵗ·D = D·Gᵗ                             both are the walks of u + t steps
    (Gᵗ)ᵀ·Gᵗ ⊆ S for t < u                  walks of one length from one node end at joined nodes
    Sₜ = Gᵀ·Sₜ₋₁·G, and Sᵤ = S              joined nodes are children of nodes joined one rate earlier
    Gᵀ·S·G = S ∪ Dᵀ·D                       both are Sᵤ₊₁
    S ⊆ (Gᵘ⁻¹)ᵀ·Gᵘ⁻¹                        if every node has a parent, each fork goes back u - 1 steps

The last three hold off the diagonal. Some follow from others, but the search is many times faster with all.
Keeping only the first and the last few powers gives equations that hold at every rate from some rate on.
"""

from functools import lru_cache

import numpy as np

from grace_dash.graph import Matrix
from grace_dash.solver.equations.state import Codes
from grace_dash.solver.equations.system import System, View
from grace_dash.solver.relations import Relations


class Powers:
    """The equations at one rate or, `onward`, at that rate and all higher ones.

    `layered` states each Sₜ, and `traced` says that every node has a parent. One rate needs either.
    """

    def __init__(self, rate: int, onward: bool, layered: bool, traced: bool) -> None:
        # Any rate so high that the first powers and the last do not meet stands for all.
        top = 2 * rate if onward else rate
        lengths = sorted({length for early in range(1, rate) for length in (early, top - early)})
        system = self.system = System(len(lengths))
        walks = self._walks = dict(zip(lengths, system.chosen, strict=True))
        causal = self.causal = walks[1]
        directed = self._directed = system.matrix()
        self._joined, self._joined_next = system.matrix(symmetric=True), system.matrix(symmetric=True)
        for length, walk in walks.items():
            system.includes(self._joined, walk.transposed, walk)
            system.equals(directed, walk, walks[top - length])
            self._commute(system.matrix(), walk, directed)
            if length + 1 in walks:
                self._commute(walks[length + 1], walk, causal)
        self._descend(self._joined, self._joined_next)
        if traced:
            system.within(self._joined, walks[top - 1].transposed, walks[top - 1])
        self._cousins: dict[int, View] = {}
        for step in range(2, rate + 1) if layered else ():
            self._cousins[step] = self._joined if step == top else system.matrix(symmetric=True)
            self._descend(self._cousins.get(step - 1), self._cousins[step])

    def _commute(self, whole: View, one: View, other: View) -> None:
        self.system.equals(whole, one, other)
        self.system.equals(whole, other, one)

    def _descend(self, parents: View | None, children: View) -> None:
        """The pairs of `children` are the children of the pairs of `parents`, or else of single nodes."""
        aunts = self.causal
        if parents:
            self.system.equals(aunts := self.system.matrix(), parents, self.causal)
        self.system.equals(children, self.causal.transposed, aunts)

    def facts(self, relations: Relations, lower: Matrix, upper: Matrix, near: Matrix) -> Codes:
        joined, itself = relations.joined, np.eye(len(near), dtype=bool)
        known = {
            self._directed: relations.directed,
            self._joined: joined,
            self._joined_next: relations.joined_next,
        }
        return np.concatenate(
            [
                *(view.at(entries) for view, entries in known.items()),
                *((~view).at(~entries) for view, entries in known.items()),
                *(self.causal.at(lower), (~self.causal).at(~upper)),
                *((~walk).at(~near) for walk in self._walks.values()),
                *(cousins.at(itself) for cousins in self._cousins.values()),
                *((~cousins).at(~joined) for cousins in self._cousins.values()),
            ]
        )

    def misfit(self, relations: Relations, lower_rate: int) -> Codes:
        """The literals of which one holds unless G also fits at a lower rate. It needs the layers."""
        walk, cousins, directed = self._walks[lower_rate], self._cousins[lower_rate], relations.directed
        return np.concatenate([walk.at(~directed), (~walk).at(directed), (~cousins).at(relations.joined)])


powers = lru_cache(maxsize=128)(Powers)
