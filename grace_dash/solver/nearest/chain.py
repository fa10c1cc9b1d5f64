"""One annealed graph at one rate, and the compiled loop that moves it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grace_dash.graph import Matrix
from grace_dash.graph.matrices import Words
from grace_dash.problem import Numbers, Problem
from grace_dash.solver.bits import below, helper, integer, kernel, square
from grace_dash.solver.nearest.layers import Layers, change, empty_layers, flip, has, layer_of, undo, update
from grace_dash.solver.nearest.moves import Hints, hints, plan, propose
from grace_dash.solver.prices import BIDIRECTED, CAUSAL, DIRECTED, Prices

_COST, _LEAST, _UNTIL_FELT = range(3)
_WORK_A_NODE_BETWEEN_FEELINGS = 1800
_FINE = integer(1 << 30)


class Climate(NamedTuple):
    """How a chain feels the prices. With the defaults it feels them as they are."""

    temperature: float
    slack: float  # a move that loses this much more than is allowed on directed edges is tried no further
    locality: float  # how strongly edges between modules are shunned
    unwanted: float = 1.0  # the factor on the prices of unwanted edges
    bidirected: float = 1.0  # and on those of bidirected ones
    stress: float = 0.0  # a misfit that lasts comes to weigh this many times more
    rent: float = 0.0  # the price of any causal edge
    boredom: float = 0.0  # and what that rises by as the edge lasts
    pace: float = 1.0  # the share of the way to those prices that is gone at a time


class Landscape(NamedTuple):
    """What every chain of one problem shares."""

    prices: Numbers
    known: Matrix
    hints: Hints

    @classmethod
    def of(cls, problem: Problem, prices: Prices) -> "Landscape":
        return cls(prices.table, problem.required | problem.forbidden, hints(prices))


class _Memory(NamedTuple):
    felt: NDArray[np.float32]  # the prices by which moves are judged
    gauges: Numbers  # _COST, _LEAST, _UNTIL_FELT
    best: Words  # the rows of the graph that had the least cost
    seed: Words


class Chain:
    """A graph that is being annealed, and the cheapest that it has been."""

    def __init__(self, landscape: Landscape, base: float, rate: int, start: Matrix, seed: int) -> None:
        self._landscape, self._layers = landscape, empty_layers(len(start), rate)
        self._unplaced = np.ascontiguousarray(np.argwhere(start), np.int64)
        self._memory = _Memory(
            landscape.prices.astype(np.float32),
            np.array([base, np.inf if start.any() else base, 0]),
            self._layers.rows[1].copy(),
            np.array([seed], np.uint64),
        )

    @property
    def least(self) -> float:
        """The cost of `best`; infinite until all of the starting graph is in place."""
        return float(self._memory.gauges[_LEAST])

    @property
    def best(self) -> Matrix:
        return square(self._memory.best)

    def advance(self, climate: Climate, work: int) -> None:
        """Make moves until this much work is done. A unit of it takes about ten nanoseconds."""
        placed = advance(self._layers, self._landscape, self._memory, climate, self._unplaced, work)
        self._unplaced = self._unplaced[placed:]

    def refresh(self) -> None:
        """Have the next climate felt at once."""
        self._memory.gauges[_UNTIL_FELT] = 0


@helper
def _feel(layers: Layers, prices: Numbers, felt: NDArray[np.float32], climate: Climate) -> None:
    """Move the felt prices towards what the climate makes of the graph as it stands."""
    for kind in range(len(prices)):
        layer, factor = layer_of(layers, kind), climate.bidirected if kind == BIDIRECTED else 1.0
        for source in range(prices.shape[1]):
            for target in range(source if kind == BIDIRECTED else 0, prices.shape[2]):
                price, present = prices[kind, source, target], has(layers, layer, source, target)
                if kind == CAUSAL:
                    price += climate.rent + climate.boredom * present
                else:
                    price *= factor * (climate.unwanted if price > 0 else 1.0)
                    price *= 1.0 + climate.stress * (present == (price > 0))
                felt[kind, source, target] += climate.pace * (price - felt[kind, source, target])


@kernel
def advance(
    layers: Layers,
    land: Landscape,
    memory: _Memory,
    climate: Climate,
    unplaced: NDArray[np.int64],
    budget: int,
) -> int:
    """Place edges of the starting graph, then make Metropolis moves. Returns the number of edges placed."""
    gauges, felt, size, placed = memory.gauges, memory.felt, len(land.known), 0
    while budget > 0:
        work, flips = 4, integer(0)
        if placed < len(unplaced):
            allowance = np.inf
            for source, target in unplaced[placed : placed + 16]:
                flips = plan(layers, flips, source, target)
            placed += flips
        else:
            if gauges[_UNTIL_FELT] <= 0:
                _feel(layers, land.prices, felt, climate)
                gauges[_UNTIL_FELT] = size * max(_WORK_A_NODE_BETWEEN_FEELINGS, 4 * size)
                budget -= size * size // 2
            flips = propose(layers, land.hints, memory.seed, climate.locality)
            for at in range(flips):
                if land.known[layers.flips[at, 0], layers.flips[at, 1]]:
                    flips = 0
            allowance = (
                climate.temperature * np.log(_FINE / (below(memory.seed, _FINE) + 0.5)) if flips else 0.0
            )
        if flips:
            added = strain = 0.0
            work += 8
            for at in range(flips):
                sign = 1 if flip(layers, at) else -1
                added += sign * land.prices[CAUSAL, layers.flips[at, 0], layers.flips[at, 1]]
                strain += sign * felt[CAUSAL, layers.flips[at, 0], layers.flips[at, 1]]
            layer = integer(1)
            for kind in range(CAUSAL):
                while layer < layer_of(layers, kind):
                    layer += 1
                    work += update(layers, layer)
                strain += change(layers, felt, kind)
                if strain > allowance + (climate.slack if kind == DIRECTED else 0.0):
                    undo(layers, layer)
                    break
            else:
                for kind in range(CAUSAL):
                    added += change(layers, land.prices, kind)
                gauges[_COST] += added
                if gauges[_COST] < gauges[_LEAST] - 1e-9 and placed == len(unplaced):
                    gauges[_LEAST] = gauges[_COST]
                    work += memory.best.size // 16
                    for source in range(size):
                        for word in range(memory.best.shape[1]):
                            memory.best[source, word] = layers.rows[1, source, word]
        budget -= work
        gauges[_UNTIL_FELT] -= work
    return placed
