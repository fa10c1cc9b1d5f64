"""`grace-dash report RESULT -o report.html`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grace_dash import publish
from grace_dash.cli.output import STANDARD_OUTPUT, emit
from grace_dash.errors import InputError
from grace_dash.formats import read_result
from grace_dash.solver import logic_program


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("result", metavar="RESULT", help="a saved result, from `solve --json` or the page")
    parser.add_argument("-o", "--output", metavar="FILE", help="the HTML report (default: standard output)")
    parser.add_argument("--members", metavar="FILE", help="also the members, as .csv, .json or .graphml")
    parser.add_argument("--shares", metavar="FILE", help="also the edge shares, as .csv, .json or .graphml")
    parser.add_argument("--program", metavar="FILE", help="also the logic program, for plain clingo")


def run(arguments: Namespace) -> None:
    paths = [arguments.result, arguments.output, arguments.members, arguments.shares, arguments.program]
    places = [Path(path).resolve() for path in paths if path]
    if len(set(places)) < len(places):
        raise InputError("Give each output a file of its own, apart from the result's.")
    result, files = read_result(arguments.result), {}
    for path, table in (arguments.members, publish.members), (arguments.shares, publish.shares):
        if path:
            files[path] = table(result, Path(path).suffix.lower().removeprefix("."))
    if arguments.program:
        files[arguments.program] = logic_program(result.problem, result.settings.exact).encode()
    if arguments.output or not files:
        files[arguments.output or STANDARD_OUTPUT] = publish.report(result).encode()
    for path, content in files.items():
        emit(path, content)
