"""`grace-dash estimate`: time series in, a problem out."""

import argparse
from pathlib import Path

from grace_dash import formats
from grace_dash.cli.output import STANDARD_OUTPUT, format_of, save, tell
from grace_dash.cli.source import as_flags
from grace_dash.errors import InputError
from grace_dash.estimate import (
    ORIENTATIONS,
    SIGNALS,
    THRESHOLD,
    Series,
    UnusableRegions,
    assemble,
    read_series,
    survey,
    weigh,
)
from grace_dash.formats.files import matching
from grace_dash.graph import Graph, Pair


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("series", nargs="+", metavar="SERIES", help="CSV, TSV, text, .1D, xlsx, .npy or .mat")
    parser.add_argument(
        "--signal", choices=SIGNALS, help="required: bold for fMRI, generic for anything else"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="the problem file (default: print its JSON)")
    parser.add_argument(
        "--list", action="store_true", help="only list the columns, and what each is taken for"
    )
    parser.add_argument("--interval", type=float, metavar="S", help="seconds between samples (the TR)")
    parser.add_argument(
        "--threshold",
        type=float,
        default=THRESHOLD,
        metavar="P",
        help="an edge's p-value is below this (%(default)s)",
    )

    group = parser.add_argument_group("regions and runs")
    group.add_argument(
        "--regions",
        action="append",
        metavar="A,B=C,D=E+F",
        help="pick A, rename C as B, and average E and F as D (default: all that look like regions)",
    )
    group.add_argument("--drop", action="append", metavar="A,B", help="leave these out")
    group.add_argument(
        "--subject", action="append", metavar="COLUMN", help="the column that tells runs apart"
    )
    group.add_argument("--run-length", type=int, metavar="N", help="each file joins runs of N samples")

    group = parser.add_argument_group("reading the files")
    group.add_argument("--orientation", choices=ORIENTATIONS, help="what the rows, and the columns, count")
    group.add_argument("--variable", metavar="NAME", help="the array to read from a .mat or .npz file")
    group.add_argument("--sheet", metavar="NAME", help="the sheet to read from a workbook")

    group = parser.add_argument_group("priors")
    group.add_argument(
        "--no-self-loops", action="store_true", help="for bold: do not take self-loops as known"
    )
    group.add_argument("--no-skew-priors", action="store_true", help="for bold: add no priors from skewness")
    group.add_argument(
        "--prior",
        nargs=3,
        action="append",
        metavar=("SOURCE", "TARGET", "VALUE"),
        help="set one edge's prior",
    )


def run(arguments: argparse.Namespace) -> None:
    if not (arguments.signal or arguments.list):
        raise InputError("Say what the signal is: --signal bold for fMRI, or --signal generic otherwise.")
    paths = [path for pattern in arguments.series for path in matching(pattern)]
    target = arguments.output or STANDARD_OUTPUT
    if Path(target).resolve() in {path.resolve() for path in paths}:
        raise InputError(f"The output would replace the series in {target}.")
    format = format_of(target)
    files = _read(paths, arguments)
    columns = {name for series in files for name in series.columns}
    subject = _split(arguments.subject, ",", columns) if arguments.subject else None
    if arguments.list:
        for column in survey(files, subject):
            short = f" (or {column.short})" if column.short != column.name else ""
            print(f"{column.name}{short}: {column.reason or 'a region'}")
        return
    regions = _regions(arguments.regions, columns) if arguments.regions else None
    try:
        recording = assemble(
            files, regions, _split(arguments.drop, ",", columns), subject, arguments.run_length
        )
        evidence = weigh(recording, arguments.signal)
    except UnusableRegions as error:
        flags = " ".join(f'--drop "{name}"' if " " in name else f"--drop {name}" for name in error.regions)
        raise InputError(f"{error} To go on without, add: {flags}") from None
    problem = evidence.problem(
        arguments.threshold,
        arguments.interval,
        self_loops=not arguments.no_self_loops,
        skew_priors=not arguments.no_skew_priors,
        priors=_priors(arguments.prior or []),
    )
    tell(evidence.notices)
    save(problem, target, format)
    if target != STANDARD_OUTPUT:
        print(f"{evidence.summary(arguments.threshold)} Wrote {target}.")


def _read(paths: list[Path], arguments: argparse.Namespace) -> list[Series]:
    options = {name: getattr(arguments, name) for name in ("orientation", "variable", "sheet")}
    files = []
    for path in paths:
        try:
            files += read_series(path, **options)
        except formats.AmbiguityError as error:
            raise InputError(f"{path}: {as_flags(error)}") from None
    return files


def _split(texts: list[str] | None, mark: str, columns: set[str]) -> list[str]:
    """The parts between marks. A column's whole name is one part, whatever it holds."""
    return [
        part.strip() for text in texts or [] for part in ([text] if text in columns else text.split(mark))
    ]


def _regions(texts: list[str], columns: set[str]) -> dict[str, list[str]]:
    regions = []
    for part in _split(texts, ",", columns):
        name, _, made_of = (part, "", "") if part in columns else part.partition("=")
        regions.append((name.strip(), _split([made_of or name], "+", columns)))
    Graph(name for name, _ in regions)  # refuses a name given twice
    return dict(regions)


def _priors(triples: list[list[str]]) -> dict[Pair, float]:
    try:
        return {(source, target): float(value) for source, target, value in triples}
    except ValueError as error:
        raise InputError(f"--prior takes a source, a target and a number: {error}.") from None
