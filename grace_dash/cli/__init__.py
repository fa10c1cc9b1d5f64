"""The command line. Each command is a module with `add_arguments` and `run`, loaded only when it is used."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from grace_dash.errors import GraceError, InputError
from grace_dash.solver import winding_down

COMMANDS = {
    "serve": "open the app in a browser (the default)",
    "solve": "find the causal graphs that fit a measured graph",
    "undersample": "show what a causal graph looks like at a rate",
    "convert": "write a graph file in another format",
    "estimate": "estimate a measured graph from time series",
    "report": "write a result as a self-contained HTML report",
    "lessons": "check the claims of a teacher's own lessons",
    "batch": "solve many problems on all cores",
    "worker": "run solves for a server or a batch, through a broker",
}
_BAD_INPUT = (InputError, FileNotFoundError, IsADirectoryError, NotADirectoryError)


def launch() -> None:
    """Run the command as a process, which does not wait for clingo to finish work that no one needs."""
    code = main()
    if winding_down():
        sys.stdout.flush()
        os._exit(code)
    sys.exit(code)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. Any answer exits 0, bad input 2, and another failure 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows code page lacks arrows and most alphabets
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    parser = argparse.ArgumentParser(
        prog="grace-dash", description="Find the causal graphs behind an undersampled measurement."
    )
    if words[0] == "--version":
        print(f"grace-dash {version('grace-dash')}")
        return 0
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        if name == words[0]:
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        code = arguments.run(arguments) or 0
        sys.stdout.flush()
        return code
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (GraceError, OSError) as error:
        print(f"grace-dash: {error}", file=sys.stderr)
        return 2 if isinstance(error, _BAD_INPUT) else 1
    except KeyboardInterrupt:
        return 130
