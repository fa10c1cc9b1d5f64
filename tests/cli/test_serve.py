import re
import signal
import socket
from urllib.parse import urlsplit

import psutil
import pytest

from benchmarks.cluster import LONG_SETTINGS, ended, long_problem, server, until
from benchmarks.load import Visitor
from grace_dash.cli import main
from grace_dash.runs import Config
from grace_dash.ui import server as serving


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.skipif(psutil.WINDOWS, reason="Windows has no such signals")
def test_no_process_outlives_the_server(name):
    with server("--workers=1") as (address, process):
        assert urlsplit(address).hostname == "127.0.0.1"
        next(report for report in Visitor(address).solve(long_problem(), LONG_SETTINGS) if report["run"])
        family = [process, *process.children(recursive=True)]
        process.send_signal(getattr(signal, name))
        until(lambda: all(map(ended, family)))


@pytest.mark.parametrize(("host", "hosts"), [("0.0.0.0", ()), ("127.0.0.1", ("lab.example",))])
def test_a_server_that_others_can_reach_gets_a_token(host, hosts, tmp_path):
    config = Config(folder=tmp_path, hosts=hosts)
    tokens = {serving.secured(config, host).token for _ in range(2)}
    assert len(tokens) == 2 and all(re.fullmatch("[0-9a-f]{48}", token) for token in tokens)
    assert serving.secured(Config(hosts=hosts, public=True), host).token is None
    assert serving.secured(Config(hosts=hosts, token="chosen"), host).token == "chosen"
    assert serving.secured(Config(), "localhost").token is None


def test_a_port_in_use_is_named(capsys, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main(["serve", "--port", port, "--no-browser", "--data", str(tmp_path)]) == 1
    assert f"port {port}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["worker"], "needs a broker"), (["--broker", "amqp://x"], "Redis"), (["--workers", "0"], "1 or more")],
)
def test_bad_settings_are_named(words, cause, capsys, monkeypatch):
    monkeypatch.delenv("GRACE_DASH_BROKER", raising=False)
    assert main(words) == 2
    assert cause in capsys.readouterr().err
