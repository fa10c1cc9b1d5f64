"""A run in words, for the status line and the history."""

from typing import Any

from grace_dash.runs import Run
from grace_dash.ui import session


def duration(seconds: float) -> str:
    """
    >>> [duration(seconds) for seconds in (0.002, 0.042, 3.14, 125)]
    ['0.01 s', '0.04 s', '3.1 s', '2 min 5 s']
    """
    if seconds >= 60:
        return "{} min {} s".format(*divmod(round(seconds), 60))
    return f"{max(seconds, 0.01):.2f} s" if seconds < 0.995 else f"{seconds:.1f} s"


def _found(run: Run) -> str:
    if not run.members:
        return "no graph yet"
    graphs = "1 graph" if run.members == 1 else f"{run.members:,} graphs"
    return graphs + ("" if run.cost is None else f" · best cost {run.cost:.6g}")


def words(run: Run) -> tuple[str, str]:
    """The state of a run, and a detail."""
    kept = "What was found is kept." if run.revision and run.members else "No graph had been found."
    match run.state:
        case "queued" if run.place:
            return "Waiting for a free core", f"Number {run.place} in the queue"
        case "queued":
            return "Starting", ""
        case "running":
            return run.stage[:1].upper() + run.stage[1:], f"{run.seconds:.1f} s · {_found(run)}"
        case "done":
            return f"The search took {duration(run.seconds)}", ""
        case "stopped":
            return f"Stopped after {duration(run.seconds)}" if run.seconds else "Stopped", kept
        case _:
            return "The solve failed" if run.state == "failed" else "The solve was interrupted", kept


def report(run: Run) -> dict[str, Any]:
    """What the panel's script shows. `run` is the data for the `RUN` store, once there is an answer."""
    title, detail = words(run)
    warnings = []
    if run.fault:
        warnings.append(f"{run.fault} {detail} Solve starts again.")
    if run.unsaved and not run.active:
        detail = "Not stored on the server: save it to keep it."
        warnings.append(
            f"The server could not store this run ({run.unsaved}). It stays on screen: save it to keep it."
        )
    return {
        "id": run.id,
        "state": run.state,
        "place": run.place,
        "title": title,
        "detail": detail,
        "warnings": warnings,
        "run": session.reference(run) if run.revision else None,
    }


def refusal(message: str) -> dict[str, Any]:
    """The report of a solve that never began."""
    return {"state": "failed", "title": "Not solved", "detail": message, "warnings": [message]}
