"""Edge lists: a row for each edge, with its source and target, and perhaps its kind and weight or p-value."""

import re
from math import isnan

import numpy as np

from grace_dash.errors import InputError
from grace_dash.formats.draft import BIDIRECTED, DIRECTED, needs_node_list, weighted_edges
from grace_dash.formats.evidence import p_value_weights, require_level
from grace_dash.formats.files import located
from grace_dash.formats.links import KIND_COLUMNS, WEIGHT_COLUMNS, EdgeDraft, kind_of
from grace_dash.formats.reading import AmbiguityError, Options, Reading
from grace_dash.formats.sheets import Sheet, is_comment, unguarded, write_delimited
from grace_dash.formats.tables import DECIMAL_COMMA, number_spelling, read_number
from grace_dash.formats.words import SERIES_HINT, counted, number, some
from grace_dash.problem import Problem

_COLUMNS = {
    "source": ("source", "from", "cause", "parent", "src", "sender", "tail", "driver", "origin", "pre"),
    "target": ("target", "to", "effect", "child", "dst", "receiver", "head", "destination", "post", "sink"),
    "kind": KIND_COLUMNS,
    "weight": WEIGHT_COLUMNS,
    "p": ("p", "pvalue", "pval"),
    "lag": ("lag", "timelag", "delay", "tau"),
}

HEADER_ROWS = 30
"""How far down a table its header is looked for."""

NETWORKX_ROW = re.compile(r"^(\S++ \S++) \{(?:'weight': ([^,}\n]++))?\}$", re.MULTILINE)

Rows = list[tuple[int, list[str]]]


def from_networkx(text: str) -> str:
    """networkx ends each row with a Python dict. An empty one goes, and a weight becomes a cell.

    >>> from_networkx("A B {}\\nB C {'weight': 2}")
    'A B \\nB C 2'
    """
    return NETWORKX_ROW.sub(lambda row: f"{row[1]} {row[2] or ''}", text) if "{" in text else text


def named_columns(cells: list[str]) -> dict[str, int] | None:
    """Where each role stands, if this row is an edge list's header."""
    words = [re.sub(r"[\W_]|(?<=..)(node|region|roi|name|id)$", "", cell.lower()) for cell in cells]
    columns: dict[str, int] = {}
    for role, names in _COLUMNS.items():
        found = [words.index(name) for name in names if name in words]
        if found and role in ("source", "target") and words.count(words[found[0]]) > 1:
            raise InputError(f"Two columns are headed {cells[found[0]]!r}.")
        columns |= {role: found[0]} if found else {}
    return columns if columns.keys() >= {"source", "target"} else None


def read_sheet(sheet: Sheet, options: Options) -> Reading:
    draft = EdgeDraft(options=options)
    columns, width, rows = _layout(list(sheet), draft)
    if options.values == "p-values" and "weight" in columns and "p" not in columns:
        columns["p"] = columns.pop("weight")
    rows = [
        (line, cells) for line, cells in rows if cells and not (len(cells) != width and is_comment(cells[0]))
    ]
    numeric = [columns[role] for role in ("weight", "p") if role in columns]
    values = (cells[at] for _, cells in rows[:1000] for at in numeric if at < len(cells))
    spelling = number_spelling(values, sheet.separator)
    level = require_level(options) if "p" in columns else None
    zero_is_no_edge = "kind" not in columns and not options.threshold  # a matrix, written out pair by pair
    tested, longer, instant, lone, zeros = [], [], [], [], 0

    def value(text: str, what: str) -> float | None:
        found = read_number(text, spelling)
        return None if found is not None and isnan(found) else number(text if found is None else found, what)

    for line, cells in rows:
        row = {role: unguarded(cells[at]) if at < len(cells) else "" for role, at in columns.items()}
        source, target = row["source"], row["target"]
        with located(f"Line {line}"):
            if len(cells) > width:
                raise InputError(f"There are {len(cells)} cells, and the table has {width} columns.")
            if not source or (not target and sum(map(bool, row.values())) > 1):
                raise InputError(f"The {'target' if source else 'source'} is missing.")
            if not target:
                lone += [source] if any(draft.edges.values()) and source not in draft.nodes else []
                draft.node(source)
                continue
            lag = value(row.get("lag", ""), "The lag")
            kind = BIDIRECTED if lag == 0 else kind_of(row.get("kind") or DIRECTED)
            if kind is None:
                raise InputError(f"The kind {row['kind'][:40]!r} is not directed, bidirected or undirected.")
            draft.node(source), draft.node(target)
            if lag == 0 and kind_of(row.get("kind", "")) in (None, DIRECTED, "reversed"):
                instant.append((source, target))
            if lag not in (None, 0, 1):
                longer.append(f"{source} to {target} (lag {row['lag']})")
            elif level is not None:
                tested.append((kind, source, target, value(row["p"], "The p-value")))
            elif (strength := value(row.get("weight", ""), "The weight")) == 0 and zero_is_no_edge:
                zeros += 1
            else:
                draft.add_strength(kind, source, target, strength)
    if level is not None:
        _add_tests(draft, tested, level)
    if not draft.nodes:
        raise InputError("There are no rows below the header.")
    draft.report_lookalikes()
    unweighed = sum(len(pairs - draft.weights[kind].keys()) for kind, pairs in draft.edges.items())
    if unweighed and any(draft.weights.values()):
        draft.notices.append(f"Gave the weight 1 to {counted(unweighed, 'edge| with none')}.")
    linked = [pair for pair in instant if draft.pair(BIDIRECTED, *pair) in draft.edges[BIDIRECTED]]
    draft.report_same_time([f"{source} to {target}" for source, target in linked])
    draft.leave_out("link| at another lag than 0 or 1", longer)
    if zeros:
        draft.notices.append(f"Read {counted(zeros, 'row| with the strength 0')} as no edge.")
    if lone:
        draft.notices.append(f"Read a row with no target as a node with no edge: {some(map(repr, lone))}.")
    return draft.reading()


