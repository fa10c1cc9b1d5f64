"""Files of tables and arrays: which holds a graph, whether as a matrix or as a list, and how to write one."""

import io
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from grace_dash.errors import InputError
from grace_dash.formats import edges, tigramite
from grace_dash.formats.arrays import MAT, NPY, read_arrays
from grace_dash.formats.files import ZIP, located, require_size
from grace_dash.formats.matrices import Square, read_square, with_bidirected, with_weights
from grace_dash.formats.reading import AmbiguityError, Options, Reading, Upload, pick
from grace_dash.formats.sheets import Sheet, read_workbook, text_sheet, write_delimited, write_workbook
from grace_dash.formats.squares import Squares, array_squares, sheet_squares, stated_direction, table_square
from grace_dash.formats.tables import table_of
from grace_dash.formats.words import some
from grace_dash.problem import Problem

_CORNER = "source \\ target"
_WEIGHTS = ("directed_weights", "bidirected_weights")


def is_arrays(file: Upload) -> bool:
    return file.data.startswith((NPY, MAT, b"\x89HDF")) or (
        file.data.startswith(ZIP) and not is_workbook(file)
    )


def is_workbook(file: Upload) -> bool:
    return file.data.startswith(ZIP) and b"[Content_Types].xml" in file.data


def read_text(file: Upload, options: Options) -> Reading:
    return _read_sheet(text_sheet(edges.from_networkx(file.text)), options)


def read_xlsx(file: Upload, options: Options) -> Reading:
    sheets = read_workbook(file.data)
    return _read_named(
        sheet_squares(sheets), options, "sheets", lambda name: _read_sheet(sheets[name], options)
    )


def read_binary(file: Upload, options: Options) -> Reading:
    arrays = read_arrays(file.data, file.name)
    if tigramite.graph_name(arrays) and options.pick is None:
        return tigramite.read_arrays(arrays, options)
    squares = array_squares(arrays)
    return _read_named(squares, options, "matrices", lambda name: read_square(squares[name](), options))


def second_matrix(file: Upload) -> Square:
    """The bidirected matrix in a file of its own."""
    require_size(file.data)
    if is_arrays(file):
        squares = array_squares(read_arrays(file.data, file.name))
    else:
        squares = sheet_squares(
            read_workbook(file.data) if is_workbook(file) else {"": text_sheet(file.text)}
        )
    if len(squares) > 1 and "bidirected" not in squares:
        raise InputError(
            f"There are several matrices here ({some(squares)}), and none is called 'bidirected'."
        )
    return squares.get("bidirected", next(iter(squares.values())))()


def _read_named(squares: Squares, options: Options, what: str, read: Callable[[str], Reading]) -> Reading:
    """`directed`, `bidirected` and their weights are known by name. Among other names the user picks."""
    known = {name.lower(): name for name in squares}
    second = options.bidirected if isinstance(options.bidirected, str) else known.get("bidirected")
    rest = {name: name for name in squares if name != second} or {name: name for name in squares}
    first = pick(rest, options.pick or known.get("directed"), what)
    reading, used = read(first), {first}
    if second is not None and second != first:
        if second not in squares:
            raise InputError(f"There is no file or matrix called {second!r}. This file has {some(squares)}.")
        with located(second):
            reading = with_bidirected(reading, squares[second](), options)
        used.add(second)
    if first == "directed" and all(name in squares for name in _WEIGHTS):
        directed, bidirected = (squares[name]().filled for name in _WEIGHTS)
        if not directed.shape == bidirected.shape == reading.problem.graph.directed.shape:
            raise InputError("The matrices of weights must be as large as the matrix of edges.")
        directed = directed.T if options.sources == "columns" else directed
        reading = replace(reading, problem=with_weights(reading.problem, directed, bidirected))
        used.update(_WEIGHTS)
    if unused := [name for name in squares if name not in used]:
        reading = replace(reading, notices=(*reading.notices, f"Read {first!r}, and not {some(unused)}."))
    return reading


