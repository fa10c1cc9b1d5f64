"""The Explore page: the editor and the solve panel on the left, the results on the right."""

from dash import Dash, html

from grace_dash.ui import solve


def actions() -> list:
    """The page's buttons in the header."""
    return []


def layout() -> html.Div:
    left = html.Section([solve.layout()], className="pane explore-left")
    right = html.Section([], className="pane explore-right")
    return html.Div([left, right], className="explore")


def register(app: Dash) -> None:
    solve.register(app)
