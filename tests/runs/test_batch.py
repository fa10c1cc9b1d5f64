import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import pytest

from benchmarks.cluster import GRACE_DASH, ended, long_problem, short_problem, started, until
from grace_dash import InputError, Mark, Settings, parse, read_result, solve, write
from grace_dash.cli import main
from grace_dash.runs import Batch, Config, Subject, group
from grace_dash.runs.subjects import name_subjects

LOCAL = Config(workers=2)


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def cohort(folder, count):
    folder.mkdir()
    for seed in range(count):
        write(short_problem(seed), folder / f"sub-{seed:02}.json")
    return folder


def solved_anew(batch):
    names = []
    batch.run(LOCAL, lambda subject, earlier: earlier or names.append(subject.name))
    return sorted(names)


def test_the_command_writes_results_and_tables_and_goes_on_past_bad_files(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("bad.json").write_text('{"nodes": ["A", "A"]}')
    Path("=1+1.json").write_text(
        json.dumps({"nodes": ["@x", "Précunéus"], "directed": [["@x", "Précunéus"]]})
    )
    Path("ring.txt").write_text("1 -> 3 -> 1; 2 -> 4 -> 2")
    Path("none.txt").write_text("A <-> B")
    assert main(["batch", "*.*", "missing.json", "-o", "out", "--exact", "--max-rate", "2"]) == 2
    assert "bad.json" in capsys.readouterr().err
    subjects = {row["subject"]: row for row in table(Path("out/subjects.csv"))}
    assert {name: (row["status"], row["members"]) for name, row in subjects.items()} == {
        "'=1+1": ("complete", "1"),
        "bad": ("error", ""),
        "none": ("complete", "0"),
        "ring": ("complete", "3"),
        "missing": ("error", ""),
    }
    assert "'A'" in subjects["bad"]["message"] and "missing.json" in subjects["missing"]["message"]
    edges = table(Path("out/edges.csv"))
    assert {row["subject"] for row in edges} == set(subjects)
    columns = ["rate", "cost", "source", "target", "share", "standing"]
    assert [edges[0][column] for column in columns] == ["1", "0", "'@x", "Précunéus", "1", "certain"]
    ring = read_result("out/ring.result.json")
    assert ring.problem.rates == (1, 2)
    shares = {
        (row["source"], row["target"]): float(row["share"]) for row in edges if row["subject"] == "ring"
    }
    listed = [edge for member in ring.members for edge in member.edges]
    assert shares == pytest.approx({edge: listed.count(edge) / 3 for edge in listed})


def test_a_rerun_does_only_what_changed_and_destroys_nothing(tmp_path):
    inputs, out = cohort(tmp_path / "in", 5), tmp_path / "out"
    assert len(solved_anew(Batch([inputs], out))) == 5
    before = (out / "edges.csv").read_bytes()
    assert solved_anew(Batch([inputs], out)) == [] and (out / "edges.csv").read_bytes() == before

    write(short_problem(9), inputs / "sub-00.json")
    (out / "sub-01.result.json").unlink()
    noted = read_result(out / "sub-02.result.json")
    mark = Mark(frozenset(noted.members[0].edges), "starred")
    write(replace(noted, problem=replace(noted.problem, marks=(mark,))), out / "sub-02.result.json")
    (inputs / "sub-03.json").write_text("{")
    assert solved_anew(Batch([inputs], out)) == ["sub-00", "sub-01", "sub-02", "sub-03"]
    assert read_result(out / "sub-00.result.json").problem == short_problem(9)
    assert read_result(next((out / "superseded").glob("sub-02*"))).problem.marks == (mark,)
    assert not (out / "sub-03.result.json").exists()

    assert len(solved_anew(Batch([inputs], out, Settings(limit=1)))) == 5


def test_results_beside_the_inputs_are_not_taken_for_inputs(tmp_path):
    inputs = cohort(tmp_path / "in", 2)
    for _ in range(2):
        assert [subject.name for subject in Batch([inputs], inputs).run(LOCAL)] == ["sub-00", "sub-01"]


def test_a_table_that_no_batch_wrote_is_left_alone(tmp_path):
    (tmp_path / "edges.csv").write_text("source,target\nA,B\n")
    with pytest.raises(InputError, match=r"edges\.csv that no batch wrote"):
        Batch([cohort(tmp_path / "in", 1)], tmp_path)


def test_every_file_gets_a_name_of_its_own():
    files = ["a/b/h.json", "b/a/h.json", "x/S.json", "x/s.json", "01/g.json", "02/g.json", "01_g.json"]
    names = name_subjects(map(Path, files))
    assert len({name.casefold() for name in names}) == len(files)


@pytest.mark.parametrize("end", ["kill", "terminate"])
def test_an_ended_batch_leaves_no_process_and_resumes(tmp_path, end):
    inputs, out = cohort(tmp_path / "in", 4), tmp_path / "out"
    write(long_problem(), inputs / "sub-99.json")
    flags = ["--exact", "--limit=1000000", "--time-limit=200", "--workers=2"]
    with started([*GRACE_DASH, "batch", inputs, "-o", out, *flags]) as process:
        until(lambda: len(list(out.glob(".grace-dash/*.receipt"))) == 4)
        family = [process, *process.children(recursive=True)]
        getattr(process, end)()
        until(lambda: all(map(ended, family)))
    assert not (out / "sub-99.result.json").exists()
    if end == "terminate" and not psutil.WINDOWS:
        assert table(out / "subjects.csv")[-1]["status"] == "pending"
    write(short_problem(99), inputs / "sub-99.json")
    assert solved_anew(Batch([inputs], out, Settings(True, 1_000_000, 200))) == ["sub-99"]


def test_two_celery_workers_give_the_same_table_as_this_machine(tmp_path, cluster):
    inputs = cohort(tmp_path / "in", 16)
    Batch([inputs], tmp_path / "here").run(LOCAL)
    there = Batch([inputs], tmp_path / "there").run(Config(broker=cluster))
    assert {subject.status for subject in there} == {"complete"}
    assert (tmp_path / "here/edges.csv").read_bytes() == (tmp_path / "there/edges.csv").read_bytes()


def test_a_group_matches_nodes_by_name_and_averages_over_who_has_them():
    texts = ["A -> B", "B; A -> B; C", "B -> A", "A <-> B"]
    shared = group(Subject.of(text, solve(parse(text), exact=True)) for text in [*texts, "A -> A; D"])
    at = shared.nodes.index
    assert shared.nodes == ("A", "B", "C", "D")
    assert shared.counts[at("A"), at("B")] == 3
    # The second subject's class also holds A -> C -> B, at rate 2.
    assert shared.share[at("A"), at("B")] == pytest.approx((1 + 1 / 2 + 0) / 3)
    assert shared.certain[at("A"), at("B")] == pytest.approx(1 / 3)
    assert np.isnan(shared.share[at("C"), at("D")])


def test_a_group_tells_certain_from_possible_edges():
    ring = solve(parse("1 -> 3 -> 1; 2 -> 4 -> 2"))
    shared = group([Subject.of("ring", ring)])
    assert (shared.possible == ring.possible.directed).all() and (
        shared.certain == ring.certain.directed
    ).all()
    assert 0 < shared.share.max() < 1
