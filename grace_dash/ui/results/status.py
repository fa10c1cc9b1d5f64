"""The head of the results pane: what the answer is, how far it is proven, and whether it still holds."""

from dataclasses import asdict, replace
from typing import Any

from grace_dash import curation, provenance
from grace_dash.figures.member import ROWS_UP_TO
from grace_dash.graph import components
from grace_dash.result import Result
from grace_dash.ui import screen

_STATUS = {"complete": "Complete", "capped": "Partial list", "timeout": "Unfinished", "cancelled": "Stopped"}


def answer(question: dict[str, Any]) -> dict[str, Any]:
    """Take in the parts of the problem that `changed` since the key `base`, and sum up the result."""
    base = screen.recall(question["base"])
    if question["base"] and base is None:
        return {"forgotten": True}
    document = (base.document if base else {}) | question["changed"]
    key, work = screen.keep(
        {name: part for name, part in document.items() if part is not None}, question["run"]
    )
    screen.release(question["spent"])
    result = work.result
    if result is None or work.solved is None:
        return {"key": key}
    caveats = result.caveats()
    if work.live:
        caveats[-1] = "The search goes on, so this may change."
    if len(result.members) < len(work.solved.members):
        caveats.append(f"Your known edges narrowed it from {len(work.solved.members):,} graphs.")
    known = result.problem.known_present or result.problem.known_absent
    unsettled = work.live or not work.current
    return {
        "key": key,
        "headline": "Searching…" if work.live and result.cost is None else result.headline(),
        "caveats": " ".join(caveats),
        "notices": " ".join(provenance.notices(result.problem)),
        "status": "searching" if work.live else result.status,
        "badge": "Still searching" if work.live else _STATUS[result.status],
        "stale": not work.current,
        "settings": asdict(result.settings)
        if not work.current and _only_known_differ(work, result)
        else None,
        "conflicted": bool(known and result.cost != 0 and not unsettled),
        "rates": [[rate, curation.rate_label(rate, result.problem.interval)] for rate in result.rates],
        "large": len(result.problem.nodes) > ROWS_UP_TO,
        "components": _components(result),
    }


def _only_known_differ(work: screen.Work, result: Result) -> bool:
    """Whether a new solve would just narrow or widen this class, and so can start unasked."""
    unknowing = replace(result.problem, known_present=frozenset(), known_absent=frozenset())
    return curation.only_adds_known(unknowing, work.problem)


def _components(result: Result) -> list[dict[str, Any]]:
    """The components that can be chosen as the focus, numbered as in the editor's legend."""
    cyclic = [part.nodes for part in components(result.problem.graph) if part.period]
    return [
        {"label": f"Component {number}", "nodes": nodes}
        for number, nodes in enumerate(cyclic, 1)
        if 1 < len(nodes) < len(result.problem.nodes)
    ]


def conflict(question: dict[str, Any]) -> dict[str, Any]:
    """A minimal set of known edges that leaves no exact member, if they are to blame."""
    work = screen.recall(question["key"])
    if work is None or work.result is None:
        return {"forgotten": True}
    found = curation.conflict(work.problem, exact=work.result.settings.exact)
    worth_saying = found.finding == "known" or (found.finding != "none" and work.result.cost is None)
    return {"sentence": found.sentence() if worth_saying else "", "edges": found.present + found.absent}
