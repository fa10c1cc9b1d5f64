import os
import shutil
from contextlib import ExitStack, closing

import pytest

from benchmarks.cluster import redis_server, worker
from grace_dash.runs import Config, Runs


@pytest.fixture
def runs(tmp_path):
    """The runs of a server with one core."""
    with closing(Runs(Config(folder=tmp_path / "data", workers=1))) as runs:
        yield runs


def _broker():
    if not shutil.which("redis-server"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no redis-server on PATH")
    return redis_server()


@pytest.fixture
def lone_broker():
    """A broker with no worker."""
    with _broker() as address:
        yield address


@pytest.fixture(scope="session")
def cluster():
    """A broker with two workers, each in a folder of its own."""
    with ExitStack() as stack:
        address = stack.enter_context(_broker())
        for _ in range(2):
            stack.enter_context(worker(address))
        yield address
