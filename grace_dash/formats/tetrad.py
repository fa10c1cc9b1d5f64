"""Tetrad's graph text. `X:1` is X one step earlier, so `A:1 --> B` is the directed edge A -> B."""

import re
from collections import Counter

from grace_dash.errors import InputError, suggestion
from grace_dash.formats.draft import DIRECTED, weighted_edges
from grace_dash.formats.files import located
from grace_dash.formats.lags import LaggedDraft, mirrored
from grace_dash.formats.reading import Options, Reading, Upload
from grace_dash.formats.words import number, some
from grace_dash.problem import Problem

SIGNATURE = re.compile(r"^[^\S\n]*+Graph Nodes:", re.IGNORECASE | re.MULTILINE)

UNFIT_NAMES = r"[\s;,:]|^\(.*\)$|^//"

_HEADING = re.compile(r"(graph nodes|graph edges|graph [a-z ]*attributes|[a-z ]* triples[^:]*):(.*)", re.I)
_EDGE = re.compile(r"(?:\d+\.\s+)?(\S+)\s+([<o-]-[>o-])\s+(\S+)(.*)")
_SHARE = re.compile(r"\[([^][]*+)\]:\s*([^;\s]+)")


def read(file: Upload, options: Options) -> Reading:
    sections: dict[str, list[tuple[int, str]]] = {}
    section: list[tuple[int, str]] = []
    for at, line in enumerate(map(str.strip, file.text.split("\n")), 1):
        if heading := _HEADING.match(line):
            if heading[1].lower() in sections:
                raise InputError(f"Line {at}: a second {heading[1]!r} section. A file holds one graph.")
            section = sections[heading[1].lower()] = []
            line = heading[2].strip()
        if line and not line.startswith("//"):
            section.append((at, line))
    if not sections.keys() >= {"graph nodes", "graph edges"}:
        raise InputError("A Tetrad graph has the sections 'Graph Nodes:' and 'Graph Edges:'.")
    written = [name for _, line in sections["graph nodes"] for name in re.split(r"[;,\s]+", line) if name]
    latent = [name[1:-1] for name in written if name[0] + name[-1] == "()"]
    names = [name[1:-1] if name[0] + name[-1] == "()" else name for name in written]
    if len(set(names)) < len(names):
        raise InputError(f"The node {Counter(names).most_common(1)[0][0]!r} is listed more than once.")
    nodes = with_lags(names)
    draft = LaggedDraft()
    for name, _ in nodes.values():
        draft.node(name)
    if latent:
        draft.notices.append(f"Nodes marked latent are read as measured: {some(latent)}.")
    edges = []
    for at, line in sections["graph edges"]:
        with located(f"Line {at}"):
            edges.append((at, *_edge(line, nodes)))
    lagged = any(lag for _, lag in nodes.values())
    # Of the copies of an edge at several lags, the latest gives the weight.
    for at, (first, before), mark, (second, after), weight in sorted(edges, key=lambda e: e[1][1] + e[3][1]):
        with located(f"Line {at}"):
            if lagged:
                draft.add_link(first, mark, second, before - after, weight)
            else:
                draft.add_marked(first, mark, second, weight)
    return draft.reading()


def with_lags(names: list[str]) -> dict[str, tuple[str, int]]:
    """Each name's node and lag. `chr1:100` is only a name, unless there is a `chr1` too."""
    plain = set(names)
    found = {name: re.fullmatch(r"(.+):(\d{1,4})", name) for name in names}
    return {name: (at[1], int(at[2])) if at and at[1] in plain else (name, 0) for name, at in found.items()}


def _edge(
    line: str, nodes: dict[str, tuple[str, int]]
) -> tuple[tuple[str, int], str, tuple[str, int], float | None]:
    if not (edge := _EDGE.fullmatch(line)):
        raise InputError(f"Expected an edge such as '1. A --> B', but found {line[:60]!r}.")
    first, mark, second, rest = edge.groups()
    if re.search(r"\s[<o-]-[>o-]\s", re.sub(r"\[[^][]*+\]", "", rest)):
        raise InputError(f"A line holds one edge, but found {line[:60]!r}.")
    for name in first, second:
        if name not in nodes:
            raise InputError(f"{name!r} is not among the graph's nodes.{suggestion(name, nodes)}")
    shares = [(label.split()[:3], share.replace(",", ".")) for label, share in _SHARE.findall(rest)]
    own = [
        share for label, share in shares if label in ([first, mark, second], [second, mirrored(mark), first])
    ]
    weight = round(sum(number(share, "A bootstrap share") for share in own), 8) if own else None
    return nodes[first], mark, nodes[second], weight


def write(problem: Problem) -> bytes:
    """The graph over two time slices, which is how Tetrad holds cycles and self-loops."""
    lines = ["Graph Nodes:", ";".join(name + lag for lag in ("", ":1") for name in problem.nodes), ""]
    lines.append("Graph Edges:")
    for at, (kind, source, target, _) in enumerate(weighted_edges(problem), 1):
        lines.append(f"{at}. {source}:1 --> {target}" if kind == DIRECTED else f"{at}. {source} <-> {target}")
    return "\n".join([*lines, ""]).encode()
