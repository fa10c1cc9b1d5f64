"""What can go wrong only with a broker."""

import base64
import json
from contextlib import closing

import pytest

from benchmarks.browser import free_port
from benchmarks.cluster import LONG_SETTINGS, ended, long_problem, short_problem, until, worker
from grace_dash import Settings
from grace_dash.cli import main
from grace_dash.runs import Config, Runs, broker

ANN = "a" * 32


@pytest.fixture
def runs(lone_broker, tmp_path):
    with closing(Runs(Config(folder=tmp_path, broker=lone_broker))) as runs:
        yield runs


def test_with_no_worker_a_solve_and_a_batch_say_so(runs, lone_broker, tmp_path, capsys):
    run = runs.start(ANN, short_problem(1), Settings())
    assert "No worker is alive" in runs.status(ANN, run.id, wait=120).fault
    (tmp_path / "h.txt").write_text("A -> B")
    assert main(["batch", str(tmp_path / "h.txt"), "-o", str(tmp_path / "out"), "--broker", lone_broker]) == 1
    assert "No worker is alive" in capsys.readouterr().err


def test_a_broker_that_is_down_is_named_without_its_password(tmp_path, capsys):
    place = f"127.0.0.1:{free_port()}"
    with closing(Runs(Config(folder=tmp_path, broker=f"redis://:hunter2@{place}/0"))) as runs:
        fault = runs.status(ANN, runs.start(ANN, short_problem(1), Settings()).id, wait=120).fault
    assert main(["worker", "--broker", runs.config.broker]) == 1
    for message in (fault, capsys.readouterr().err):
        assert f"The broker at {place} cannot be used" in message and "hunter2" not in message


def test_a_task_is_json_and_is_given_up_when_no_worker_takes_it(runs, lone_broker):
    redis = broker.connect(lone_broker)
    redis.set(broker.worker_key("busy"), 1)
    run = runs.start(ANN, short_problem(1), Settings())
    task = json.loads(until(lambda: redis.lindex(broker.QUEUE, 0)))
    (name,), _, _ = json.loads(base64.b64decode(task["body"]))
    assert task["content-type"] == "application/json" and redis.ttl(broker.job_key(name)) > 0
    redis.delete(broker.worker_key("busy"))
    assert "No worker is alive" in runs.status(ANN, run.id, wait=120).fault
    assert not redis.exists(broker.job_key(name))


@pytest.mark.parametrize(("end", "words"), [("kill", "stopped answering"), ("terminate", "was shut down")])
def test_a_lost_worker_is_reported_and_leaves_its_members_and_no_process(
    runs, lone_broker, monkeypatch, end, words
):
    with worker(lone_broker) as process:
        run = runs.start(ANN, long_problem(), LONG_SETTINGS)
        until(lambda: runs.result(ANN, run.id))
        family = [process, *process.children(recursive=True)]
        getattr(process, end)()
        until(lambda: all(map(ended, family)))
        monkeypatch.setattr(broker, "SILENCE_SECONDS", 1)
        last = runs.status(ANN, run.id, wait=120)
    assert last.state == "interrupted" and words in last.fault
    assert runs.result(ANN, run.id).status == "cancelled" and len(runs.result(ANN, run.id).members)
