"""How a tab is fed: it is drawn only while it shows, from the result on screen."""

from collections.abc import Callable
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, State, dcc, html, no_update
from dash.development.base_component import Component

from grace_dash.ui.screen import SCREEN, screen_of

Render = Callable[..., list]


def frame(name: str, *children: Component) -> html.Div:
    """A tab's content, which gives way to a message while there is no member to speak of."""
    empty = html.Div(id=f"{name}-empty", className="empty curation-empty")
    body = html.Div(list(children), className=f"curation-body curation-{name}")
    return html.Div([dcc.Store(f"{name}-screen"), empty, body], id=name, className="curation-tab")


def feed(app: Dash, name: str) -> Input:
    """The data of the screen, passed on only while this tab shows."""
    app.clientside_callback(
        ClientsideFunction("curation", "feed"),
        Output(f"{name}-screen", "data"),
        Input(SCREEN, "data"),
        State(name, "id"),
    )
    return Input(f"{name}-screen", "data")


def on_result(app: Dash, name: str, outputs: list[Output], *more: Input | State) -> Callable[[Render], None]:
    """Draw a tab with `render(screen, result, *more)` whenever it shows a result that has members."""

    def register(render: Render) -> None:
        @app.callback(
            Output(f"{name}-empty", "children"), *outputs, feed(app, name), *more, prevent_initial_call=True
        )
        def draw(data: dict[str, Any] | None, *values: Any) -> Any:
            if not data:
                return no_update
            screen = screen_of(data)
            if screen.result and screen.result.members:
                return None, *render(screen, screen.result, *values)
            advice = (
                "There is no graph to look at."
                if screen.result
                else "Press Solve to find the graphs that fit."
            )
            return advice, *[no_update] * len(outputs)

    return register
