import base64
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest

from grace_dash import (
    Graph,
    Mark,
    Members,
    Problem,
    RateOutcome,
    Result,
    Weights,
    formats,
    parse,
    publish,
    simulate,
    solve,
)
from grace_dash.cli import main
from grace_dash.estimate import Series, assemble, weigh


class Page(HTMLParser):
    def __init__(self, result):
        super().__init__()
        self.tags, self.links, self.words = [], [], []
        self.feed(publish.report(result))
        self.text = " ".join(" ".join(self.words).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.words.append(data)


def test_it_holds_the_whole_story(result):
    page = Page(replace(result, problem=replace(result.problem, provenance={"files": ["<s>1.csv"]})))
    for part in (
        result.headline(),
        "This is the whole class.",
        "★ Graph 2",
        "rejected",
        "<s>1.csv",
        f"clingo {result.versions['clingo']}",
        publish.methods(result),
        "GRACE-C",
    ):
        assert part in page.text


def test_it_is_self_contained_and_names_stay_text(result):
    page = Page(result)
    assert not {"script", "img", "s"} & set(page.tags)
    for text in (*result.problem.nodes, "<i>T</i>", "<script>1</script>", "<img src=x>"):
        assert text in page.text
    assert "<b>x" not in publish.report(result)
    assert all(link.startswith("data:") for link in page.links)
    [saved] = [link for link in page.links if "json" in link[:30]]
    assert formats.load(base64.b64decode(saved.partition(",")[2]), "p.json").problem == result.problem


def test_a_star_on_a_graph_outside_the_class_says_so(result):
    problem = replace(result.problem, marks=(Mark(frozenset(), "starred"),))
    assert "Not among the listed graphs" in Page(replace(result, problem=problem)).text


def test_methods_claim_only_what_was_proven(result, capped):
    assert "provably complete" in publish.methods(result)
    assert "cut off at 2 graphs" in publish.methods(capped)
    nearest = solve(replace(parse("A <-> B [weight=0.8]"), rates=(1, 3)))
    assert "proven over all allowed rates, was 0.8" in publish.methods(nearest)
    unproven = replace(nearest, status="timeout", optimal=False, certain=None, possible=None)
    text = publish.methods(replace(unproven, by_rate=(RateOutcome(1, 0.8, 0.8, True),)))
    assert "ruled out at rate 1, but a cheaper graph may exist at rates 2–3" in text
    assert "provably" not in text
    assert "need not hold for the rest" in text


def test_methods_name_what_the_run_used():
    problem = replace(parse("A -> A -> B"), known_absent=frozenset({("B", "A")}), priors={("B", "B"): 0.5})
    text = publish.methods(solve(problem, tolerance=1))
    assert all(part in text for part in ("B → A as absent", "Priors on 1", "up to 1 more"))
    exact = publish.methods(solve(problem, exact=True))
    assert "Priors on" not in exact
    assert "weights and priors were not used" in exact
    assert "overturns" in Page(solve(problem, tolerance=1)).text


@pytest.fixture(scope="module")
def unskewed():
    values = simulate.linear_series(parse("A -> A -> B -> B").graph, 500, seed=1)
    return weigh(assemble([Series("AB", values)]), "bold")


def test_methods_tell_an_estimate_from_its_edits(unskewed):
    def said(problem):
        return publish.methods(solve(Problem.from_dict(problem.to_dict()), exact=True))

    problem = replace(unskewed.problem(), rates=(1, 2))
    assert "It was estimated from 1 run of BOLD" in said(problem)
    assert "by hand" not in said(replace(problem, known_absent=frozenset({("B", "A")})))
    redrawn = said(replace(problem, graph=Graph("AB")))
    assert "It started as an estimate" in redrawn
    assert "The edges were then edited by hand" in redrawn
    assert "The weights were then edited" in said(replace(problem, weights=Weights(present=7)))
    assert "The priors were then edited" in said(replace(problem, priors={("B", "A"): 1.25}))
    assert "The priors were then edited" in said(unskewed.problem(priors={("B", "A"): 1.25}))


def test_warnings_come_first_and_known_edges_are_not_findings(unskewed):
    text = Page(solve(unskewed.problem(), exact=True)).text
    assert text.index("say little about which way") < text.index("Consensus")
    assert "Found (1) A → B Fixed as known (2) A → A, B → B" in text
    assert "We fixed every self-loop as present." in text


def test_methods_count_the_contradictions():
    result = solve(replace(parse("A <-> B [weight=0.8]"), rates=(1, 1)))
    assert "this graph contradicted 1 of the 5 measured edges and absences" in publish.methods(result)


@pytest.mark.parametrize("text", ["A", "A <-> B"])
def test_degenerate_results(text):
    result = solve(parse(text), exact=True)
    assert result.headline() in Page(result).text


def test_it_stays_small_for_a_huge_result():
    rng, size, count = np.random.default_rng(0), 400, 20_000
    graph = Graph([f"region {at}" for at in range(size)], rng.random((size, size)) < 0.3)
    codes = np.sort(rng.choice(size * size, 1500, replace=False))
    has, fits = rng.random((count, 300)) < 0.5, np.ones((count, 1), bool)
    members = Members(graph.nodes, codes[300:], codes[:300], has, np.array([2]), fits, np.zeros(count))
    marks = tuple(Mark(frozenset(members[row].edges), "starred") for row in range(10))
    page = publish.report(Result(Problem(graph, Weights(present=2), marks=marks), "capped", True, members))
    assert len(page) < 1_000_000
    assert "The table leaves out 150 edges" in page


def test_the_command_writes_the_same_files(result, tmp_path, capsys):
    formats.write(result, saved := tmp_path / "result.json")
    files = {"-o": "report.html", "--members": "m.csv", "--shares": "s.graphml", "--program": "p.lp"}
    words = [word for flag, name in files.items() for word in (flag, str(tmp_path / name))]
    assert main(["report", str(saved), *words]) == 0
    assert (tmp_path / "report.html").read_text("utf-8") == publish.report(formats.read_result(saved))
    assert (tmp_path / "m.csv").read_bytes() == publish.members(result)
    assert (tmp_path / "s.graphml").read_bytes() == publish.shares(result, "graphml")
    assert "Précunéus" in (tmp_path / "p.lp").read_text("utf-8")
    assert main(["report", str(saved), "-o", str(saved)]) == 2
    assert "a file of its own" in capsys.readouterr().err
