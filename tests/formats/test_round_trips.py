"""Every format either keeps a part of a problem, or says that it does not."""

import errno
import os
import random
from dataclasses import replace

import numpy as np
import pytest

from grace_dash import Graph, InputError, Mark, Problem, Weights, formats, solve
from grace_dash.formats import WRITABLE, FormatWarning, arrow_text, dump, load, parse

ASYMMETRIC = parse("Z -> A -> M -> M; Z -> M; A -> Z; A <-> M; lone").graph
ONE_MATRIX = ("matrix", "npy")
NAMELESS = ("gunfolds", "zkl", "npy")
NAMES = [
    "<b>x</b>",
    "=1+1",
    "a_b & c",
    "Précunéus",
    "NA",
    "L-IFG",
    'say "hi"',
    "a,b;c",
    "#1",
    "'=q",
    "dag",
    "07",
]


def through(problem, name):
    """The problem as read back from a file with the format's usual ending, and what the writer reported."""
    data, notices = dump(problem, name)
    options = {"sources": "rows"} if name == "npy" else {}
    return load(data, "graph" + WRITABLE[name].suffixes[0], **options).problem, " ".join(notices)


def held(graph, name):
    if name == "tigramite-csv":
        return Graph.from_edges(graph.nodes[:-1], graph.directed_edges, graph.bidirected_edges)
    return Graph(graph.nodes, graph.directed) if name in ONE_MATRIX else graph


@pytest.mark.parametrize("name", WRITABLE)
def test_an_asymmetric_graph_keeps_its_direction(name):
    graph = held(ASYMMETRIC, name)
    back, notices = through(graph, name)
    assert np.array_equal(back.graph.directed, graph.directed)
    assert np.array_equal(back.graph.bidirected, graph.bidirected)
    assert "names" in notices if name in NAMELESS else (back.nodes, notices) == (graph.nodes, "")


@pytest.mark.parametrize("name", WRITABLE)
@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("weights of edges", {"weights": Weights(directed={("Z", "A"): 0.8, ("A", "Z"): 0})}),
        ("weights of edges", {"weights": Weights(present=3)}),
        (
            "absent edges",
            {"weights": Weights(absent=2, directed={("M", "Z"): 7}, bidirected={("M", "Z"): 0})},
        ),
        ("known edges", {"known_absent": frozenset({("M", "Z")})}),
        ("priors", {"priors": {("A", "M"): -1.5}}),
        ("rates", {"rates": (2, 3)}),
        ("positions", {"positions": {"Z": (1.5, -2), "A": (0, 1e-7), "M": (300, 1e21)}}),
        ("notes", {"notes": "a < b\nc"}),
        ("stars", {"marks": (Mark(frozenset({("Z", "A")}), "starred"),)}),
    ],
)
def test_a_loss_is_reported_just_when_it_happens(name, part, change):
    problem = Problem(held(ASYMMETRIC, name), **change)
    back, notices = through(problem, name)
    [field] = change
    if field == "weights":
        kept = all(
            np.array_equal(getattr(back, kind), getattr(problem, kind))
            for kind in ("directed_weights", "bidirected_weights")
        )
    else:
        kept = getattr(back, field) == change[field]
    assert kept == (part not in notices)


@pytest.mark.parametrize("name", [name for name in WRITABLE if name not in (*NAMELESS, "tetrad")])
def test_awkward_names_stay_as_they_are(name):
    graph = Graph.from_edges(NAMES, zip(NAMES, NAMES[1:] + NAMES[:1], strict=True))
    assert through(graph, name)[0].graph == graph


@pytest.mark.parametrize("name", [name for name in WRITABLE if name not in NAMELESS])
def test_any_small_graph_comes_back_or_is_refused(name):
    rng = random.Random(name)
    names = [*NAMES, "1", "2", "0", "A", "source", "target", "-->", " x", "a\nb", "1.5", "nan", "-", "true"]
    for _ in range(10 if name == "xlsx" else 150):
        nodes = rng.sample(names, rng.randint(1, 4))
        pairs = [(rng.choice(nodes), rng.choice(nodes)) for _ in range(rng.randint(0, 6))]
        graph = Graph.from_edges(nodes, pairs[:4], [(a, b) for a, b in pairs[4:] if a != b])
        assert parse(arrow_text(graph)).graph == graph
        try:
            dump(graph, name)
        except InputError:
            continue
        back = through(graph, name)[0].graph
        assert set(back.nodes) == set(nodes)
        assert Graph.from_edges(nodes, back.directed_edges, back.bidirected_edges) == graph


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("matrix", "A <-> B", "bidirected"),
        ("npy", "A <-> B", "bidirected"),
        ("tigramite-csv", "A -> B; C", "no edge: C"),
        ("tetrad", '"left IFG" -> B', "left IFG"),
    ],
)
def test_a_format_that_cannot_hold_the_graph_refuses(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        formats.write(parse(text), tmp_path / "graph", name)
    assert not list(tmp_path.iterdir())


def test_write_warns_of_losses(tmp_path):
    with pytest.warns(FormatWarning, match="priors"):
        formats.write(Problem(ASYMMETRIC, priors={("A", "Z"): 1}), tmp_path / "graph.dagitty")


def test_a_saved_result_gives_its_problem_and_itself(tmp_path):
    result = solve(replace(parse("A -> A -> B -> B; A <-> B; C"), title="Précunéus"))
    formats.write(result, path := tmp_path / "result.json")
    assert formats.read(path) == result.problem
    assert formats.read_result(path).to_dict() == result.to_dict()
    assert all(member.graph.nodes == ("A", "B", "C") for member in formats.read_result(path).members)
    formats.write(result.problem, path)
    with pytest.raises(InputError, match="not a result"):
        formats.read_result(path)


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    formats.write(ASYMMETRIC, path := tmp_path / "graph.json")

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*graph\.json"):
        formats.write(parse("A"), path)
    assert formats.read(path).graph == ASYMMETRIC
    assert list(tmp_path.iterdir()) == [path]
