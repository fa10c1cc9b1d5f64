from dataclasses import replace

import pytest

from grace_dash import Graph, Problem, solve
from grace_dash.examples import example
from grace_dash.ui import screen, session
from grace_dash.ui.results import members, status


@pytest.fixture(scope="module")
def result():
    return solve(example("narrowing"))


@pytest.fixture
def show(monkeypatch):
    """Call it to put a result on one browser's screen."""
    monkeypatch.setattr(session, "browser", lambda: "one")

    def show(result, live=False):
        monkeypatch.setattr(session, "result", lambda run: result)
        changed, run = result.problem.to_dict(), {"id": "run", "live": live}
        return status.answer({"base": None, "spent": None, "changed": changed, "run": run})

    return show


def member(key, **wish):
    blank = dict.fromkeys(["pinned", "rate", "clicked", "strip_key"]) | {"digests": {}}
    return members.answer(
        blank | {"key": key, "place": 0, "filters": {}, "focus": [], "theme": "light"} | wish
    )


def test_the_chosen_graph_stays_while_a_run_finds_more(show, result):
    early = replace(result, status="cancelled", members=result.members.take(slice(200, 220)))
    head = show(early, live=True)
    assert head["headline"].startswith("At least 20")
    assert "stopped" not in head["caveats"]
    chosen = member(head["key"], place=3)
    later = member(show(result)["key"], place=3, pinned=chosen["edges"])
    assert (later["place"], later["edges"]) == (203, chosen["edges"])
    assert [thumbnail["place"] for thumbnail in later["strip"]] == list(range(200, 208))


def test_a_key_means_nothing_to_another_browser(show, result, monkeypatch):
    key = show(result)["key"]
    assert screen.recall(key)
    monkeypatch.setattr(session, "browser", lambda: "other")
    assert member(key) == {"forgotten": True}


def test_priors_paid_are_listed(show):
    problem = Problem(Graph.from_edges("AB", ["AB"]), priors={("A", "B"): -0.25}, rates=(1, 1))
    assert "Priors paid: A\u00a0→\u00a0B\u00a0(0.25)." in member(show(solve(problem))["key"])["remark"]


def test_an_empty_class_says_what_to_do(show):
    problem = Problem(Graph.from_edges("AB", [], ["AB"]))
    assert "nearest graphs" in member(show(solve(problem, exact=True))["key"])["advice"]
