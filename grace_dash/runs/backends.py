"""The choice between this machine and the workers behind a broker."""

from importlib.util import find_spec

from grace_dash.errors import GraceError
from grace_dash.runs.config import Config
from grace_dash.runs.job import Backend
from grace_dash.runs.local import LocalPool


def require_celery() -> None:
    if not (find_spec("celery") and find_spec("redis")):
        raise GraceError('A broker needs the optional packages: in a clone, pip install ".[celery]"')


def open_backend(config: Config) -> Backend:
    if not config.broker:
        return LocalPool(config.workers, config.memory)
    require_celery()
    from grace_dash.runs.remote import RemotePool

    return RemotePool(config.broker)
