"""The Explore page: the editor and the solve panel on the left, the results on the right."""

from dash import Dash, html

from grace_dash.ui import cohort, curation, export, files, results, solve
from grace_dash.ui.editor import Editor, controls

EDITOR = Editor("explore", "Measured graph")


def actions() -> list:
    """The page's buttons in the header."""
    return [*files.layout(), export.layout(), cohort.layout(), *controls.history(EDITOR.name)]


def layout() -> html.Div:
    left = html.Section([EDITOR.layout(), solve.layout()], className="pane explore-left")
    right = html.Section(results.layout(curation.TABS), className="pane explore-right")
    return html.Div([left, right], className="explore")


def register(app: Dash) -> None:
    EDITOR.register(app)
    files.register(app)
    export.register(app)
    solve.register(app)
    results.register(app, curation.TABS)
    cohort.register(app)
