"""What a square matrix of numbers means. Tools disagree on its direction and its values, so we ask."""

from dataclasses import dataclass, replace

import numpy as np

from grace_dash.errors import InputError
from grace_dash.formats.draft import Draft
from grace_dash.formats.evidence import p_value_weights, require_level
from grace_dash.formats.reading import AmbiguityError, Options, Reading, ask_undirected
from grace_dash.formats.words import counted, numbered
from grace_dash.graph import Graph, Matrix, Pair
from grace_dash.problem import Numbers, Problem, Weights

_END_CODES = {"causal-learn": {-1: "-", 1: ">", 2: "o"}, "tetrad": {3: "-", 2: ">", 1: "o"}}
_DENSE_FROM_NODES = 4


@dataclass(frozen=True)
class Square:
    """Numbers with NaN for "not measured", the nodes' names if given, and the direction if the file says it.

    `blank` marks cells left empty: no edge among strengths, and no test among p-values.
    """

    numbers: Numbers
    names: list[str] | None = None
    sources: str | None = None
    blank: Matrix | bool = False
    notices: tuple[str, ...] = ()

    @property
    def nodes(self) -> Graph:
        return Graph(self.names or numbered(len(self.numbers)))

    @property
    def filled(self) -> Numbers:
        return np.where(self.blank, 0, self.numbers)


@dataclass(frozen=True)
class _Evidence:
    """The edges of one kind, the weights of the pairs marked `listed`, and a typical edge's weight."""

    present: Matrix
    weights: Numbers
    listed: Matrix
    typical: float = 1


def read_square(square: Square, options: Options) -> Reading:
    nodes, notices = square.nodes, list(square.notices)
    values = options.values or _values(square, notices)
    if values in _END_CODES:
        return _from_end_codes(square.filled, nodes, values, notices)
    found = _evidence(square, values, options, notices)
    sources = options.sources or square.sources
    between = found.present & ~np.eye(len(nodes), dtype=bool)
    if between.any() and np.allclose(square.filled, square.filled.T, rtol=1e-9, atol=0, equal_nan=True):
        if options.undirected is None and sources is None:
            raise ask_undirected("The matrix is symmetric, so undirected.", nodes.pairs(between)[0])
        if options.undirected in ("bidirected", "unmeasured"):
            return Reading(_undirected(nodes, found, options.undirected), tuple(notices), kind="matrix")
    elif between.any() and sources is None:
        raise _ask_sources(square, between)
    if sources == "columns":
        found = replace(found, present=found.present.T, weights=found.weights.T, listed=found.listed.T)
    weights = Weights(absent=found.typical, directed=by_pair(nodes, found.weights, found.listed))
    return Reading(Problem(Graph(nodes.nodes, found.present), weights), tuple(notices), kind="matrix")


