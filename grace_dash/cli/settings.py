"""The flags that say how to solve, shared by `solve` and `batch`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from grace_dash.problem import Problem
from grace_dash.result import Settings


def add_settings_arguments(parser: ArgumentParser) -> None:
    default = Settings()
    parser.add_argument(
        "--exact", action="store_true", help="take the measured graph literally; there may be no member"
    )
    parser.add_argument(
        "--min-rate", type=int, metavar="N", help="the lowest rate (default: the file's, or 1)"
    )
    parser.add_argument("--max-rate", type=int, metavar="N", help="the highest (default: the file's, or 20)")
    parser.add_argument(
        "--limit", type=int, default=default.limit, metavar="N", help="list at most N members (%(default)s)"
    )
    parser.add_argument(
        "--time-limit", type=float, default=default.time_limit, metavar="S", help="seconds (%(default)s)"
    )
    parser.add_argument(
        "--tolerance",
        type=float,
        default=default.tolerance,
        metavar="C",
        help="also admit graphs that cost at most C more than the best",
    )


def settings_from(arguments: Namespace) -> Settings:
    return Settings(arguments.exact, arguments.limit, arguments.time_limit, arguments.tolerance)


def with_rates(problem: Problem, lowest: int | None, highest: int | None) -> Problem:
    """The problem with each end of its range of rates replaced, where one is given."""
    low, high = problem.rates
    return replace(problem, rates=(low if lowest is None else lowest, high if highest is None else highest))
