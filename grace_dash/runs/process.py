"""A solver in a process of its own, so that it can be killed, and takes nothing with it when it dies.

The two sides exchange MessagePack over the child's standard streams. The child ends as soon as its input
does, so it never outlives its parent, however that ends. It is started afresh and never forked, since a fork
of a threaded server can inherit a held lock.
"""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, Literal

import msgspec
import psutil

from grace_dash import limits
from grace_dash.runs.job import ACTIVE, Job, Report, Stop, Update, perform
from grace_dash.solver import warm_up

TICK = 0.05
STOP_GRACE = 0.6
"""Seconds that a solver has to stop by itself. It cannot while clingo is grounding."""
OVERTIME = 30
"""Seconds past its time limit after which a solver is taken to have hung."""

Order = Job | Literal["stop", "warm"]
Reply = int | Update | Literal["spent"]
"""The child's process id, news of a job, or word that a job has left a thread behind that it cannot stop."""


class SolverProcess:
    """The parent's side. It does one job at a time."""

    def __init__(self) -> None:
        self.warm = self._spent = False
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import work; work()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the parent, which first saves what was found
        )
        self._pid = self._child.pid
        self._orders: queue.SimpleQueue[Order | None] = queue.SimpleQueue()
        self._updates: queue.SimpleQueue[Update | None] = queue.SimpleQueue()
        for carry in (self._write, self._read):
            threading.Thread(target=carry, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def warm_up(self) -> None:
        """Wait until the compiled parts of the solver are loaded."""
        self._orders.put("warm")
        self.warm = self._updates.get() is not None

    def run(self, job: Job, report: Report, stop: Stop, memory: int) -> Update:
        """Do a job, and kill the process if it will not stop, hangs, or uses more than `memory` bytes."""
        self._orders.put(job)
        began, asked = time.monotonic(), None
        while True:
            with suppress(queue.Empty):
                update = self._updates.get(timeout=TICK)
                if update is None:
                    return self._end("The solver's process was killed, perhaps for lack of memory.")
                if update.state not in ACTIVE:
                    if self._spent or self._memory() > memory / 2:
                        self.kill()  # what it holds on to would count against the next job
                    return update
                report(update)
            now = time.monotonic()
            if asked is None and stop():
                asked = now
                self._orders.put("stop")
            if asked is not None and now - asked > STOP_GRACE:
                self.kill()
                return Update("stopped")
            if job.settings.time_limit and now - began > job.settings.time_limit + OVERTIME:
                return self._end("The solver ran far past its time limit, and was ended.")
            if self._memory() > memory:
                return self._end(f"The solve ran out of memory: the limit is {memory // limits.MB:,} MB.")

    def _memory(self) -> int:
        try:
            return psutil.Process(self._pid).memory_info().rss
        except psutil.Error:
            return 0

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()
        self._orders.put(None)

    def _end(self, why: str) -> Update:
        self.kill()
        return Update("failed", why)

    def _write(self) -> None:
        assert self._child.stdin
        with suppress(OSError), self._child.stdin as stream:
            while order := self._orders.get():
                _send(stream, order)

    def _read(self) -> None:
        assert self._child.stdout
        with self._child.stdout as stream:
            for message in _receive(stream, Reply):
                if isinstance(message, int):
                    self._pid = message  # on Windows, the child is only a launcher of the real process
                elif message == "spent":
                    self._spent = True
                else:
                    self._updates.put(message)
        self._updates.put(None)


def work() -> None:
    """The child's side."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not be taken for a reply
    orders: queue.SimpleQueue[tuple[Order, threading.Event]] = queue.SimpleQueue()

    def listen() -> None:
        stopped = threading.Event()
        try:
            for order in _receive(requests, Order):
                if order == "stop":
                    stopped.set()
                else:
                    stopped = threading.Event()
                    orders.put((order, stopped))
        finally:
            os._exit(0)

    def reply(message: Reply) -> None:
        try:
            _send(replies, message)
        except OSError:
            os._exit(0)

    # On Windows, loading a library can hang while another thread reads the standard input itself.
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=listen, daemon=True).start()
    reply(os.getpid())

    with suppress(psutil.Error):  # the page stays quick while every core is solving
        me = psutil.Process()
        me.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS if psutil.WINDOWS else me.nice() + 5)
    while True:
        order, stopped = orders.get()
        if isinstance(order, Job):
            before = set(threading.enumerate())
            last = perform(order, reply, stopped.is_set)
            for thread in set(threading.enumerate()) - before:
                thread.join(TICK)
                if thread.is_alive():
                    reply("spent")
                    break
            reply(last)
        else:
            warm_up()
            reply(Update("done"))


def _send(stream: IO[bytes], message: object) -> None:
    encoded = msgspec.msgpack.encode(message)
    stream.writelines([len(encoded).to_bytes(8), encoded])
    stream.flush()


def _receive(stream: IO[bytes], kind: Any) -> Iterator[Any]:
    while (size := int.from_bytes(stream.read(8))) and len(encoded := stream.read(size)) == size:
        yield msgspec.msgpack.decode(encoded, type=kind)