def _read_sheet(sheet: Sheet, options: Options) -> Reading:
    top = [sheet.cells(row) for row in sheet.rows[: edges.HEADER_ROWS]]
    if any(map(tigramite.is_header, top)):
        return tigramite.read_sheet(sheet)
    stated = options.table or {"matrix": "matrix", "edges": "edges", "edges-tsv": "edges"}.get(
        options.format or ""
    )
    if stated == "matrix" or (stated is None and _is_matrix(sheet, top)):
        return read_square(table_square(table_of(sheet)), options)
    return edges.read_sheet(sheet, options)


def _is_matrix(sheet: Sheet, top: list[list[str]]) -> bool:
    """An edge list has a known header, or names in its second column, or few columns and many rows."""
    if any(cells and stated_direction(cells[0]) for cells in top):
        return True
    if any(map(edges.named_columns, top)):
        return False
    try:
        table = table_of(sheet)
    except InputError:
        if len(top[-1]) > 4:
            raise
        return False
    rows, columns = table.numbers.shape
    if table.header and any(len({*table.header} & {*cells}) > 1 for cells in table.text.values()):
        return True
    if 1 in table.text and (columns <= 4 or table.header is None or len(table.header) != columns):
        return False
    if columns > 3 or table.text or not table.first[0]:
        return True
    if rows not in (columns, columns + 1) or (table.header and rows != columns):
        return False
    ends = table.numbers[:, :2]
    if (ends != abs(ends).round()).any() or ends.max() <= 1 or len(np.unique(ends, axis=0)) < rows:
        return True
    choices = {"matrix": "A matrix", "edges": "An edge list: a source and a target in each row"}
    raise AmbiguityError("What is this small table of numbers?", "table", choices)


def _matrices(problem: Problem) -> dict[str, Any]:
    graph = problem.graph
    if not graph.nodes:
        raise InputError("A matrix cannot hold a graph with no nodes.")
    matrices = {"directed": graph.directed.astype(np.uint8), "bidirected": graph.bidirected.astype(np.uint8)}
    weights = problem.directed_weights, problem.bidirected_weights
    plain = (weights[0] == 1).all() and (weights[1] + np.eye(len(graph)) == 1).all()
    return matrices if plain else matrices | dict(zip(_WEIGHTS, weights, strict=True))


def _labelled(problem: Problem, matrix: Any) -> list[list[Any]]:
    rows = zip(problem.nodes, matrix.tolist(), strict=True)
    return [[_CORNER, *problem.nodes], *([name, *row] for name, row in rows)]


def _only_matrix(problem: Problem) -> Any:
    if problem.graph.bidirected.any():
        raise InputError("One matrix cannot hold bidirected edges too. A .xlsx, .mat or .npz file can.")
    return _matrices(problem)["directed"]


def write_csv(problem: Problem) -> bytes:
    return write_delimited(_labelled(problem, _only_matrix(problem)))


def write_npy(problem: Problem) -> bytes:
    np.save(buffer := io.BytesIO(), _only_matrix(problem))
    return buffer.getvalue()


def write_xlsx(problem: Problem) -> bytes:
    return write_workbook({name: _labelled(problem, matrix) for name, matrix in _matrices(problem).items()})


def write_npz(problem: Problem) -> bytes:
    names = np.array(problem.nodes)
    np.savez_compressed(buffer := io.BytesIO(), nodes=names, sources="rows", **_matrices(problem))
    return buffer.getvalue()


def write_mat(problem: Problem) -> bytes:
    from scipy.io import savemat

    variables = {name: matrix.astype(float) for name, matrix in _matrices(problem).items()}
    variables |= {"nodes": np.array(problem.nodes, object), "sources": "rows"}
    savemat(buffer := io.BytesIO(), variables, do_compression=True)
    return buffer.getvalue()
