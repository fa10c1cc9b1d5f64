"""Lessons: TOML files with a few sentences, a graph, one thing to try, and the claims that they make."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from grace_dash import schema
from grace_dash.errors import InputError
from grace_dash.formats import parse
from grace_dash.formats.files import PathLike, decode, located, read_bytes
from grace_dash.graph import Graph
from grace_dash.learn.claims import false_claims, require_known
from grace_dash.learn.lab import Lab, Setup

FORMAT = "grace-dash-lesson/1"
BUILT_IN = Path(__file__).with_name("lessons")


class _TryDocument(schema.Document):
    text: str
    outcome: str
    add: str = ""
    remove: str = ""
    setup: dict[str, Any] = msgspec.field(default_factory=dict)
    claims: dict[str, Any] = msgspec.field(default_factory=dict)


class _LessonDocument(schema.Document):
    title: str
    graph: str
    text: str
    task: _TryDocument = msgspec.field(name="try")
    format: str = FORMAT
    setup: Setup = Setup()
    claims: dict[str, Any] = msgspec.field(default_factory=dict)


@dataclass(frozen=True)
class Stage:
    """A lab, what a lesson says about it, and the same in a form that can be checked."""

    lab: Lab
    text: str
    claims: dict[str, Any]


@dataclass(frozen=True)
class Lesson:
    """It opens on `start`, and doing the `task` leads to `end`. Links use `name`, its file's."""

    name: str
    title: str
    start: Stage
    task: str
    end: Stage

    def is_done(self, lab: Lab) -> bool:
        """Whether a lab stands where the task leads. A control that the task leaves alone may not matter."""
        start, goal = self.start.lab.setup, self.end.lab
        tried = {
            key for key in ("view", "samples", "seed") if getattr(start, key) != getattr(goal.setup, key)
        }
        return (
            lab.causal == goal.causal
            and lab.setup.rate == goal.setup.rate
            and lab.problem.fingerprint == goal.problem.fingerprint
            and goal.explanation in (None, lab.explanation)
            and all(getattr(lab.setup, key) == getattr(goal.setup, key) for key in tried)
        )

    def false_claims(self) -> list[str]:
        """A sentence for each claim that the core contradicts."""
        stages = {"claims": self.start, "try.claims": self.end}
        return [
            f"In {place}: {sentence}"
            for place, stage in stages.items()
            for sentence in false_claims(stage.lab, stage.claims)
        ]


def lesson_files(folder: PathLike = BUILT_IN) -> list[Path]:
    """The lessons in a folder, in the order of their names."""
    if not Path(folder).is_dir():
        raise InputError(f"There is no folder of lessons at {folder}.")
    return sorted(Path(folder).glob("[!.]*.[tT][oO][mM][lL]"))


def read_lesson(path: PathLike) -> Lesson:
    """Read and check the form of a lesson file. `Lesson.false_claims` checks what it says."""
    with located(Path(path).name):
        try:
            data = msgspec.toml.decode(decode(read_bytes(path)))
        except msgspec.DecodeError as error:
            raise InputError(f"This is not TOML: {error}.") from None
        document = schema.check(data, _LessonDocument, FORMAT)
        task = document.task
        with located("In graph"):
            start = Lab(parse(document.graph).graph, document.setup)
        with located("In setup"):
            _require_nodes(start)
        with located("In try"):
            added, removed = (start.edges(text, strict=True) for text in (task.add, task.remove))
            edges = (start.causal.directed | added.directed) & ~removed.directed
            setup = schema.check(msgspec.structs.asdict(start.setup) | task.setup, Setup, FORMAT)
            end = Lab(Graph(start.causal.nodes, edges, added.bidirected | removed.bidirected), setup)
            _require_nodes(end)
        require_known(document.claims | task.claims)
    return Lesson(
        Path(path).stem,
        document.title,
        Stage(start, _flowed(document.text), document.claims),
        _flowed(task.text),
        Stage(end, _flowed(task.outcome), task.claims),
    )


def _require_nodes(lab: Lab) -> None:
    lab.edges(lab.setup.selected, *lab.setup.errors, *lab.setup.known, strict=True)


def _flowed(text: str) -> str:
    return " ".join(text.split())
