"""`grace-dash convert IN OUT`"""

from argparse import ArgumentParser, Namespace

from grace_dash import formats
from grace_dash.cli.output import format_of, save
from grace_dash.cli.source import add_reading_arguments, load_source


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help='a graph file, - for standard input, or text: "A -> B"')
    parser.add_argument("target", metavar="OUT", help="the file to write, or - for standard output")
    parser.add_argument(
        "--to",
        metavar="FORMAT",
        choices=formats.WRITABLE,
        help="the output's format, when OUT's ending does not give it: %(choices)s",
    )
    add_reading_arguments(parser)


def run(arguments: Namespace) -> None:
    format = arguments.to or format_of(arguments.target)
    reading = load_source(arguments.source, arguments)
    save(reading.result or reading.problem, arguments.target, format)
