"""The stars, rejections and notes that are kept with a run, so that reopening it brings them back."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import msgspec

from grace_dash.problem import Mark, Problem


class Notes(msgspec.Struct, frozen=True, tag_field="format", tag="grace-dash-notes/1"):
    """`text` is None while the problem's own notes stand."""

    marks: tuple[Mark, ...] = ()
    text: str | None = None


class Change(msgspec.Struct):
    """Marks that were set and cleared, and the new text if that changed. What it does not name stays."""

    marks: tuple[Mark, ...] = ()
    cleared: tuple[Mark, ...] = ()
    text: str | None = None

    @classmethod
    def from_dict(cls, data: object) -> "Change":
        return msgspec.convert(data, cls)

    def applied_to(self, notes: Notes) -> Notes:
        cleared = {mark.edges for mark in self.cleared}
        marks = _latest([*(mark for mark in notes.marks if mark.edges not in cleared), *self.marks])
        return Notes(marks, notes.text if self.text is None else self.text)


def restored(problem: Problem, kept: Notes, work: dict[str, Any]) -> Problem:
    """A run's problem with its notes. The marks of the `work` on screen join them, in the same study."""
    same = (set(work["nodes"]), work.get("title", "")) == (set(problem.nodes), problem.title)
    current = Change.from_dict(work).marks if same else ()
    nodes = set(problem.nodes)
    marks = (mark for mark in _latest([*kept.marks, *current]) if all(map(nodes.issuperset, mark.edges)))
    return replace(problem, marks=tuple(marks), notes=problem.notes if kept.text is None else kept.text)


def _latest(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    return tuple({mark.edges: mark for mark in marks}.values())
