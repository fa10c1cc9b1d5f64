"""`grace-dash worker`."""

from argparse import ArgumentParser, Namespace

from grace_dash.cli.working import add_work_arguments, configuration
from grace_dash.errors import InputError
from grace_dash.runs.backends import require_celery


def add_arguments(parser: ArgumentParser) -> None:
    add_work_arguments(parser)


def run(arguments: Namespace) -> None:
    config = configuration(arguments)
    if not config.broker:
        raise InputError(
            "A worker needs a broker: give --broker redis://HOST:6379/0, or set GRACE_DASH_BROKER."
        )
    require_celery()
    from grace_dash.runs.worker import Worker

    Worker(config.broker, config).serve()
