"""What a server or a batch shares with its workers: a Celery queue, and three kinds of Redis key.

A task carries only a job's name, as JSON. The job itself stands under `job_key` for as long as its sender
wants it done: deleting the key stops the job, and so does the sender's death, since the key then expires.
Updates come back on the list `updates_key`. Each worker keeps a `worker_key` alive. Nothing is pickled.
"""

from urllib.parse import urlsplit

import redis
from celery import Celery

from grace_dash.errors import InputError

TASK = "grace_dash.solve"
BEAT_SECONDS = 1
SILENCE_SECONDS = 10
"""A worker that has not been heard for so long is taken to be dead."""
LEASE_SECONDS = 30
"""And likewise a sender."""
QUEUE = "grace-dash"
_TIMEOUTS = {"socket_timeout": SILENCE_SECONDS, "socket_connect_timeout": 3}


def job_key(name: str) -> str:
    return f"grace-dash:job:{name}"


def updates_key(name: str) -> str:
    return f"grace-dash:updates:{name}"


def worker_key(name: str) -> str:
    return f"grace-dash:worker:{name}"


def connect(broker: str) -> redis.Redis:
    try:
        return redis.Redis.from_url(broker, **_TIMEOUTS)
    except ValueError as error:
        raise InputError(f"The broker's address is not valid: {error}.") from None


def celery_app(broker: str) -> Celery:
    app = Celery("grace_dash", broker=broker, set_as_current=False)
    app.conf.update(
        task_serializer="json",
        accept_content=["json"],
        task_ignore_result=True,
        task_default_queue=QUEUE,
        task_publish_retry=False,
        task_acks_late=True,  # with the next setting, a busy worker leaves waiting jobs to the others
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_transport_options=dict(_TIMEOUTS),
    )
    return app


def unreachable(broker: str, error: Exception) -> str:
    """Why the broker cannot be used, without the password in its address."""
    place = urlsplit(broker).netloc.rpartition("@")[2]
    return f"The broker at {place} cannot be used: {str(error).rstrip('.')}."
