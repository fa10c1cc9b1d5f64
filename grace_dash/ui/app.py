"""Build the Dash app."""

import re
from typing import Any

from dash import Dash, html

from grace_dash.resources import ASSETS
from grace_dash.ui import messages, shell

_GRID_SCRIPT = re.compile(r'<script (?=src="[^"]*/dash_ag_grid/)')


class _App(Dash):
    def interpolate_index(self, **parts: Any) -> str:  # type: ignore[override]
        """The page, with AG Grid's large script withheld until `grace.loadGrid` asks for it."""
        scripts = _GRID_SCRIPT.sub('<script id="grid-script" type="text/plain" ', parts["scripts"])
        favicon = f'<link rel="icon" href="{self.get_asset_url("favicon.svg")}">'
        page = super().interpolate_index(**parts | {"scripts": scripts, "favicon": favicon})
        return page.replace("<html>", '<html lang="en">', 1)


def create_app(**options: Any) -> Dash:
    """The whole app. `options` go to `Dash`: a background callback manager, a path prefix, a Flask server."""
    app = _App(
        "grace_dash",
        title="GRACE",
        update_title=None,
        assets_folder=str(ASSETS),
        on_error=messages.report,
        **options,
    )
    app.layout = shell.layout(app)
    later = [page.layout() for page in shell.LATER_PAGES.values()]
    app.validation_layout = html.Div([app.layout, *later])  # type: ignore[assignment]
    shell.register(app)
    return app
