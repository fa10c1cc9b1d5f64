"""The settings of a solve, behind one button."""

from dataclasses import asdict
from typing import Any

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, Output, dcc, html

from grace_dash import limits, schema
from grace_dash.result import Settings
from grace_dash.ui.attributes import aria
from grace_dash.ui.icons import icon

_DEFAULTS = asdict(Settings())


def settings(values: dict[str, Any]) -> Settings:
    """An empty field means the default, but an empty time limit means none."""
    given = {name: value for name, value in values.items() if name in _DEFAULTS and value not in ("", None)}
    if "time_limit" in values:
        given.setdefault("time_limit", None)
    checked = schema.check(given, schema.SettingsDocument, schema.RESULT_FORMAT)
    return Settings(**{name: getattr(checked, name) for name in _DEFAULTS})


def _number(name: str, label: str, description: str, **more: Any) -> dmc.NumberInput:
    return dmc.NumberInput(
        id=f"solve-{name}",
        label=label,
        description=description,
        value=_DEFAULTS[name],
        allowNegative=False,
        hideControls=True,
        size="xs",
        persistence=True,
        persistence_type="session",
        **more,
    )


def layout() -> html.Div:
    fields = [
        dmc.Switch(
            id="solve-exact",
            label="Exact fits only",
            description="Take the measured graph literally, without weights or priors. Nothing may fit.",
            checked=False,
            size="xs",
            persistence=True,
            persistence_type="session",
        ),
        _number("tolerance", "Tolerance", "Also list graphs that cost up to this much more than the best."),
        _number(
            "limit",
            "Most graphs to list",
            f"Up to {limits.MEMBERS:,}.",
            allowDecimal=False,
            thousandSeparator=",",
        ),
        _number("time_limit", "Time limit", "In seconds. Leave it empty for none.", placeholder="None"),
    ]
    button = dmc.ActionIcon(
        icon("settings", 18),
        id="solve-options",
        variant="subtle",
        color="gray",
        size="lg",
        attributes={"root": {"title": "Solve options"}},
        **aria(label="Solve options"),
    )
    popover = dmc.Popover(
        [dmc.PopoverTarget(button), dmc.PopoverDropdown(dmc.Stack(fields, gap="sm"))],
        position="top-end",
        width=300,
        shadow="md",
        trapFocus=True,
        returnFocus=True,
    )
    return html.Div([popover, dcc.Store("solve-defaults", data=_DEFAULTS)])


def register(app: Dash) -> None:
    app.clientside_callback(
        ClientsideFunction("solve", "options"),
        Output("solve-options", "variant"),
        Output("solve-options", "color"),
        Input("solve-exact", "checked"),
        *(Input(f"solve-{name}", "value") for name in ("limit", "time_limit", "tolerance")),
    )
