"""Adding files, and saying how they are laid out."""

from typing import Any

import dash_mantine_components as dmc
from dash import ClientsideFunction, Dash, Input, Output, dcc, html

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.estimate import ORIENTATIONS, Series
from grace_dash.ui.attributes import dataset
from grace_dash.ui.data import setup
from grace_dash.ui.data.uploads import series_of
from grace_dash.ui.icons import icon


def welcome() -> html.Section:
    simulated = [
        dmc.Button(words, id=f"data-try-{signal}", variant="light", size="xs")
        for signal, words in (("bold", "Simulated fMRI"), ("generic", "Simulated linear system"))
    ]
    return html.Section(
        [
            icon("upload", 36),
            html.H1("Start from time series"),
            html.P(
                "Drop one file for each subject or run here. GRACE estimates the measured graph from them."
            ),
            dmc.Button("Choose files", id="data-choose", size="md"),
            html.P(
                "CSV, TSV, text, .1D, xlsx, .npy or .mat, with regions in columns or in rows.",
                className="hint",
            ),
            html.P(className="data-progress", role="status"),
            html.Div([html.Span("No file at hand? Try", className="hint"), *simulated], className="data-try"),
        ],
        className="pane data-welcome",
    )


def layout() -> html.Section:
    head = [
        html.H2("1. Series", className="pane-title"),
        html.Span(className="hint data-progress", role="status"),
        dmc.Button("Add files", id="data-add", variant="light", size="compact-sm", ml="auto"),
        dmc.Button("Start over", id="data-clear", variant="subtle", color="gray", size="compact-sm"),
    ]
    words = ("Columns are regions", "Rows are regions")
    settings = [
        dmc.NumberInput(
            id="data-interval",
            label="Seconds between samples",
            placeholder="TR, optional",
            allowNegative=False,
            hideControls=True,
            size="xs",
        ),
        dmc.Select(
            id="data-orientation",
            label="Layout",
            placeholder="Automatic",
            data=[{"value": value, "label": label} for value, label in zip(ORIENTATIONS, words, strict=True)],
            clearable=True,
            size="xs",
        ),
        dmc.MultiSelect(
            id="data-subject",
            label="Subject or run column",
            placeholder="Automatic",
            searchable=True,
            limit=100,
            size="xs",
        ),
        dmc.NumberInput(
            id="data-run_length",
            label="Samples in each run",
            placeholder="Only if runs are joined",
            allowDecimal=False,
            allowNegative=False,
            hideControls=True,
            debounce=True,
            size="xs",
        ),
    ]
    return html.Section(
        [
            html.Div(head, className="pane-head"),
            html.Ul(id="data-files", className="data-files", **dataset(limit=str(limits.FILE_BYTES))),
            html.Div(settings, className="pane-row data-settings"),
            dcc.Store("data-survey"),
        ],
        className="pane",
    )


def _survey(data: dict[str, Any] | None) -> tuple[dict[str, Any], list[str]]:
    """What each file holds, or why it cannot be read, and the columns of those that can."""
    chosen = setup.decode(data)
    files, found = [], list[Series]()
    for file in chosen.files:
        try:
            parts = series_of(chosen.turned(file))
        except InputError as error:
            files.append({"id": file.id, "name": file.name, "fault": str(error)})
            continue
        samples = sum(len(series.values) for series in parts)
        shape = f"{samples:,} samples × {len(parts[0].columns):,} columns"
        files.append({"id": file.id, "name": file.name, "shape": shape})
        found += parts
    columns = chosen.survey(found)
    return {"files": files, "columns": list(map(vars, columns))}, [column.name for column in columns]


def register(app: Dash) -> None:
    app.callback(
        Output("data-survey", "data"),
        Output("data-subject", "data"),
        Input(setup.SOURCE, "data"),
        prevent_initial_call=True,
    )(_survey)
    app.clientside_callback(
        ClientsideFunction("dataFiles", "list"), Input("data-survey", "data"), prevent_initial_call=True
    )
