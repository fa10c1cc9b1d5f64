"""What `serve`, `batch` and `worker` share: the options that say where solves run, and a clean exit."""

import signal
from argparse import ArgumentParser, Namespace
from typing import Any

from grace_dash import limits
from grace_dash.runs.config import Config, megabytes


def add_work_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("where solves run")
    group.add_argument(
        "--broker", metavar="URL", help="the Redis address that workers share (GRACE_DASH_BROKER)"
    )
    group.add_argument("--workers", type=int, metavar="N", help="solves at once on this machine (all cores)")
    group.add_argument(
        "--memory",
        type=megabytes,
        metavar="MB",
        help=f"the most that one solve may use ({limits.RUN_MEMORY_BYTES // limits.MB})",
    )


def configuration(arguments: Namespace, **further: Any) -> Config:
    return Config.from_environment(
        broker=arguments.broker, workers=arguments.workers, memory=arguments.memory, **further
    )


def end_on_terminate() -> None:
    """Make SIGTERM unwind the program as Ctrl-C does, and SIGINT too where a shell had it ignored."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
