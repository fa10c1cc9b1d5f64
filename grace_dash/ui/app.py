"""Build the Dash app."""

import re
from typing import Any

from dash import Dash, html

from grace_dash.resources import ASSETS
from grace_dash.ui import curation, messages, shell

_GRID_SCRIPT = re.compile(r'<script (?=src="[^"]*/dash_ag_grid/)')


class _App(Dash):
    def interpolate_index(self, **parts: Any) -> str:  # type: ignore[override]
        """The page, with AG Grid's large script withheld until `grace.loadGrid` asks for it."""
        scripts = _GRID_SCRIPT.sub('<script id="grid-script" type="text/plain" ', parts["scripts"])
        favicon = f'<link rel="icon" href="{self.get_asset_url("favicon.svg")}">'
        page = super().interpolate_index(**parts | {"scripts": scripts, "favicon": favicon})
        return page.replace("<html>", '<html lang="en">', 1)


def _outline(tree: html.Div) -> html.Div:
    """Just the types and ids of the components. Every page carries it, to check callbacks against."""
    named = (part.to_plotly_json() for part in tree._traverse_ids())
    return html.Div([part | {"props": {"id": part["props"]["id"]}} for part in named])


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
    later = [part.layout() for part in (*shell.LATER_PAGES.values(), *curation.TABS)]
    app.validation_layout = _outline(html.Div([app.layout, *later]))  # type: ignore[assignment]
    shell.register(app)
    return app
