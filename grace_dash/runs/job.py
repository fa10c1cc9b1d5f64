"""A job, what it reports, and the one piece of code that does it, whichever back end carries it."""

import logging
import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Literal, Protocol

import msgspec

from grace_dash.errors import GraceError
from grace_dash.problem import Problem
from grace_dash.result import Progress, Result, Settings
from grace_dash.runs.packing import pack
from grace_dash.solver import solve

State = Literal["queued", "running", "done", "stopped", "failed", "interrupted"]
ACTIVE = ("queued", "running")

FIRST_ANSWER_SECONDS = 0.25
"""A solve that ends sooner sends its final answer only."""


class Job(msgspec.Struct, frozen=True, tag="grace-dash-job/1"):
    """`problem` is a `grace-dash/1` document as JSON. Without `threads`, the back end shares out cores."""

    problem: bytes
    settings: Settings
    threads: int | None = None


class Update(msgspec.Struct, frozen=True):
    """News of a job. `answer` is a packed result, when there is a new one; `place` is that in the queue.

    `stage` says in words what the solver is doing or, once the job has failed, why.
    """

    state: State
    stage: str = ""
    place: int = 0
    seconds: float = 0
    members: int = 0
    cost: float | None = None
    headline: str = ""
    answer: bytes | None = None


Report = Callable[[Update], None]
Stop = Callable[[], bool]


class Backend(Protocol):
    """Somewhere to run jobs. Its methods may be called from many threads."""

    def run(self, job: Job, report: Report, stop: Stop) -> Update:
        """Wait for a turn, do the job and return its last update. Earlier ones go to `report`."""

    def capacity(self) -> int:
        """How many jobs can run at once. If none can, a `GraceError` says why."""

    def prepare(self) -> None:
        """Get ready, in the background, so that the first job starts at once."""

    def close(self) -> None:
        """Release every process and connection."""


def answered(state: State, result: Result) -> Update:
    """The update that carries a result."""
    return Update(
        state,
        seconds=result.seconds,
        members=len(result.members),
        cost=result.cost,
        headline=result.headline(),
        answer=pack(result),
    )


def perform(job: Job, report: Report, stop: Stop) -> Update:
    """Solve in this process."""
    sent, due = None, FIRST_ANSWER_SECONDS

    def progress(now: Progress) -> None:
        nonlocal sent, due
        if now.members and now.revision != sent and now.seconds >= due:
            began = time.perf_counter()
            update = answered("running", now.result())
            # Answers come ever more rarely, and never take more than a tenth of the time.
            pause = max(min(now.seconds / 2, 2), 10 * (time.perf_counter() - began))
            sent, due = now.revision, now.seconds + pause
            report(msgspec.structs.replace(update, stage=now.stage, seconds=now.seconds))
        else:
            report(Update("running", now.stage, seconds=now.seconds, members=now.members, cost=now.cost))

    try:
        problem = Problem.from_dict(msgspec.json.decode(job.problem))
        result = solve(problem, **asdict(job.settings), progress=progress, stop=stop, threads=job.threads)
        return answered("stopped" if result.status == "cancelled" else "done", result)
    except GraceError as error:
        return Update("failed", str(error))
    except MemoryError:
        return Update("failed", "The solver ran out of memory.")
    except Exception as error:
        logging.getLogger(__name__).exception("The solver failed")
        return Update("failed", f"The solver failed: {type(error).__name__}: {error}")
