"""`grace-dash convert IN OUT`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from grace_dash import formats
from grace_dash.cli.source import add_reading_arguments, load_source, tell
from grace_dash.formats.catalogue import for_suffix
from grace_dash.formats.files import write_bytes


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
    piped = arguments.target == "-"
    name = arguments.to or ("json" if piped else for_suffix(Path(arguments.target).suffix))
    reading = load_source(arguments.source, arguments)
    data, notices = formats.dump(reading.result or reading.problem, name)
    if piped:
        sys.stdout.buffer.write(data)
    else:
        write_bytes(arguments.target, data)
    tell(notices)
