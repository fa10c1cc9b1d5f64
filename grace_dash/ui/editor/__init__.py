"""A graph editor. Python lays it out and answers its questions; assets/editor.js and its parts run it."""

import json
from dataclasses import dataclass

import dash_cytoscape as cyto
import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, Output, State, dcc, html
from dash.development.base_component import Component

from grace_dash import limits
from grace_dash.ui import endpoints, ids
from grace_dash.ui.attributes import dataset
from grace_dash.ui.editor import controls, matrix, structure, text
from grace_dash.ui.editor.stylesheet import stylesheet

_LIMITS = {"nodes": limits.NODES, "name": limits.NAME_LENGTH, "weight": limits.WEIGHT, "rate": limits.RATE}


@dataclass(frozen=True)
class Editor:
    """Edits the `grace-dash/1` document in `store`, with an undo history of its own.

    A `causal` editor draws directed edges only, and has no weights, known edges or matrix. With
    `fixed_nodes`, nodes can be moved but not added, renamed or deleted. To replace the document, undoably, a
    callback writes it to the store `incoming`, and a script calls `grace.model(store).replace(document)`.
    """

    name: str
    title: str = "Causal graph"
    causal: bool = False
    fixed_nodes: bool = False

    @property
    def store(self) -> str:
        return f"{self.name}-document" if self.causal else ids.PROBLEM

    @property
    def incoming(self) -> str:
        return f"{self.name}-incoming"

    def layout(self) -> html.Div:
        """A column that fills the height of a flex parent, such as a `.pane`."""
        views = ["Canvas", "Text"] if self.causal else ["Canvas", "Matrix", "Text"]
        head = [
            html.H2(self.title, className="pane-title"),
            html.Span(className="editor-title"),
            *(controls.history(self.name) if self.causal else []),
            dmc.SegmentedControl(
                id=f"{self.name}-view",
                data=[{"value": view.lower(), "label": view} for view in views],
                value="canvas",
                size="xs",
            ),
        ]
        children: list[Component] = [
            html.Div(head, className="pane-head"),
            self._canvas(),
            text.layout(self.causal),
            *([] if self.causal else [matrix.layout(self.name)]),
            html.Div(className="editor-legend"),
            *([dcc.Store(self.store)] if self.causal else controls.measured_rows()),
            dcc.Store(self.incoming),
            dcc.Store(f"{self.name}-sheets", data={theme: stylesheet(theme) for theme in ("light", "dark")}),
        ]
        options = {"causal": self.causal, "fixed_nodes": self.fixed_nodes, "limits": _LIMITS}
        data = dataset(editor=self.name, store=self.store, options=json.dumps(options))
        return html.Div(children, id=f"{self.name}-editor", className="editor", **data)

    def _canvas(self) -> html.Div:
        canvas = cyto.Cytoscape(
            id=f"{self.name}-canvas",
            className="editor-cytoscape",
            elements=[],
            style={"position": "absolute", "inset": 0},
            layout={"name": "preset", "fit": False},
            autoRefreshLayout=False,
            autounselectify=True,
            minZoom=0.02,
            maxZoom=3,
            wheelSensitivity=0.3,
        )
        overlay = html.Div(html.Div(className="editor-band", hidden=True), className="editor-overlay")
        remarks = [html.Span(className="editor-note"), html.Span(className="editor-advice")]
        stage = html.Div(
            [canvas, overlay, controls.corner(self.causal)], className="editor-stage", tabIndex=-1
        )
        toolbar = controls.toolbar(self.causal, self.fixed_nodes)
        return html.Div(
            [toolbar, stage, html.Div(remarks, className="editor-remarks hint")],
            className="editor-view editor-canvas",
        )

    def register(self, app: Dash) -> None:
        def on(function: str, trigger: Input, state: State) -> None:
            app.clientside_callback(
                ClientsideFunction("editor", function), trigger, state, prevent_initial_call=True
            )

        name = State(f"{self.name}-editor", "data-editor")
        on("show", Input(f"{self.name}-view", "value"), name)
        on("replace", Input(self.incoming, "data"), State(f"{self.name}-editor", "data-store"))
        if not self.causal:
            on("showLayer", Input(f"{self.name}-layer", "value"), name)
            on("focus", Input(ids.FOCUS, "data"), name)
        app.clientside_callback(
            ClientsideFunction("editor", "stylesheet"),
            Output(f"{self.name}-canvas", "stylesheet"),
            Input(ids.THEME, "data"),
            Input(f"{self.name}-sheets", "data"),
        )
        endpoints.expose(app, "structure", structure.describe)
        endpoints.expose(app, "layout", structure.arrange)
        endpoints.expose(app, "close-up", structure.close_up)
        endpoints.expose(app, "matrix-drawing", matrix.picture)
        endpoints.expose(app, "text", text.write)
        endpoints.expose(app, "read-text", text.read)
