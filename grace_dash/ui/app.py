"""Build the Dash app."""

from typing import Any

from dash import Dash, html

from grace_dash.resources import ASSETS
from grace_dash.ui import messages, shell


def create_app(**options: Any) -> Dash:
    """The whole app. `options` go to `Dash`: a background callback manager, a path prefix, a Flask server."""
    app = Dash(
        "grace_dash",
        title="GRACE",
        update_title=None,
        assets_folder=str(ASSETS),
        on_error=messages.report,
        **options,
    )
    app.layout = shell.layout(app)
    app.validation_layout = html.Div([app.layout, *(page.layout() for page in shell.LATER_PAGES.values())])
    shell.register(app)
    return app
