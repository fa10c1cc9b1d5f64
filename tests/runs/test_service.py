import errno
import os
import stat
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from benchmarks.cluster import LONG_SETTINGS, ended, long_problem, short_problem, until
from grace_dash import GraceError, Mark, Settings, limits, solve
from grace_dash.runs import Runs, process
from grace_dash.runs.notes import Change, restored

ANN, BOB = "a" * 32, "b" * 32
STAR = Mark(frozenset({("X1", "X2")}), "starred", "plausible")


@pytest.fixture
def solvers():
    """Call it for the solver processes that the test has started."""
    before = psutil.Process().children()
    return lambda: [child for child in psutil.Process().children() if child not in before]


def under_way(runs):
    run = runs.start(ANN, long_problem(), LONG_SETTINGS)
    until(lambda: runs.result(ANN, run.id))
    return run


def finished(runs, seed=1):
    return runs.status(ANN, runs.start(ANN, short_problem(seed), Settings()).id, wait=120)


def test_one_process_serves_solve_after_solve(runs, solvers):
    assert finished(runs).state == "done"
    first = solvers()
    assert [finished(runs, seed).state for seed in range(5)] == ["done"] * 5
    assert solvers() == first and len(first) == 1


def test_one_browser_cannot_see_stop_or_annotate_the_runs_of_another(runs):
    run = under_way(runs)
    runs.stop(BOB, run.id)
    runs.status(BOB, runs.start(BOB, short_problem(1), Settings(), replacing=run.id).id)
    assert runs.status(ANN, run.id, wait=1).state == "running"
    for _ in ("while it runs", "once it is stored"):
        runs.annotate(BOB, run.id, Change(marks=(STAR,)))
        for name in (run.id, f"../{ANN}/{run.id}"):
            assert runs.status(BOB, name) is runs.problem(BOB, name) is runs.result(BOB, name, 1) is None
        assert run.id not in [other.id for other in runs.history(BOB)]
        runs.stop(ANN, run.id)
        runs.status(ANN, run.id, wait=120)
    assert runs.notes(ANN, run.id).marks == ()


def test_asking_twice_is_one_run_and_a_new_question_replaces_it(runs):
    run = under_way(runs)
    assert (
        runs.start(ANN, replace(long_problem(), title="moved"), LONG_SETTINGS, replacing=run.id).id == run.id
    )
    new = runs.start(ANN, short_problem(1), Settings(), replacing=run.id)
    assert runs.status(ANN, new.id, wait=120).state == "done"
    assert runs.status(ANN, run.id, wait=120).state == "stopped" and len(runs.result(ANN, run.id).members)


def test_one_browser_cannot_fill_the_queue(runs, monkeypatch):
    monkeypatch.setattr(limits, "SOLVES_A_BROWSER", 1)
    runs.start(ANN, long_problem(), LONG_SETTINGS)
    with pytest.raises(GraceError, match="stop one first"):
        runs.start(ANN, short_problem(1), Settings())


def test_a_solver_that_will_not_stop_is_killed_and_its_members_kept(runs, solvers):
    run = under_way(runs)
    (solver,) = solvers()
    solver.suspend()
    runs.stop(ANN, run.id)
    assert runs.status(ANN, run.id, wait=120).state == "stopped" and ended(solver)
    assert runs.result(ANN, run.id).status == "cancelled"


def test_a_solver_that_hangs_past_its_time_limit_is_ended(runs, solvers, monkeypatch):
    finished(runs)
    monkeypatch.setattr(process, "OVERTIME", 0)
    solvers()[0].suspend()
    run = runs.start(ANN, short_problem(2), Settings(time_limit=0.1))
    assert "past its time limit" in runs.status(ANN, run.id, wait=120).fault


def test_a_killed_solver_loses_no_member_and_the_next_solve_works(runs, solvers):
    run = under_way(runs)
    solvers()[0].kill()
    last = runs.status(ANN, run.id, wait=120)
    assert last.state == "failed" and "killed" in last.fault
    assert last.members == len(runs.result(ANN, run.id).members) > 0
    assert finished(runs).state == "done"


