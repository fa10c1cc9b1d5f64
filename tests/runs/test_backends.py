"""The same promises, kept on this machine and through Celery."""

from contextlib import closing

import pytest

from benchmarks.cluster import LONG_SETTINGS, long_problem, short_problem, until
from grace_dash import Problem, Settings, solve
from grace_dash.runs import Config, Runs

ANN, BOB = "a" * 32, "b" * 32


@pytest.fixture(scope="module", params=["local", "celery"])
def runs(request, tmp_path_factory):
    broker = request.getfixturevalue("cluster") if request.param == "celery" else None
    with closing(Runs(Config(folder=tmp_path_factory.mktemp("data"), broker=broker, workers=2))) as runs:
        yield runs


def test_overlapping_solves_each_get_their_own_answer(runs):
    problems = {f"{seed:032x}": short_problem(seed) for seed in range(12)}
    started = {browser: runs.start(browser, problem, Settings()) for browser, problem in problems.items()}
    for browser, run in started.items():
        assert runs.status(browser, run.id, wait=120).state == "done"
        expected = solve(problems[browser]).to_dict()
        assert runs.result(browser, run.id).to_dict() | {"seconds": 0} == expected | {"seconds": 0}


def test_members_can_be_read_during_a_solve_and_stop_keeps_them(runs):
    problem = long_problem()
    run = runs.start(ANN, problem, LONG_SETTINGS)
    so_far = until(lambda: runs.result(ANN, run.id))
    now = runs.status(ANN, run.id)
    assert (now.state, now.cost) == ("running", 0) and now.stage and now.seconds and now.members
    runs.stop(ANN, run.id)
    assert runs.status(ANN, run.id, wait=120).state == "stopped"
    kept = runs.result(ANN, run.id)
    assert kept.status == "cancelled" and len(kept.members) >= len(so_far.members) > 0
    assert problem.cost(kept.members[0].graph, kept.members[0].rates[0]) == 0


def test_solves_beyond_the_cores_wait_in_order_and_can_leave_the_queue(runs):
    going = [runs.start(ANN, long_problem(seed), LONG_SETTINGS) for seed in (1, 2)]
    until(lambda: all(runs.status(ANN, run.id).state == "running" for run in going))
    first = runs.start(BOB, short_problem(1), Settings())
    until(lambda: runs.status(BOB, first.id).place == 1)
    second = runs.start(BOB, short_problem(2), Settings())
    until(lambda: runs.status(BOB, second.id).place == 2)
    runs.stop(BOB, first.id)
    assert runs.status(BOB, first.id, wait=120).state == "stopped"
    until(lambda: runs.status(BOB, second.id).place == 1)
    for run in going:
        runs.stop(ANN, run.id)
    assert runs.status(BOB, second.id, wait=120).state == "done"
    assert runs.result(BOB, first.id) is None


def test_a_problem_that_the_solver_refuses_fails_with_its_words(runs):
    run = runs.start(ANN, Problem.from_dict({"nodes": []}), Settings())
    ended = runs.status(ANN, run.id, wait=120)
    assert ended.state == "failed" and "no nodes" in ended.fault