def _add_tests(draft: EdgeDraft, tests: list[tuple[str, str, str, float | None]], level: float) -> None:
    weights = p_value_weights(np.array([p_value for *_, p_value in tests], float), level).tolist()
    for (kind, source, target, p_value), weight in zip(tests, weights, strict=True):
        draft.add_edge(kind, source, target, weight, present=p_value is not None and p_value <= level)


def _layout(rows: Rows, draft: EdgeDraft) -> tuple[dict[str, int], int, Rows]:
    """Where each role stands, the number of columns, and the rows below the header."""
    for at, (_, cells) in enumerate(rows[:HEADER_ROWS]):
        header = cells[cells[:1] == ["#"] :]
        if not (columns := named_columns(header)):
            continue
        body = [row for row in rows[at + 1 :] if row[1] != cells]
        for place in range(len(header)):
            if "kind" not in columns and place not in columns.values() and _holds_kinds(body, place):
                columns["kind"] = place
        if "p" in columns:
            columns.pop("weight", None)
        unread = [cell for place, cell in enumerate(header) if cell and place not in columns.values()]
        draft.leave_out("column", map(repr, unread))
        return columns, len(header), body
    columns, body = _unnamed_columns(rows, draft.options, draft.notices)
    return columns, len(columns), body


def _holds_kinds(rows: Rows, place: int) -> bool:
    """Whatever its heading, a column of arrows says which way each edge points."""
    words = {unguarded(cells[place]) for _, cells in rows if place < len(cells)} - {""}
    return bool(words) and all(map(kind_of, words))


def _unnamed_columns(rows: Rows, options: Options, notices: list[str]) -> tuple[dict[str, int], Rows]:
    """With no known header: source, target and perhaps a kind or a weight, in that order."""
    rows = [row for row in rows if row[1] and not is_comment(row[1][0])]
    start = next((at for at, (_, cells) in enumerate(rows) if len(cells) > 1), None)
    if start is None:
        raise InputError("This is neither a matrix nor an edge list with a source and a target in each row.")
    titles, rows = rows[:start], rows[start:]
    first, last = rows[0][1], max(reversed([cells for _, cells in rows]), key=len)
    roles = ["source", "target", *("kind" if kind_of(cell) else "weight" for cell in last[2:])]
    if len(last) > 2 and kind_of(last[1]) and not kind_of(last[2]):
        roles[:3] = "source", "kind", "target"
    measured = all(re.fullmatch(r"[-+]?\d*[.,]\d+([eE][-+]?\d+)?", cell) for cell in last[:2])
    if measured or len(set(roles)) < len(roles):
        raise InputError(
            f"This table of {len(rows):,} rows and {len(last):,} columns is neither a square matrix nor "
            f"an edge list with the columns source and target. {SERIES_HINT}"
        )
    columns = {role: at for at, role in enumerate(roles)}
    ends = {cell for _, cells in rows[1:] for cell in cells[: columns["target"] + 1]}
    told = [
        kind_of(cell) is None if role == "kind" else read_number(cell, DECIMAL_COMMA) is None
        for role, cell in zip(roles, first, strict=False)
        if role in ("kind", "weight")
    ]
    if options.header:
        headed = options.header == "yes"
    elif told or first[0] in ends or first[1] in ends or len(rows) == 1:
        headed = any(told)
    else:
        choices = {
            "yes": "They are the columns' headings",
            "no": f"It is an edge: {first[0]} drives {first[1]}",
        }
        raise AmbiguityError(f"What are {first[0]!r} and {first[1]!r} in the first row?", "header", choices)
    if headed and columns["target"] == 1 and first[1].lower() in (*KIND_COLUMNS, *WEIGHT_COLUMNS):
        raise InputError("An edge list needs a column of sources and a column of targets.")
    if titles:
        notices.append(f"Passed over the title {some(repr(cells[0]) for _, cells in titles)}.")
    if headed:
        notices.append(f"Read the first column, {first[0]!r}, as the sources.")
    return columns, rows[headed:]


def write(problem: Problem, separator: str = ",") -> bytes:
    """A row with no target stands for a node, so that one with no edges is kept."""
    edges = [(source, target, kind, weight) for kind, source, target, weight in weighted_edges(problem)]
    nodes = [(name, "", "", "") for name in problem.nodes] if needs_node_list(problem.graph) else []
    width = 4 if any(edge[3] != 1 for edge in edges) else 3
    rows = [("source", "target", "kind", "weight"), *nodes, *edges]
    return write_delimited((row[:width] for row in rows), separator)
