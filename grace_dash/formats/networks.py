"""networkx graphs and GraphML. Neither has a bidirected edge, so an edge's `kind` attribute says so."""

import re
import warnings
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from grace_dash.errors import InputError
from grace_dash.formats import native
from grace_dash.formats.draft import DIRECTED, weighted_edges
from grace_dash.formats.files import damaged, located
from grace_dash.formats.links import KIND_COLUMNS, WEIGHT_COLUMNS, EdgeDraft, kind_of
from grace_dash.formats.markup import graphml
from grace_dash.formats.reading import Options, Reading, Upload, pick
from grace_dash.formats.words import number
from grace_dash.graph import Graph
from grace_dash.problem import Problem

_REST = "grace-dash"
"""The graph attribute that holds, as JSON, what GraphML has no place for."""


def read_graphml(file: Upload, options: Options) -> Reading:
    from networkx.readwrite.graphml import GraphMLReader

    if b"<!ENTITY" in file.data.replace(b"\0", b""):
        raise InputError("The XML defines entities, which are not read.")
    data = file.data.lstrip()
    if not re.search(rb"<graphml[^>]*xmlns=", data[:10_000]):  # networkx needs the namespace
        data = data.replace(b"<graphml", f'<graphml xmlns="{GraphMLReader.NS_GRAPHML}"'.encode(), 1)
    reader = GraphMLReader(force_multigraph=True)
    reader.python_type = defaultdict(lambda: str)  # a mistyped attribute that we never use must not stop us
    with damaged("GraphML file"), warnings.catch_warnings(action="ignore"):
        graphs = list(reader(string=data))
    if not graphs:
        raise InputError("There is no GraphML graph here.")
    network = pick({str(at): graph for at, graph in enumerate(graphs, 1)}, options.pick, "graphs")
    for key in "name", "label":
        names = {node: str(attributes.get(key, "")).strip() for node, attributes in network.nodes(data=True)}
        if len(set(names.values()) - {""}) == len(names):
            return read_network(network, options, names)
    return read_network(network, options)


def read_network(network: Any, options: Options, names: Mapping[Any, str] | None = None) -> Reading:
    names = names or {node: str(node) for node in network}
    draft = EdgeDraft(options=options)
    for name in Graph(names.values()).nodes:
        draft.node(name)
    for node, attributes in network.nodes(data=True):
        place = (
            (attributes["x"], attributes["y"]) if attributes.keys() >= {"x", "y"} else attributes.get("pos")
        )
        if place is not None and not isinstance(place, str | int | float) and len(place) == 2:
            draft.positions[names[node]] = number(place[0], "A position"), number(place[1], "A position")
    default = DIRECTED if network.is_directed() else "undirected"
    inherited = network.graph.get("edge_default")
    for source, target, own in network.edges(data=True):
        given = (inherited if isinstance(inherited, dict) else {}) | own
        attributes = {re.sub(r"[\W_]", "", str(key).lower()): value for key, value in given.items()}
        kinds = [kind_of(str(attributes[key])) for key in KIND_COLUMNS if key in attributes]
        kind = (
            "bidirected"
            if str(attributes.get("bidirected")).strip().lower() in ("true", "1")
            else next(filter(None, kinds), default)
        )
        weight = next((attributes[key] for key in WEIGHT_COLUMNS if attributes.get(key, "") != ""), None)
        with located(f"The edge from {names[source]} to {names[target]}"):
            strength = None if weight is None else number(weight, "Its weight")
            draft.add_strength(kind, names[source], names[target], strength)
    reading = draft.reading()
    rest = network.graph.get(_REST)
    return _with_rest(reading, rest) if isinstance(rest, str) else reading


def _with_rest(reading: Reading, text: str) -> Reading:
    """The edges and positions are the file's own, since another program may have changed them."""
    with located(f"The attribute {_REST!r}"):
        saved = native.read_document(native.decode_json(text)).problem
        problem, listed = reading.problem, reading.problem.weights
        weights = replace(
            saved.weights,
            directed={**saved.weights.directed, **listed.directed},
            bidirected={**saved.weights.bidirected, **listed.bidirected},
        )
        problem = replace(saved, graph=problem.graph, positions=problem.positions, weights=weights)
    return replace(reading, problem=problem)


def write(problem: Problem) -> bytes:
    graph, weights = problem.graph, problem.weights
    edges = list(weighted_edges(problem))
    weighted = any(weight != 1 or weight != weights.present for *_, weight in edges)
    index = graph.index
    absent = replace(
        weights,
        directed={
            (a, b): w for (a, b), w in weights.directed.items() if not graph.directed[index[a], index[b]]
        },
        bidirected={
            (a, b): w for (a, b), w in weights.bidirected.items() if not graph.bidirected[index[a], index[b]]
        },
    )
    rest = replace(problem, graph=Graph(graph.nodes), positions={}, weights=absent)
    attributes = {} if rest == Problem(rest.graph) else {_REST: native.write(rest).decode()}
    rows = (
        (source, target, {"kind": kind} | ({"weight": float(weight)} if weighted else {}))
        for kind, source, target, weight in edges
    )
    return graphml(problem, [(attributes, rows)])
