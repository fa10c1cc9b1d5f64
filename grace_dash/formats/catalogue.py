"""The table of formats: how each is recognised, read and written, and what it can hold."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from grace_dash.errors import InputError, suggestion
from grace_dash.formats import (
    arrows,
    edges,
    facts,
    grids,
    gunfolds,
    knowledge,
    native,
    networks,
    tetrad,
    tigramite,
)
from grace_dash.formats.pickles import GZIP
from grace_dash.formats.reading import Options, Reading, Upload
from grace_dash.formats.sheets import require_modern
from grace_dash.formats.words import NOT_IN_XML, in_words
from grace_dash.problem import Problem

NAMES, POSITIONS = "the names of the nodes", "the positions"
EDGE_WEIGHTS, ABSENCE_WEIGHTS = "the weights of edges", "the weights of absent edges"

_PARTS: dict[str, Callable[[Problem], object]] = {
    NAMES: lambda problem: problem.nodes != tuple(str(at + 1) for at in range(len(problem.nodes))),
    EDGE_WEIGHTS: lambda problem: _is_weighted(problem, True),
    ABSENCE_WEIGHTS: lambda problem: _is_weighted(problem, False),
    "the known edges": lambda problem: problem.known_present or problem.known_absent,
    "the priors": lambda problem: problem.priors,
    "the range of rates": lambda problem: problem.rates != Problem.rates,
    POSITIONS: lambda problem: problem.positions,
    "the title": lambda problem: problem.title,
    "the sampling interval": lambda problem: problem.interval,
    "the notes": lambda problem: problem.notes,
    "the provenance": lambda problem: problem.provenance,
    "the stars and notes on members": lambda problem: problem.marks,
}
_EDGES = (NAMES, EDGE_WEIGHTS)
_WEIGHTS = (*_EDGES, ABSENCE_WEIGHTS)
_DRAWING = (*_EDGES, POSITIONS)
_NOT_IN_CELLS = rf"{NOT_IN_XML}|\n|^\s|\s$"


@dataclass(frozen=True)
class Format:
    """A file format. Of those that share a suffix, the first in the table is written by default.

    `holds` lists the parts of a problem that it keeps besides the edges, and `unfit` matches names it cannot.
    """

    title: str
    suffixes: tuple[str, ...]
    read: Callable[[Upload, Options], Reading]
    write: Callable[[Problem], bytes] | None = None
    holds: tuple[str, ...] = ()
    unfit: str = "(?!)"

    def losses(self, problem: Problem) -> list[str]:
        """Sentences on the parts of a problem that a file of this format leaves out."""
        holds = (NAMES,) if self.write is facts.write and not facts.has_whole_weights(problem) else self.holds
        lost = [part for part, is_used in _PARTS.items() if part not in holds and is_used(problem)]
        said = (
            [f"The format ({self.title}) leaves out {in_words(lost)}. JSON keeps everything."] if lost else []
        )
        return said + ["The matrix's rows are the sources."] * (self.write is grids.write_npy)


_Table = partial(Format, read=grids.read_text, unfit=_NOT_IN_CELLS)
_Arrays = partial(Format, read=grids.read_binary, unfit=r"\0|\s$")

FORMATS: dict[str, Format] = {
    "json": Format("grace-dash JSON", (".json",), native.read, native.write, tuple(_PARTS)),
    "arrows": Format("Arrow text", (".txt",), arrows.read, arrows.write, _DRAWING),
    "dagitty": Format("DAGitty", (".dagitty", ".dag"), arrows.read, arrows.write_dagitty, _DRAWING),
    "graphml": Format("GraphML", (".graphml", ".xml"), networks.read_graphml, networks.write, tuple(_PARTS)),
    "tetrad": Format("Tetrad graph", (".tetrad",), tetrad.read, tetrad.write, (NAMES,), tetrad.UNFIT_NAMES),
    "knowledge": Format("Tetrad knowledge", (".txt",), knowledge.read),
    "edges": _Table("Edge list, CSV", (".csv",), write=edges.write, holds=_EDGES),
    "edges-tsv": _Table(
        "Edge list, TSV", (".tsv",), write=partial(edges.write, separator="\t"), holds=_EDGES
    ),
    "matrix": _Table("Matrix, CSV", (".csv",), write=grids.write_csv, holds=(NAMES,)),
    "xlsx": _Table(
        "Matrices, Excel", (".xlsx",), read=grids.read_xlsx, write=grids.write_xlsx, holds=_WEIGHTS
    ),
    "mat": _Arrays("Matrices, MATLAB", (".mat",), write=grids.write_mat, holds=_WEIGHTS),
    "npz": _Arrays("Matrices, NumPy", (".npz",), write=grids.write_npz, holds=_WEIGHTS),
    "npy": Format("Matrix, NumPy", (".npy",), grids.read_binary, grids.write_npy),
    "tigramite": _Arrays("tigramite arrays", (".npz",), write=tigramite.write_arrays, holds=_EDGES),
    "tigramite-csv": _Table("tigramite links", (".csv",), write=tigramite.write_links, holds=_EDGES),
    "gunfolds": Format("gunfolds JSON", (".json",), native.read, gunfolds.write_json),
    "zkl": Format("gunfolds pickle", (".zkl",), gunfolds.read_zkl, gunfolds.write_zkl),
    "clingo": Format("clingo facts", (".lp", ".asp"), facts.read, facts.write, _WEIGHTS),
}
WRITABLE = {name: entry for name, entry in FORMATS.items() if entry.write}
SUFFIXES = tuple(dict.fromkeys(suffix for entry in FORMATS.values() for suffix in entry.suffixes))

_ARROW = re.compile(r"->|<-|[→←↔]|\w\s--\s+\w|\[\s*pos\s*=|\A\s*\w*+\s*\w*+\s*\{")
_HEADER = re.compile(r"variable i\W+variable j|source[\t ,;|]+target", re.IGNORECASE)
_SNIFFED_CHARACTERS = 1_000_000


def named(name: str, formats: dict[str, Format]) -> Format:
    if name not in formats:
        raise InputError(f"The formats are {', '.join(formats)}, not {name!r}.{suggestion(name, formats)}")
    return formats[name]


def for_suffix(suffix: str) -> str:
    """The name of the format to write."""
    for name, entry in WRITABLE.items():
        if suffix.lower() in entry.suffixes:
            return name
    raise InputError(f"No format goes with the ending {suffix!r}. Name one, or use {', '.join(SUFFIXES)}.")


def recognise(file: Upload) -> Format:
    """The format of a file. Its content counts for more than its name, since many formats are .txt."""
    require_modern(file.data)
    if grids.is_workbook(file):
        return FORMATS["xlsx"]
    if grids.is_arrays(file) or file.suffix in (".mat", ".npy", ".npz"):
        return FORMATS["npz"]
    if file.data.startswith((GZIP, b"\x80")) or file.suffix == ".zkl":
        return FORMATS["zkl"]
    if file.suffix in (".graphml", ".xml") or re.match(rb"\W{0,9}<(\?xml|graphml|!--)", file.data[:99]):
        return FORMATS["graphml"]
    text = file.text[:_SNIFFED_CHARACTERS].strip()
    if not text:
        raise InputError("The file is empty.")
    if file.suffix == ".json" or re.match(r'\{\s*"[^"]*"\s*:', text):
        return FORMATS["json"]
    for name, module in ("tetrad", tetrad), ("knowledge", knowledge), ("clingo", facts):
        if module.SIGNATURE.search(text):
            return FORMATS[name]
    if file.suffix in (".lp", ".asp", ".tetrad", ".dagitty", ".dag"):
        return FORMATS[for_suffix(file.suffix)]
    top = text.split("\n", edges.HEADER_ROWS)[: edges.HEADER_ROWS]
    if any(_HEADER.search(line) and not _ARROW.search(line) for line in top):
        return FORMATS["edges"]
    if re.match(r"[\w ]+(->|<-)", text):
        return FORMATS["arrows"]
    if edges.NETWORKX_ROW.match(text) and not text.startswith("dag "):
        return FORMATS["edges"]
    tabular = file.suffix in (".csv", ".tsv") or not (_ARROW.search(text) or _is_node_list(text))
    return FORMATS["edges" if tabular else "arrows"]


def _is_node_list(text: str) -> bool:
    """One line of names, or one name a line."""
    return "\n" not in text or not re.search(r"[^\S\n]|[,;|]", re.sub(r'"(?:[^"\\\n]|\\.)*+"?', "q", text))


def _is_weighted(problem: Problem, present: bool) -> bool:
    graph = problem.graph
    return bool(
        (problem.directed_weights[graph.directed == present] != 1).any()
        or (problem.bidirected_weights[np.triu(graph.bidirected == present, 1)] != 1).any()
    )
