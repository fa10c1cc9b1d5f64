"""gunfolds' graphs: `{source: {target: code}}`, with 1 for directed, 2 for bidirected and 3 for both."""

import gzip
import json
import pickle
from typing import Any

from grace_dash.errors import InputError
from grace_dash.formats.draft import BIDIRECTED, DIRECTED, Draft
from grace_dash.formats.pickles import plain_data
from grace_dash.formats.reading import Options, Reading, Upload, pick
from grace_dash.formats.words import in_numeric_order
from grace_dash.problem import Problem


def read_zkl(file: Upload, options: Options) -> Reading:
    return read_graphs(plain_data(file.data), options)


def holds_graphs(data: Any) -> bool:
    return _is_graph(data[0] if isinstance(data, list) and data else data)


def _is_graph(data: Any) -> bool:
    return (
        isinstance(data, dict)
        and bool(data)
        and all(str(key).isdecimal() and isinstance(targets, dict) for key, targets in data.items())
        and not isinstance(next(iter(next(iter(data.values())).values()), None), dict)
    )


def read_graphs(data: Any, options: Options) -> Reading:
    """One graph. In a collection, `pick` names it by the way to it, such as `3.gt` in a list of records."""
    steps = str(options.pick).split(".") if options.pick is not None else []
    while not _is_graph(data):
        if not isinstance(data, dict | list | tuple) or not data:
            raise InputError("There is no graph of the form {source: {target: code}} here.")
        entries = data.items() if isinstance(data, dict) else enumerate(data)
        inside = {str(key): value for key, value in entries if isinstance(value, dict | list | tuple)}
        taken = [] if options.pick is None else str(options.pick).split(".")[: -len(steps) or None]
        ways = {".".join([*taken, key]): value for key, value in inside.items()}
        if not ways or (not steps and len(ways) == 1 and not _is_graph(*ways.values())):
            raise InputError("There is no graph of the form {source: {target: code}} here.")
        data = pick(ways, ".".join([*taken, steps.pop(0)]) if steps else None, "records")
    draft = Draft()
    for name in in_numeric_order(map(str, data)):
        draft.node(name)
    for source, targets in data.items():
        for target, code in targets.items():
            if not isinstance(code, int | float) or code not in (0, 1, 2, 3):
                raise InputError(f"The code from {source} to {target} must be 1, 2 or 3.")
            if str(target) not in draft.nodes:
                raise InputError(f"Node {source} points to {target}, which is not a node of the graph.")
            for bit, kind in (1, DIRECTED), (2, BIDIRECTED):
                if int(code) & bit:
                    draft.add(kind, str(source), str(target))
    return draft.reading()


def _coded(problem: Problem) -> dict[int, dict[int, int]]:
    if not problem.nodes:
        raise InputError("gunfolds cannot hold a graph with no nodes.")
    codes = (problem.graph.directed + 2 * problem.graph.bidirected).tolist()
    return {at: {to: code for to, code in enumerate(row, 1) if code} for at, row in enumerate(codes, 1)}


def write_json(problem: Problem) -> bytes:
    return json.dumps(_coded(problem)).encode() + b"\n"


def write_zkl(problem: Problem) -> bytes:
    return gzip.compress(pickle.dumps(_coded(problem), protocol=4), compresslevel=6, mtime=0)
