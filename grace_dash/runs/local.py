"""The back end that needs no service: a queue before a pool of solver processes on this machine."""

import threading

import msgspec

from grace_dash.runs.job import Job, Report, Stop, Update
from grace_dash.runs.process import TICK, SolverProcess
from grace_dash.solver import cores


class LocalPool:
    """Runs at most `size` jobs at once, in order of arrival, each in at most `memory` bytes."""

    def __init__(self, size: int, memory: int) -> None:
        self._size, self._memory = size, memory
        self._turn = threading.Condition()
        self._waiting: list[object] = []
        self._idle: list[SolverProcess] = []
        self._busy: set[SolverProcess] = set()
        self._warming: SolverProcess | None = None
        self._prepared = self._closed = False

    def capacity(self) -> int:
        return self._size

    def run(self, job: Job, report: Report, stop: Stop) -> Update:
        process = self._wait_for_turn(report, stop)
        if process is None:
            return Update("stopped")
        try:
            share = max(1, cores() // (len(self._busy) + len(self._waiting)))
            report(Update("running", "Starting"))
            job = msgspec.structs.replace(job, threads=job.threads or share)
            return process.run(job, report, stop, self._memory)
        except BaseException:
            process.kill()  # it is in the middle of a job
            raise
        finally:
            with self._turn:
                self._busy.remove(process)
                self._rest(process)

    def prepare(self) -> None:
        with self._turn:
            self._prepared = True
            self._replenish()

    def close(self) -> None:
        with self._turn:
            self._closed = True
            for process in filter(None, [*self._idle, *self._busy, self._warming]):
                process.kill()

    def _wait_for_turn(self, report: Report, stop: Stop) -> SolverProcess | None:
        ticket, told = object(), None
        with self._turn:
            self._waiting.append(ticket)
        try:
            while not stop():
                with self._turn:
                    if self._closed:
                        break
                    place = self._waiting.index(ticket) + 1 - (self._size - len(self._busy))
                    if place <= 0:
                        self._idle = [process for process in self._idle if process.alive]
                        process = self._idle.pop() if self._idle else SolverProcess()
                        self._busy.add(process)
                        self._waiting.remove(ticket)
                        return process
                    if place == told:
                        self._turn.wait(4 * TICK)
                        continue
                told = place
                report(Update("queued", place=place))
            return None
        finally:
            with self._turn:
                if ticket in self._waiting:
                    self._waiting.remove(ticket)

    def _rest(self, process: SolverProcess) -> None:
        """Take a process back. The warm ones are used first, and the cold ones dropped first."""
        if process.alive:
            self._idle = sorted([*self._idle, process], key=lambda idle: idle.warm)
        while len(self._idle) > self._size - len(self._busy):
            self._idle.pop(0).kill()
        self._replenish()
        self._turn.notify_all()

    def _replenish(self) -> None:
        """Keep a process ready at once, and warm another outside the pool, where no job waits for it."""
        if self._closed or not self._prepared:
            return
        if not self._idle and len(self._busy) < self._size:
            self._idle.append(SolverProcess())
        if self._warming is None and not self._busy and not any(process.warm for process in self._idle):
            self._warming = SolverProcess()
            threading.Thread(target=self._warm, args=[self._warming], daemon=True).start()

    def _warm(self, process: SolverProcess) -> None:
        process.warm_up()
        with self._turn:
            if process.warm:  # otherwise it stays in `_warming`, and warming is not tried again
                self._warming = None
                self._rest(process)
