"""Sharing time and cores among the rates, so that a wrong rate that is hard to refute starves no other."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from grace_dash.solver import asp
from grace_dash.solver.prover import Prover

Turn = Callable[[Prover, int, float, int], set[int]]
"""Work on a rate with a prover, a patience in seconds and some threads. Return the rates now settled."""

_FIRST_PATIENCE = 0.25
_ALONE_SECONDS = 0.04
_POLL_SECONDS = 0.05


class Turns:
    """Gives turns until no rate is `pending`. Low rates, the cheaper and the likelier, get more of the time.

    A rate that stalls keeps its prover, with all that the solver has learned. The prover of a settled rate
    passes to a higher one if it can, since it then has only the further steps to ground.
    """

    def __init__(
        self, pending: set[int], build: Callable[[], Prover], turn: Turn, halted: asp.Halted
    ) -> None:
        self.pending = set(pending)
        self._build, self._turn, self._halted = build, turn, halted
        self._spent = dict.fromkeys(pending, 0.0)
        self._busy: set[int] = set()
        self._held: dict[int, Prover] = {}
        self._spare: list[Prover] = []
        self._changed = threading.Condition()
        self._failed = False

    def run(self, threads: int, most_steps: int) -> None:
        """`most_steps` bounds the time steps that the provers of all stalled rates hold together."""
        self._threads, self._most_steps = threads, most_steps
        helpers = min(threads, len(self.pending)) - 1
        with ThreadPoolExecutor(max(helpers, 1)) as pool:
            others = [pool.submit(self._work, _ALONE_SECONDS) for _ in range(helpers)]
            self._work(0)
        for other in others:
            other.result()

    def _over(self) -> bool:
        return not self.pending or self._failed or self._halted()

    def _work(self, delay: float) -> None:
        try:
            with self._changed:
                self._changed.wait_for(self._over, delay)
            while taken := self._next():
                rate, prover = taken
                began = time.monotonic()
                prover = prover or self._build()
                share = max(self._threads // max(len(self.pending), 1), 1)
                settled = self._turn(prover, rate, _FIRST_PATIENCE + self._spent[rate] / 2, share)
                self._finish(rate, prover, settled, time.monotonic() - began)
        except asp.Halt:
            pass
        except BaseException:
            self._failed = True
            raise
        finally:
            with self._changed:
                self._changed.notify_all()

    def _next(self) -> tuple[int, Prover | None] | None:
        with self._changed:
            while not self._over():
                room = self._most_steps - sum(self._held.keys() | self._busy)
                free = [rate for rate in self.pending - self._busy if rate in self._held or rate <= room]
                if free:
                    rate = min(free, key=lambda rate: (_FIRST_PATIENCE + self._spent[rate]) * rate**4)
                    self._busy.add(rate)
                    return rate, self._held.pop(rate, None) or self._inherit(rate)
                if not self._busy:
                    break
                self._changed.wait(_POLL_SECONDS)
        return None

    def _inherit(self, rate: int) -> Prover | None:
        usable = [prover for prover in self._spare if prover.steps <= rate]
        if prover := max(usable, key=lambda prover: prover.steps, default=None):
            self._spare.remove(prover)
        return prover

    def _finish(self, rate: int, prover: Prover, settled: set[int], seconds: float) -> None:
        with self._changed:
            self._busy.remove(rate)
            self._spent[rate] += seconds
            self.pending -= settled
            self._held[rate] = prover
            self._spare += [self._held.pop(done) for done in self._held.keys() - self.pending]
            del self._spare[: -self._threads]
            self._changed.notify_all()
