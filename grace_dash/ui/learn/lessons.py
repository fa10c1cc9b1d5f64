"""The card of a lesson. Lessons are read from their files whenever the page opens."""

from pathlib import Path
from typing import Any

from dash import Dash, html

from grace_dash.errors import InputError
from grace_dash.learn import lesson_files, read_lesson
from grace_dash.ui import endpoints, session
from grace_dash.ui.attributes import aria
from grace_dash.ui.learn.parts import Question, button, document_of, lab_in, unbroken


def layout() -> html.Div:
    task = [
        html.P([html.Strong("Try this. "), html.Span(id="learn-task")], className="learn-undone"),
        html.Div(button("Show me", "showMe"), className="learn-buttons learn-undone"),
        html.P(id="learn-outcome", className="learn-done", role="status"),
        html.Div(
            [button("Start again", "restart"), button("Next", "advance", main=True)],
            className="learn-buttons learn-done",
        ),
    ]
    return html.Div(
        [
            html.Nav(id="learn-steps", **aria(label="Lessons")),
            html.H2(id="learn-title"),
            html.P(id="learn-text"),
            html.Div(task, className="learn-task", title="Page Down and Page Up also go forward and back"),
        ],
        className="learn-card learn-for-lessons",
    )


def register(app: Dash) -> None:
    endpoints.expose(app, "lessons", catalogue)
    endpoints.expose(app, "lesson-done", is_done)


def _files() -> tuple[dict[str, Path], list[str]]:
    """The teacher's own lessons come last, or take the place of those with the same name."""
    paths, faults = lesson_files(), []
    if folder := session.runs().config.lessons:
        try:
            paths += lesson_files(folder)
        except InputError as error:
            faults.append(str(error))
    return {path.stem: path for path in paths}, faults


def catalogue(_: Question) -> dict[str, Any]:
    """Every lesson that can be read, and the fault of each other one."""
    lessons, (files, faults) = [], _files()
    for path in files.values():
        try:
            lesson = read_lesson(path)
        except InputError as error:
            faults.append(str(error))
            continue
        texts = {
            "title": lesson.title,
            "text": lesson.start.text,
            "task": lesson.task,
            "outcome": lesson.end.text,
        }
        lessons.append(
            {
                "name": lesson.name,
                "texts": {part: unbroken(text) for part, text in texts.items()},
                "start": document_of(lesson.start.lab),
                "end": document_of(lesson.end.lab),
            }
        )
    return {"lessons": lessons, "faults": faults}


def is_done(question: Question) -> bool:
    path = _files()[0].get(question["lesson"])
    return path is not None and read_lesson(path).is_done(lab_in(question)[0])
