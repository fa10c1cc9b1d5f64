"""The Text view: a graph as arrow text, and what an edited text changes."""

from collections import defaultdict
from typing import Any

from dash import html

from grace_dash.errors import InputError, suggestion
from grace_dash.formats import arrow_text
from grace_dash.formats.arrows import read_text
from grace_dash.graph import Graph
from grace_dash.ui.attributes import aria, dataset
from grace_dash.ui.editor.structure import Question, graph_in


def layout(causal: bool) -> html.Div:
    advice = "Write A -> B -> C" + ("" if causal else " or A <-> B") + '. Put "a name with spaces" in quotes.'
    source = html.Textarea(
        className="editor-source",
        placeholder="A -> B -> C -> A",
        spellCheck="false",
        **aria(label="Arrows"),
    )
    verdict = html.Div(className="editor-verdict hint", role="status", **dataset(advice=advice))
    return html.Div([source, verdict], className="editor-view editor-text")


def write(question: Question) -> str:
    return arrow_text(graph_in(question))


def read(question: Question) -> dict[str, Any]:
    """The graph in `text`, and how its nodes differ from those of the question's graph."""
    reading, before = read_text(question["text"]), graph_in(question)
    problem, after = reading.problem, reading.problem.graph
    if question["causal"] and after.bidirected.any():
        raise InputError(
            "A causal graph has directed edges only: found {} <-> {}.".format(*after.bidirected_edges[0])
        )
    added = [name for name in after.nodes if name not in before.index]
    removed = [name for name in before.nodes if name not in after.index]
    if question["fixed_nodes"]:
        if added:
            raise InputError(f"There is no node {added[0]!r}.{suggestion(added[0], before.nodes)}")
        removed = []
    renamed = renaming(before, after, removed, added, dict(question["renamed"]))
    weights = defaultdict(list)
    for kind, listed in (("directed", problem.weights.directed), ("bidirected", problem.weights.bidirected)):
        for pair, weight in listed.items():
            weights[kind, weight].append(pair)
    return {
        "directed": after.directed_edges,
        "bidirected": after.bidirected_edges,
        "renamed": list(renamed.items()),
        "added": [name for name in added if name not in renamed.values()],
        "removed": [name for name in removed if name not in renamed],
        "weights": [(*key, pairs) for key, pairs in weights.items()],
        "positions": list(problem.positions.items()),
        "notices": reading.notices,
    }


def renaming(
    before: Graph, after: Graph, removed: list[str], added: list[str], earlier: dict[str, str]
) -> dict[str, str]:
    """The removed nodes that are back under new names.

    What was found `earlier` in the typing still holds. The rest are matched in order, and count as renamed
    when at least half of the edges at them agree.

    >>> renaming(Graph.from_edges("AB", ["AB"]), Graph.from_edges("XB", ["XB"]), ["A"], ["X"], {})
    {'A': 'X'}
    """
    settled = {old: new for old, new in earlier.items() if old in removed and new in added}
    removed = [name for name in removed if name not in settled]
    added = [name for name in added if name not in settled.values()]
    if len(removed) != len(added):
        return settled
    names, fresh = settled | dict(zip(removed, added, strict=True)), set(added)

    def edges(graph: Graph) -> set[Any]:
        directed = {tuple(names.get(end, end) for end in pair) for pair in graph.directed_edges}
        bidirected = {frozenset(names.get(end, end) for end in pair) for pair in graph.bidirected_edges}
        return {edge for edge in (*directed, *bidirected) if fresh.intersection(edge)}

    old, new = edges(before), edges(after)
    return names if 2 * len(old & new) >= len(old | new) else settled