def test_a_solve_past_the_memory_limit_is_ended(runs):
    with closing(Runs(replace(runs.config, memory=20 * limits.MB))) as tight:
        run = tight.start(ANN, long_problem(), LONG_SETTINGS)
        assert "out of memory: the limit is 20 MB" in tight.status(ANN, run.id, wait=120).fault


def test_runs_outlast_the_server(runs, solvers):
    done = finished(runs)
    cut = under_way(runs)
    runs.close()
    assert not solvers()
    later = Runs(runs.config)
    assert [(run.id, run.state) for run in later.history(ANN)] == [(cut.id, "interrupted"), (done.id, "done")]
    assert later.result(ANN, cut.id).status == "cancelled" and len(later.result(ANN, cut.id).members)
    assert later.result(ANN, done.id).status == "complete"


def test_a_full_disk_leaves_the_answer_in_memory_and_earlier_files_whole(runs, monkeypatch):
    earlier = finished(runs)
    runs.annotate(ANN, earlier.id, Change(marks=(STAR,)))

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    run = finished(runs, 2)
    assert (run.state, run.unsaved) == ("done", "No space left on device")
    assert runs.result(ANN, run.id).status == "complete"
    with pytest.raises(OSError, match="No space"):
        runs.annotate(ANN, earlier.id, Change(cleared=(STAR,)))
    assert runs.notes(ANN, earlier.id).marks == (STAR,)
    assert not list(runs.config.folder.rglob(".*"))


@pytest.mark.parametrize(("bound", "value", "left"), [("RUNS_A_BROWSER", 2, 2), ("STORED_BYTES", 1, 1)])
def test_old_runs_make_way_but_notes_never_do(runs, monkeypatch, bound, value, left):
    monkeypatch.setattr(limits, bound, value)
    result = solve(short_problem(1))
    noted = runs.adopt(ANN, result)
    runs.annotate(ANN, noted.id, Change(marks=(STAR,), text="ask about X3"))
    opened = runs.adopt(
        ANN, replace(result, problem=replace(result.problem, marks=(replace(STAR, note=""),)))
    )
    newer = [runs.adopt(ANN, result).id for _ in range(4)]
    later = Runs(runs.config)
    assert [run.id for run in later.history(ANN)] == [*newer[::-1][:left], opened.id, noted.id]
    assert later.result(ANN, noted.id) is None
    problem = restored(later.problem(ANN, noted.id), later.notes(ANN, noted.id), {"nodes": []})
    assert problem == replace(result.problem, marks=(STAR,), notes="ask about X3")


def test_the_same_notes_are_not_kept_over_and_over(runs, monkeypatch):
    monkeypatch.setattr(limits, "RUNS_A_BROWSER", 2)
    result = solve(replace(short_problem(1), marks=(STAR,)))
    for _ in range(5):
        runs.adopt(ANN, result)
    assert [runs.notes(ANN, run.id).marks for run in runs.history(ANN)] == [(STAR,)] * 2


def test_marks_on_screen_join_a_reopened_run_of_the_same_study_only(runs):
    problem = short_problem(1)
    kept = runs.notes(ANN, runs.adopt(ANN, solve(problem)).id)
    work = replace(problem, marks=(STAR,)).to_dict()
    assert restored(problem, kept, work).marks == (STAR,)
    assert restored(problem, kept, work | {"title": "Another subject"}).marks == ()


def test_old_uploads_are_cleared(runs):
    old, new = runs.store.scratch(ANN) / "old", runs.store.scratch(ANN) / "new"
    old.touch(), new.touch(), os.utime(old, (0, 0))
    Runs(runs.config).store.scratch(BOB)
    assert (old.exists(), new.exists()) == (False, True)


@pytest.mark.skipif(psutil.WINDOWS, reason="Windows keeps an account's data private by other means")
def test_stored_runs_are_private_to_the_account(runs):
    finished(runs)
    runs.store.scratch(ANN)
    folders = [runs.config.folder, *runs.config.folder.rglob("*/")]
    assert {stat.S_IMODE(folder.stat().st_mode) for folder in folders} == {0o700}
