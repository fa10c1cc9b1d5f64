"""Undersampling as equations between the powers of the causal graph G.

D is the measured directed edges, and S the bidirected ones plus each node paired with itself. At rate u:

    Gᵗ = G·Gᵗ⁻¹ = Gᵗ⁻¹·G and D = Gᵗ·Gᵘ⁻ᵗ    a walk can be cut anywhere
    G·D = D·G                               both are the walks of u + 1 steps
    (Gᵗ)ᵀ·Gᵗ ⊆ S for t < u                  walks of one length from one node end at joined nodes
    Sₜ = Gᵀ·Sₜ₋₁·G, and Sᵤ = S              joined nodes are children of nodes joined one rate earlier
    S ⊆ (Gᵘ⁻¹)ᵀ·Gᵘ⁻¹                        if every node has a parent, each fork goes back u - 1 steps

The last two hold off the diagonal. Some follow from others, but the search is many times faster with all.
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
        self._directed, self._joined = system.matrix(), system.matrix(symmetric=True)
        for length, walk in walks.items():
            system.includes(self._joined, walk.transposed, walk)
            system.equals(self._directed, walk, walks[top - length])
            if length + 1 in walks:
                system.equals(walks[length + 1], causal, walk)
                system.equals(walks[length + 1], walk, causal)
        further = system.matrix()
        system.equals(further, causal, self._directed)
        system.equals(further, self._directed, causal)
        if traced:
            system.within(self._joined, walks[top - 1].transposed, walks[top - 1])
        self._cousins: dict[int, View] = {}
        aunts = causal
        for step in range(2, rate + 1) if layered else ():
            if step > 2:
                system.equals(aunts := system.matrix(), self._cousins[step - 1], causal)
            self._cousins[step] = self._joined if step == top else system.matrix(symmetric=True)
            system.equals(self._cousins[step], causal.transposed, aunts)

    def facts(self, relations: Relations, lower: Matrix, upper: Matrix, near: Matrix) -> Codes:
        directed, joined, itself = relations.directed, relations.joined, np.eye(len(near), dtype=bool)
        return np.concatenate(
            [
                *(self._directed.at(directed), (~self._directed).at(~directed)),
                *(self._joined.at(joined), (~self._joined).at(~joined)),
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
