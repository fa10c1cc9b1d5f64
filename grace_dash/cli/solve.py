"""`grace-dash solve`: a readable summary, or the result document alone."""

import signal
import sys
import threading
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from grace_dash import provenance
from grace_dash.cli.output import STANDARD_OUTPUT, save
from grace_dash.cli.settings import add_settings_arguments, settings_from, with_rates
from grace_dash.cli.source import add_reading_arguments, load_source
from grace_dash.graph import Pair
from grace_dash.result import Progress, Result, rates_in_words
from grace_dash.solver import solve

_MEMBERS_SHOWN = 10
_EDGES_SHOWN = 60


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help='a graph file, - for standard input, or "A -> B; B <-> C"'
    )
    add_settings_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the result document, and nothing else")
    parser.add_argument("-o", "--output", metavar="FILE", help="also save the result document")
    add_reading_arguments(parser)


def run(arguments: Namespace) -> None:
    settings = settings_from(arguments)
    problem = with_rates(
        load_source(arguments.file, arguments).problem, arguments.min_rate, arguments.max_rate
    )
    interrupted, line = threading.Event(), _ProgressLine()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())  # Ctrl-C keeps what was found
    try:
        result = solve(problem, **asdict(settings), progress=line.show, stop=interrupted.is_set)
    finally:
        signal.signal(signal.SIGINT, usual)
        line.clear()
    try:
        if arguments.output not in (None, STANDARD_OUTPUT):
            save(result, arguments.output)
    finally:  # neither a full disk nor a closed pipe may cost the other copy of the answer
        if arguments.json or arguments.output == STANDARD_OUTPUT:
            save(result)
        else:
            print(summary(result))


def summary(result: Result) -> str:
    lines = [f"{result.headline()}.", *result.caveats()]
    lines += [f"From the estimate: {notice}" for notice in provenance.notices(result.problem)]
    lines.append(f"Status: {result.status}, in {result.seconds:.2f} s.")
    shared: set[Pair] = set()
    if len(result.members) > 1 and result.certain is not None and result.certain.directed.any():
        shared = set(result.certain.directed_edges)
        lines += ["", f"In every member: {_arrows(result.certain.directed_edges)}", "Beside those:"]
    elif len(result.members):
        lines.append("")
    for number, member in enumerate(result.members.take(slice(_MEMBERS_SHOWN)), start=1):
        own = _arrows([edge for edge in member.edges if edge not in shared])
        lines.append(f"{number:2}. {rates_in_words(member.rates)}, cost {member.cost:.10g}: {own}")
    if (more := len(result.members) - _MEMBERS_SHOWN) > 0:
        lines.append(f"… and {more:,} more; --json lists them all.")
    return "\n".join(lines)


def _arrows(edges: list[Pair]) -> str:
    shown = "; ".join(f"{source} -> {target}" for source, target in edges[:_EDGES_SHOWN]) or "no edge"
    return shown if len(edges) <= _EDGES_SHOWN else f"{shown}; … ({len(edges):,} edges)"


class _ProgressLine:
    """One line that rewrites itself on a terminal; in a log, a line every few seconds."""

    def __init__(self) -> None:
        self._live, self._width, self._due = sys.stderr.isatty(), 0, 1.0

    def show(self, progress: Progress) -> None:
        cost = "" if progress.cost is None else f", best cost {progress.cost:.10g}"
        text = f"{progress.seconds:5.1f} s  {progress.stage}: {progress.members:,} so far{cost}"
        if self._live:
            print(f"\r{text:{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = len(text)
        elif progress.seconds >= self._due:
            print(text, file=sys.stderr, flush=True)
            self._due += 5

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
