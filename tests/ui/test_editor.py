import io

import pytest
from dash import Dash, html

from grace_dash import InputError, parse
from grace_dash.ui import endpoints, opening
from grace_dash.ui.editor import structure, text


def question(arrows, **further):
    graph = parse(arrows).graph
    return {
        "nodes": graph.nodes,
        "directed": graph.directed_edges,
        "bidirected": graph.bidirected_edges,
    } | further


def typed(before, after, **options):
    defaults = {"causal": False, "fixed_nodes": False, "renamed": []}
    return text.read(question(before, text=after, **defaults | options))


@pytest.mark.parametrize(
    ("after", "renamed", "removed"),
    [
        ("X -> B -> C; X <-> C", [("A", "X")], []),
        ("P -> Q -> R; P <-> R", [("A", "P"), ("B", "Q"), ("C", "R")], []),
        ("B -> C -> X", [], ["A"]),
        ("B -> C", [], ["A"]),
    ],
)
def test_a_new_name_is_a_rename_only_when_it_has_the_old_edges(after, renamed, removed):
    change = typed("A -> B -> C; A <-> C", after)
    assert (change["renamed"], change["removed"]) == (renamed, removed)


def test_a_causal_editor_refuses_what_it_cannot_hold():
    with pytest.raises(InputError, match="directed edges only"):
        typed("A -> B", "A <-> B", causal=True)
    with pytest.raises(InputError, match="no node 'Z'"):
        typed("A -> B", "A -> Z", fixed_nodes=True)
    assert typed("A -> B", "", fixed_nodes=True)["removed"] == []


def test_the_legend_gives_periods_and_gathers_the_nodes_on_no_cycle():
    answer = structure.describe(question("A -> B -> A -> C -> D; E -> E", positions=[("A", (5, 5))]))
    assert [entry["label"] for entry in answer["components"]] == [
        "A, B · period 2",
        "E · period 1",
        "C, D · no cycle",
    ]
    assert list(dict(answer["positions"])) == ["B", "C", "D", "E"]


def test_an_upload_cannot_name_a_file_on_the_server(tmp_path):
    (tmp_path / "private.txt").write_text("/knowledge\nrequiredirect\nA B\n")
    app = Dash(__name__)
    app.layout = html.Div()
    endpoints.expose(app, "open", opening.read)
    form = {
        "file": (io.BytesIO(b"A -> B"), "graph.txt"),
        "current": (io.BytesIO(b'{"nodes": []}'), "blob"),
        "knowledge": str(tmp_path / "private.txt"),
    }
    problem = app.server.test_client().post("/ask/open", data=form).json["answer"]["problem"]
    assert (problem["directed"], problem["known"]["present"]) == ([["A", "B"]], [])
