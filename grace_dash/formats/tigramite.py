"""tigramite's results, as arrays or as its CSV of links. `graph[i, j, lag]` is i, earlier, acting on j."""

import io
import re

import numpy as np

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.formats.arrays import Arrays
from grace_dash.formats.draft import BIDIRECTED, DIRECTED, weighted_edges
from grace_dash.formats.evidence import p_value_weights, require_level
from grace_dash.formats.files import located
from grace_dash.formats.lags import LaggedDraft
from grace_dash.formats.reading import Options, Reading
from grace_dash.formats.sheets import Sheet, unguarded, write_delimited
from grace_dash.formats.tables import number_spelling, read_number
from grace_dash.formats.words import number, some
from grace_dash.graph import Graph, Matrix
from grace_dash.problem import Numbers, Problem

COLUMNS = ("Variable i", "Variable j", "Time lag of i", "Link type i --- j", "Link value")

_MARK = re.compile(r"[<ox+-][-?][>ox+-]")
_USUAL_LEVELS = (0.05, 0.01, 0.001, 0.1, 0.2)


def graph_name(arrays: Arrays) -> str | None:
    """The name of tigramite's array of marks, if there is one."""
    found = [name for name, array in arrays.items() if array.ndim == 3 and array.dtype.kind == "U"]
    return "graph" if "graph" in arrays and arrays["graph"].ndim == 3 else next(iter(found), None)


def read_arrays(arrays: Arrays, options: Options) -> Reading:
    marks = arrays[graph_name(arrays) or ""]
    size = len(marks)
    if marks.shape[1] != size or marks.dtype.kind != "U" or not marks.size:
        raise InputError("tigramite's graph is a nodes × nodes × lags array of marks such as '-->'.")
    limits.require(size, limits.NODES, "The number of nodes")
    listed = arrays.get("var_names", np.arange(size))
    names = Graph(map(str, listed.ravel().tolist())).nodes
    if len(names) != size:
        raise InputError(f"var_names has {len(names)} names for {size} variables.")
    draft = LaggedDraft()
    for name in names:
        draft.node(name)
    present = marks != ""
    weights = _weights(arrays, present, options, draft.notices)
    for first, second, lag in np.argwhere(present).tolist():
        draft.add_link(names[first], _mark(str(marks[first, second, lag])), names[second], lag, None)
    if weights is not None:
        for lag, kind in enumerate((BIDIRECTED, DIRECTED)[: marks.shape[2]]):
            for first, row in enumerate(weights[:, :, lag].tolist()):
                for second in range(0 if lag else first + 1, size):
                    if row[second] >= 0:
                        draft.weights[kind][names[first], names[second]] = row[second]
    return draft.reading()


def _weights(arrays: Arrays, present: Matrix, options: Options, notices: list[str]) -> Numbers | None:
    """A weight for each link, or -1 where the default holds."""
    for name in "p_matrix", "val_matrix":
        if name in arrays and (arrays[name].shape != present.shape or arrays[name].dtype.kind not in "fiu"):
            raise InputError(f"{name} must be numbers in the graph's shape, {present.shape}.")
    if "p_matrix" in arrays:
        p_values = arrays["p_matrix"].astype(float)
        level = _level(p_values, present) if options.threshold is None else require_level(options)
        notices.append(
            f"Each weight is the distance of a test from the level {level:.3g}, in standard errors."
        )
        # A link that the graph holds against its p-value, or lacks against it, has the least evidence.
        return p_value_weights(np.where((p_values <= level) == present, p_values, level), level)
    if "val_matrix" in arrays:
        return np.where(present, np.nan_to_num(abs(arrays["val_matrix"].astype(float))), -1)
    return None


def _level(p_values: Numbers, present: Matrix) -> float:
    """The test level, which the file does not state: it lies between the links' p-values and the rest."""
    low = np.nanmax(p_values[present], initial=0)
    high = np.nanmin(p_values[~present], initial=1)
    between = float(np.sqrt(low * high)) if 0 < low < high else _USUAL_LEVELS[0]
    return next((level for level in _USUAL_LEVELS if low <= level < high), between)


def _mark(text: str) -> str:
    if not _MARK.fullmatch(text):
        raise InputError(f"{text[:40]!r} is not a link type such as '-->' or 'o-o'.")
    return text


def is_header(cells: list[str]) -> bool:
    return None not in _places(cells)[:3]


def _places(cells: list[str]) -> list[int | None]:
    """Where each of tigramite's columns stands in a row, if it does."""
    wanted, found = ([re.sub(r"[\W_]", "", cell.lower()) for cell in row] for row in (COLUMNS, cells))
    return [found.index(column) if column in found else None for column in wanted]


def read_sheet(sheet: Sheet) -> Reading:
    rows = iter(sheet)
    places = _places(next(cells for _, cells in rows if is_header(cells)))
    if places[3] is None:
        raise InputError(f"The column {COLUMNS[3]!r} is missing.")
    links = [
        (line, [unguarded(cells[at]) if at is not None and at < len(cells) else "" for at in places])
        for line, cells in rows
    ]
    spelling = number_spelling((link[4] for _, link in links), sheet.separator)
    draft = LaggedDraft()
    for side in 0, 1:  # rows come sorted by their first variable
        for _, link in links:
            draft.node(link[side])
    for line, (first, second, lag, mark, value) in links:
        with located(f"Line {line}"):
            steps = number(lag.replace(",", "."), "The lag")
            if steps < 0 or steps % 1:
                raise InputError(f"The lag is a whole number, 0 or more, not {lag!r}.")
            strength = read_number(value, spelling)
            weight = (
                abs(number(value if strength is None else strength, "The link's value")) if value else None
            )
            draft.add_link(first, _mark(mark), second, int(steps), weight)
    draft.report_lookalikes()
    return draft.reading()


def write_arrays(problem: Problem) -> bytes:
    graph = problem.graph
    marks = np.stack([np.where(graph.bidirected, "<->", ""), np.where(graph.directed, "-->", "")], axis=2)
    weights = np.stack([problem.bidirected_weights, problem.directed_weights], axis=2)
    values = {"val_matrix": weights * (marks != "")} if (weights[marks != ""] != 1).any() else {}
    np.savez_compressed(buffer := io.BytesIO(), graph=marks, var_names=np.array(graph.nodes, str), **values)
    return buffer.getvalue()


def write_links(problem: Problem) -> bytes:
    edges = sorted(weighted_edges(problem), key=lambda edge: problem.graph.index[edge[1]])
    linked = {name for edge in edges for name in edge[1:3]}
    if lone := [name for name in problem.nodes if name not in linked]:
        raise InputError(f"tigramite's CSV cannot hold a node with no edge: {some(lone)}.")
    rows = [
        (source, target, *((1, "-->") if kind == DIRECTED else (0, "<->")), weight)
        for kind, source, target, weight in edges
    ]
    return write_delimited([COLUMNS, *rows])
