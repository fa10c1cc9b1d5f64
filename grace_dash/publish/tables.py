"""Members and edge shares as CSV, JSON and GraphML. Each file says whether it covers the whole class."""

from collections.abc import Iterator
from itertools import compress
from typing import Any

import numpy as np

from grace_dash import curation, limits
from grace_dash.errors import InputError
from grace_dash.formats.markup import graphml
from grace_dash.formats.native import encode_json
from grace_dash.formats.sheets import write_delimited
from grace_dash.graph import Pair
from grace_dash.members import Integers, Members
from grace_dash.result import Result
from grace_dash.schema import plain

TABLE_FORMATS = {"csv": "CSV", "json": "JSON", "graphml": "GraphML"}
MEMBERS_FORMAT = "grace-dash-members/1"
SHARES_FORMAT = "grace-dash-shares/1"

_MEMBER_COLUMNS = ("member", "cost", "rates", "edges", "verdict", "note", "status", "optimal")
_SHARE_COLUMNS = ("source", "target", "share", "count", "listed", "standing")


def members(result: Result, format: str = "csv") -> bytes:
    """Every listed member, with its cost, rates, verdict and note.

    CSV has a row for each member and a column of 0 and 1 for each edge. GraphML has a graph for each member.

    >>> from grace_dash import parse, solve
    >>> print(members(solve(parse("A -> B"))).decode().replace("\\r", ""), end="")
    member,cost,rates,edges,verdict,note,status,optimal,A -> B
    1,0,1,1,,,complete,true,1
    """
    listed = result.members
    _require_size(listed, _checked(format))
    marks = curation.marked_rows(listed, result.problem.marks)
    marked = {row: {"verdict": mark.verdict or "", "note": mark.note} for row, mark in marks.items()}
    if format == "json":
        rows = [member | marked.get(row, {}) for row, member in enumerate(listed.to_dicts())]
        return encode_json({"format": MEMBERS_FORMAT, **_standing(result), "members": rows})
    described = [
        {"member": row + 1, "cost": cost, "rates": rates, "edges": size, "verdict": "", "note": ""}
        | marked.get(row, {})
        | {"status": result.status, "optimal": bool(result.optimal)}
        for row, (cost, rates, size) in enumerate(
            zip(listed.costs.tolist(), _rates(listed), listed.edge_counts.tolist(), strict=True)
        )
    ]
    if format == "csv":
        return _members_csv(listed, described)
    return graphml(result.problem, [(about, _edges(listed, row)) for row, about in enumerate(described)])


def shares(result: Result, format: str = "csv") -> bytes:
    """Every edge that some member has, with its share of the listed members, overall and at each rate.

    Its standing is `certain`, `open` or `unproven`, as in `curation.EdgeShare`.
    """
    overall, rows = curation.consensus(result), _share_rows(result)
    if _checked(format) == "json":
        return encode_json(
            {"format": SHARES_FORMAT, **_standing(result), "scope": overall.scope(), "edges": rows}
        )
    if format == "csv":
        covers = "whole class" if overall.whole else "listed members only"
        header = [*(rows[0] if rows else _SHARE_COLUMNS), "covers"]
        return write_delimited([header, *([*row.values(), covers] for row in rows)])
    edges = [(row.pop("source"), row.pop("target"), row) for row in rows]
    about = {"status": result.status, "optimal": bool(result.optimal), "scope": overall.scope()}
    return graphml(result.problem, [(about, edges)])


def _share_rows(result: Result) -> list[dict[str, Any]]:
    overall, index = curation.consensus(result), result.problem.graph.index
    by_rate = {
        rate: curation.consensus(result, rate).shares for rate in result.rates if len(result.rates) > 1
    }
    return [
        {
            "source": edge.source,
            "target": edge.target,
            "share": edge.share,
            "count": edge.count,
            "listed": overall.count,
            "standing": edge.standing,
        }
        | {
            f"share_at_rate_{rate}": at.item(index[edge.source], index[edge.target])
            for rate, at in by_rate.items()
        }
        for edge in overall.edges()
    ]


def _checked(format: str) -> str:
    if format not in TABLE_FORMATS:
        raise InputError(f"Members and shares are written as csv, json or graphml, not as {format!r}.")
    return format


def _standing(result: Result) -> dict[str, Any]:
    return {
        "nodes": result.problem.nodes,
        "status": result.status,
        "optimal": bool(result.optimal),
        "cost": None if result.cost is None else plain(result.cost),
        "summary": " ".join([f"{result.headline()}.", *result.caveats()]),
    }


def _require_size(listed: Members, format: str) -> None:
    """Refuse, before the work, a file that nothing could open."""
    name, edges = sum(map(len, listed.nodes)) / max(len(listed.nodes), 1), int(listed.edge_counts.sum())
    size = {
        "csv": 2 * len(listed) * (len(listed.fixed) + len(listed.open)),
        "json": edges * (2 * name + 8),
        "graphml": (edges + len(listed) * len(listed.nodes)) * (2 * name + 45),
    }[format]
    if size > limits.FILE_BYTES:
        raise InputError(
            f"These members would take about {size / limits.MB:,.0f} MB as {TABLE_FORMATS[format]}, past the "
            f"limit of {limits.FILE_BYTES // limits.MB} MB. CSV is the smallest; or narrow the class first."
        )


def _rates(listed: Members) -> Iterator[str]:
    names = [str(rate) for rate in listed.rates.tolist()]
    return (" ".join(compress(names, fits)) for fits in listed.fits.tolist())


def _pairs(listed: Members, codes: Integers) -> list[Pair]:
    nodes = listed.nodes
    return [(nodes[code // len(nodes)], nodes[code % len(nodes)]) for code in codes.tolist()]


def _edges(listed: Members, row: int) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for source, target in _pairs(listed, listed.codes(row)):
        yield source, target, {}


def _members_csv(listed: Members, described: list[dict[str, Any]]) -> bytes:
    """The cells of 0 and 1 are laid out as one block of bytes, since there may be tens of millions."""
    held = listed.has.any(axis=0)
    codes = np.sort(np.concatenate([listed.fixed, listed.open[held]]))
    cells = np.tile(np.frombuffer(b",1", np.uint8), (len(listed), len(codes)))
    cells[:, 2 * np.searchsorted(codes, listed.open[held]) + 1] = listed.has[:, held] + np.uint8(ord("0"))
    header = [*_MEMBER_COLUMNS, *(f"{source} -> {target}" for source, target in _pairs(listed, codes))]
    starts = [
        (about | {"cost": plain(about["cost"]), "optimal": str(about["optimal"]).lower()}).values()
        for about in described
    ]
    return write_delimited([header, *starts], tails=[b"", *map(bytes, cells)])
