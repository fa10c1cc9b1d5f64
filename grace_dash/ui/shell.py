"""The frame around the pages: the header, the shared stores, routing and the colour scheme."""

from types import ModuleType

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, Output, dcc, html

from grace_dash.ui import data, explore, ids, learn, links, messages
from grace_dash.ui.icons import icon

LATER_PAGES: dict[str, ModuleType] = {"data": data, "learn": learn}
"""The pages that are mounted on their first visit, and then kept. Explore is always mounted."""

_PATHS = {"explore": "/", "data": "/data", "learn": "/learn"}
_THEME = {
    "primaryColor": "indigo",
    "primaryShade": {"light": 7, "dark": 6},
    "defaultRadius": "md",
    "fontFamily": "var(--font)",
    "headings": {"fontFamily": "var(--font)", "fontWeight": "600"},
    "cursorType": "pointer",
    "components": {"Tooltip": {"defaultProps": {"openDelay": 400, "fz": "xs"}}},
}


def layout(app: Dash) -> dmc.MantineProvider:
    pages = [
        html.Main(explore.layout() if name == "explore" else None, id=f"page-{name}", className="page")
        for name in _PATHS
    ]
    stores = [ids.PROBLEM, ids.INCOMING, ids.RUN, ids.SOLVE_REQUEST]
    stores += [ids.PAGE, ids.THEME]
    unseen = [
        dcc.Location("location", refresh=False),
        *(dcc.Store(name) for name in stores),
        dcc.Store(ids.FOCUS, data=[]),
        *(dcc.Store(f"visited-{name}") for name in _PATHS),
        messages.layout(),
        links.layout(),
    ]
    return dmc.MantineProvider(
        [html.Div(unseen), html.Div([_header(app), *pages], className="shell")],
        theme=_THEME,
        defaultColorScheme="auto",
    )


def _header(app: Dash) -> html.Header:
    pages = [
        dcc.Link(name.title(), href=app.get_relative_path(path), id=f"nav-{name}")
        for name, path in _PATHS.items()
    ]
    scheme = dmc.ColorSchemeToggle(
        id="colour-scheme",
        lightIcon=icon("moon", 18),
        darkIcon=icon("sun", 18),
        variant="subtle",
        color="gray",
        **{"aria-label": "Switch between light and dark"},
    )
    brand = html.Span("GRACE", className="brand")
    actions = html.Div(explore.actions(), className="header-actions")
    return html.Header([brand, html.Nav(pages), actions, scheme], className="header")


def register(app: Dash) -> None:
    app.clientside_callback(
        ClientsideFunction("shell", "route"), Output(ids.PAGE, "data"), Input("location", "pathname")
    )
    messages.register(app)
    links.register(app)
    explore.register(app)
    for name, page in LATER_PAGES.items():
        page.register(app)
        app.callback(
            Output(f"page-{name}", "children"), Input(f"visited-{name}", "data"), prevent_initial_call=True
        )(lambda _, page=page: page.layout())
