"""The header's menus, and the result that they save or export."""

from typing import Any

import dash_mantine_components as dmc
from dash import html
from dash.development.base_component import Component

from grace_dash.errors import GraceError
from grace_dash.result import Result
from grace_dash.ui import screen
from grace_dash.ui.icons import icon

BUTTON = {"variant": "subtle", "color": "gray", "size": "compact-md", "fz": "sm"}


def menu(label: str, name: str, items: list[Component]) -> dmc.Menu:
    button = dmc.Button(label, id=name, rightSection=icon("down", 14), **BUTTON)
    return dmc.Menu([dmc.MenuTarget(button), dmc.MenuDropdown(items)], position="bottom-end", shadow="md")


def described(title: str, summary: str) -> list[Component]:
    return [html.Div(title), html.Div(summary, className="hint")]


def result_on_screen(asked: dict[str, Any]) -> tuple[Result, bool]:
    """The result for a browser's `problem` and `run`, and whether it is up to date."""
    key, work = screen.keep(asked["problem"], asked["run"])
    screen.release(key)
    if work.result is None:
        raise GraceError("There is no result yet. Press Solve first.")
    return work.result, work.current
