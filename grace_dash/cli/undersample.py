"""`grace-dash undersample`: the graph that would be measured from a causal graph."""

from argparse import ArgumentParser, Namespace

from grace_dash.cli.output import save
from grace_dash.cli.source import add_reading_arguments, load_source
from grace_dash.graph import undersample
from grace_dash.problem import Problem


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help='a causal graph: a file, - for standard input, or "A -> B"'
    )
    parser.add_argument("--rate", type=int, required=True, metavar="U", help="causal steps between samples")
    parser.add_argument("--json", action="store_true", help="print a problem document instead of arrow text")
    add_reading_arguments(parser)


def run(arguments: Namespace) -> None:
    causal = load_source(arguments.file, arguments).problem
    measured = undersample(causal.graph, arguments.rate)
    if arguments.json:
        save(Problem(measured, positions=causal.positions))
    else:
        save(measured, format="arrows")
