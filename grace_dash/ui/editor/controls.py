"""An editor's buttons. Each names a method of the script's editor in `data-do`, and its key in `data-key`."""

from typing import Any

import dash_mantine_components as dmc
from dash import html

from grace_dash.ui.attributes import aria, dataset
from grace_dash.ui.icons import icon

_JOIN = "Drag from one node to another, or click each."
_TOOLS = {  # icon, label, meaning, key, advice
    "move": ("move", "Move", "Move and choose", "v", "Drag to move. Double-click to add or rename a node."),
    "node": ("node", "Node", "Add nodes", "n", "Click to add a node."),
    "directed": ("directed", "Edge", "Directed edge", "e", f"{_JOIN} Back to the start makes a self-loop."),
    "bidirected": ("bidirected", "Bidirected", "Bidirected edge", "b", f"A hidden common cause. {_JOIN}"),
    "present": ("", "Known +", "Known present", "k", f"An edge that the true graph has. {_JOIN}"),
    "absent": ("", "Known −", "Known absent", "x", f"An edge that the true graph lacks. {_JOIN}"),
}
_BRIEF = {"move": "Drag to move.", "directed": "Drag between nodes. Two clicks on one make a loop."}
_LAYOUTS = {"components": "By component", "circle": "Circle", "force": "By distance"}
_GROUPS = {
    "directed present": "Directed edges",
    "bidirected present": "Bidirected edges",
    "directed absent": "Absent directed edges",
    "bidirected absent": "Absent bidirected edges",
}


def _does(method: str, argument: str = "", **data: str) -> dict[str, Any]:
    return dataset(**{"do": method, "with": argument}, **data)


def _button(children: Any, meaning: str, title: str = "", **attributes: Any) -> html.Button:
    return html.Button(
        children, className="tool", title=title or meaning, **aria(label=meaning), **attributes
    )


def _menu(label: str, heading: str, method: str, choices: dict[str, str]) -> dmc.Menu:
    items = [dmc.MenuItem(text, **_does(method, value)) for value, text in choices.items()]
    target = html.Button([label, icon("down", 12)], className="tool")
    return dmc.Menu(
        [dmc.MenuTarget(target), dmc.MenuDropdown([dmc.MenuLabel(heading), *items])],
        withinPortal=False,
        position="bottom-end",
        shadow="md",
    )


def toolbar(causal: bool, fixed_nodes: bool) -> html.Div:
    names = [name for name in list(_TOOLS)[: 3 if causal else None] if name != "node" or not fixed_nodes]
    tools = []
    for name in names:
        picture, label, meaning, key, advice = _TOOLS[name]
        advice = _BRIEF[name] if fixed_nodes else advice
        does = _does("use", name, key=key, advice=advice)
        tools.append(
            _button(
                [icon(picture), label] if picture else label, meaning, f"{meaning} ({key.upper()})", **does
            )
        )
    return html.Div(
        [
            html.Div(tools, className="tool-group", role="group", **aria(label="Tools")),
            _button(icon("trash"), "Delete", "Delete what is chosen (Delete)", **_does("remove")),
            html.Span(className="spacer"),
            _menu("Layout", "Arrange the nodes", "arrange", _LAYOUTS),
        ],
        className="editor-toolbar",
    )


def corner(causal: bool) -> html.Div:
    """The buttons that float on the canvas."""
    fit = _button(icon("fit"), "Fit", "Fit the graph in view (F)", **_does("fit", key="f"))
    return html.Div([fit] if causal else [fit, picture_button()], className="editor-corner")


def picture_button() -> html.Button:
    return _button(icon("download"), "Save a picture", **dataset(export="pictures"))


def history(editor: str) -> list[html.Button]:
    """The undo and redo buttons of an editor. They work from anywhere on the page."""
    return [
        _button(icon("undo", 18), "Undo", "Undo (Ctrl+Z)", **_does("undo", editor=editor)),
        _button(icon("redo", 18), "Redo", "Redo (Ctrl+Shift+Z)", **_does("redo", editor=editor)),
    ]


def measured_rows() -> list[html.Div]:
    """The rows under a measured graph. Scripts fill them."""
    loops = html.Button(
        "Every node drives itself",
        className="link editor-loops",
        title="Mark every self-loop as known to be present",
        **_does("selfLoops"),
    )
    many = _menu("Choose many", "All of them, or those at the chosen nodes", "chooseAll", _GROUPS)
    label = html.Span(
        "Known edges:", className="labelled", title="Facts and beliefs about the true causal graph"
    )
    return [
        html.Div([html.Div(className="editor-inspector"), many], className="pane-row editor-chosen"),
        html.Div([label, html.Div(className="editor-chips"), loops], className="pane-row editor-known"),
        html.Div(className="pane-row editor-timing"),
    ]
