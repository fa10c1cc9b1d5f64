import io
import json

import pytest
from dash import Dash, html

from grace_dash import InputError, Problem, Weights, parse
from grace_dash.ui import endpoints, opening
from grace_dash.ui.editor import matrix, structure, text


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


@pytest.mark.parametrize(
    ("layer", "cells"),
    [
        ("directed", {(0, 1): "2.5", (2, 0): "0"}),
        ("bidirected", {(1, 2): "1", (2, 1): "1"}),
        ("known", {(2, 1): "−"}),
        ("priors", {(0, 2): "+1.5"}),
    ],
)
def test_a_picture_of_the_matrix_has_sources_for_rows(layer, cells):
    problem = Problem(
        parse("A -> B; B <-> C").graph,
        Weights(directed={("A", "B"): 2.5, ("C", "A"): 0}),
        known_absent=frozenset({("C", "B")}),
        priors={("A", "C"): 1.5},
    )
    picture = matrix.picture({"problem": problem.to_dict(), "layer": layer, "theme": "light"})
    shapes = json.loads(picture["drawing"])["shapes"]
    rows = [shape["y"] for shape in shapes if shape["id"].startswith("row")]
    drawn = [shape for shape in shapes if shape["id"].startswith("cell")]
    assert {(rows.index(cell["y"]), rows.index(cell["x"])): cell["label"] for cell in drawn} == cells