def with_bidirected(reading: Reading, square: Square, options: Options) -> Reading:
    """Add the bidirected edges of a second matrix: a symmetric one, or half of one."""
    problem, notices = reading.problem, [*reading.notices, *square.notices]
    nodes = problem.graph
    if len(square.numbers) != len(nodes):
        raise InputError(
            f"The bidirected matrix has {len(square.numbers)} nodes, and the graph {len(nodes)}."
        )
    order = (
        nodes.locate(((name, name) for name in square.nodes.nodes), "the bidirected matrix")[0]
        if square.names
        else range(len(nodes))
    )
    back = np.ix_(*[np.argsort(order)] * 2)
    numbers, blank = square.numbers[back], np.broadcast_to(square.blank, square.numbers.shape)[back]
    empty = blank | (numbers == 0) | np.isnan(numbers)
    if not np.tril(~empty, -1).any():
        numbers, blank = np.triu(numbers) + np.triu(numbers, 1).T, np.triu(blank) | np.triu(blank).T
    elif not np.triu(~empty, 1).any():
        numbers, blank = np.tril(numbers) + np.tril(numbers, -1).T, np.tril(blank) | np.tril(blank).T
    loops = np.eye(len(nodes), dtype=bool)
    square = Square(np.where(loops, np.nan, numbers), list(nodes.nodes), blank=blank | loops)
    if (uneven := ~np.isclose(square.filled, square.filled.T, rtol=1e-6, atol=0, equal_nan=True)).any():
        first, second = nodes.pairs(uneven)[0]
        raise InputError(f"The bidirected matrix is not symmetric: it differs at {first}, {second}.")
    if (~empty & loops).any():
        notices.append("Left out the diagonal of the bidirected matrix.")
    values = (
        options.values if options.values in ("strengths", "p-values") else _values(square, [], codes=False)
    )
    found = _evidence(square, values, options, notices, "bidirected ")
    above = np.triu(~loops)
    # One default serves both kinds of absence, so these are listed when their scale differs.
    listed = above & (found.listed | (~found.present & (found.typical != problem.weights.absent)))
    weights = by_pair(nodes, np.where(found.listed, found.weights, found.typical), listed)
    if problem.graph.bidirected.any():
        notices.append("The second matrix replaces the graph's bidirected edges.")
    graph = Graph(nodes.nodes, nodes.directed, found.present & above)
    problem = replace(problem, graph=graph, weights=replace(problem.weights, bidirected=weights))
    return Reading(problem, tuple(notices))


def _values(square: Square, notices: list[str], codes: bool = True) -> str:
    """What the numbers are, when they can be only one thing."""
    numbers = square.filled
    seen = set(np.unique(numbers[~np.isnan(numbers)])[:6].tolist())
    if seen <= {0, 1}:
        return "strengths"
    choices = {"strengths": "Strengths: larger means stronger, and 0 means no edge"}
    if np.nanmin(numbers) >= 0 and np.nanmax(numbers) <= 1:
        choices["p-values"] = "P-values: smaller means stronger"
    if codes and ((numbers != 0) == (numbers != 0).T).all() and not numbers.diagonal().any():
        if seen == {-1, 0, 1, 2}:
            notices.append("Read the numbers as causal-learn's end codes: -1 tail, 1 arrowhead, 2 circle.")
            return "causal-learn"
        if seen <= {-1, 0, 1, 2}:
            choices["causal-learn"] = "causal-learn's end codes: -1 tail, 1 arrowhead, 2 circle"
        if seen <= {0, 1, 2, 3}:
            choices["tetrad"] = "py-tetrad's end codes: 1 circle, 2 arrowhead, 3 tail"
    if len(choices) > 1:
        raise AmbiguityError("What are the numbers in the matrix?", "values", choices)
    return "strengths"


def _evidence(square: Square, values: str, options: Options, notices: list[str], kind: str = "") -> _Evidence:
    if np.isinf(square.numbers).any():
        raise InputError("The matrix holds an infinite number.")
    everywhere = np.ones(square.numbers.shape, bool)
    if values == "p-values":
        level = require_level(options)
        numbers = square.numbers.copy()
        if not kind and len(numbers) > 1 and not numbers.diagonal().any():
            np.fill_diagonal(numbers, np.nan)
            notices.append("The diagonal is all 0, so self-loops are read as not tested.")
        return _Evidence(numbers <= level, p_value_weights(numbers, level), everywhere)
    sizes = abs(square.filled)
    unmeasured = np.isnan(sizes)
    if unmeasured.any():
        notices.append(
            f"{counted(int(unmeasured.sum()), 'missing value')} in the {kind}matrix: not measured."
        )
    sizes[unmeasured] = 0
    if (square.numbers < 0).any():
        notices.append(f"Dropped the signs of the {kind}strengths.")
    if np.isin(sizes, (0, 1)).all():
        return _Evidence(sizes > 0, sizes, unmeasured)
    between = sizes[~np.eye(len(sizes), dtype=bool)]
    if options.threshold is None and len(sizes) >= _DENSE_FROM_NODES and between.all():
        cuts = {f"{np.quantile(between, 1 - share):.3g}": share for share in (0.1, 0.25, 0.5)}
        choices = {cut: f"Above {cut}: about the strongest {share:.0%}" for cut, share in cuts.items()}
        question = f"Every pair has a {kind}strength. Which count as edges?"
        raise AmbiguityError(question, "threshold", choices | {"0": "All of them"})
    if threshold := options.threshold:
        notices.append(f"Each {kind}weight is the distance of a strength from the threshold {threshold:g}.")
        return _Evidence(sizes > threshold, abs(sizes - threshold).round(12) * ~unmeasured, everywhere)
    typical = float(f"{np.median(sizes[sizes > 0]):.3g}")
    notices.append(f"Each {kind}edge weighs its strength, and each absence the median strength, {typical:g}.")
    return _Evidence(sizes > 0, sizes, (sizes > 0) | unmeasured, typical)


def _ask_sources(square: Square, between: Matrix) -> AmbiguityError:
    one_way = between & ~between.T
    telling = one_way if one_way.any() else between & (square.filled != square.filled.T)
    at = tuple(np.argwhere(telling if telling.any() else between)[0])
    row, column = (square.nodes.nodes[side] for side in at)
    return AmbiguityError(
        f"Row {row}, column {column} holds {square.numbers[at]:.4g}. Which way does that edge point?",
        "sources",
        {
            "rows": f"{row} drives {column} (as in gunfolds, tigramite and the Brain Connectivity Toolbox)",
            "columns": f"{column} drives {row} (as in VAR models, DCM, MVGC, GIMME and LiNGAM)",
        },
    )


def _undirected(nodes: Graph, found: _Evidence, meaning: str) -> Problem:
    loops = np.eye(len(nodes), dtype=bool)
    links, above = found.present & ~loops, np.triu(~loops)
    own = by_pair(nodes, found.weights, found.listed & loops)
    if meaning == "bidirected":
        weights = Weights(1, found.typical, own, by_pair(nodes, found.weights, found.listed & above))
        return Problem(Graph(nodes.nodes, found.present & loops, links), weights)
    nothing = np.zeros(links.shape)
    weights = Weights(
        1, found.typical, own | by_pair(nodes, nothing, links), by_pair(nodes, nothing, links & above)
    )
    return Problem(Graph(nodes.nodes, found.present & loops), weights)


def _from_end_codes(numbers: Numbers, nodes: Graph, tool: str, notices: list[str]) -> Reading:
    """causal-learn puts the mark at i's end in row i, and py-tetrad in column i."""
    ends, codes = _END_CODES[tool], numbers if tool == "causal-learn" else numbers.T
    draft = Draft(dict(nodes.index), notices=notices)
    for row, column in np.argwhere(np.triu((codes != 0) | (codes != 0).T)).tolist():
        first, second = nodes.nodes[row], nodes.nodes[column]
        if row == column or codes[row, column] not in ends or codes[column, row] not in ends:
            raise InputError(f"The numbers at {first}, {second} are not a pair of {tool}'s end codes.")
        mark = f"{ends[codes[row, column]].replace('>', '<')}-{ends[codes[column, row]]}"
        draft.add_marked(first, mark, second)
    return draft.reading()


def by_pair(nodes: Graph, numbers: Numbers, listed: Matrix) -> dict[Pair, float]:
    """The listed entries of a matrix, by the names of their row and column."""
    return dict(zip(nodes.pairs(listed), numbers[listed].tolist(), strict=True))


def with_weights(problem: Problem, directed: Numbers, bidirected: Numbers) -> Problem:
    """A problem with a weight given for every pair."""
    nodes = problem.graph
    listed = (
        by_pair(nodes, directed, directed != 1),
        by_pair(nodes, bidirected, np.triu(bidirected != 1, 1)),
    )
    return replace(problem, weights=Weights(1, 1, *listed))
