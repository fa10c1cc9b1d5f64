"""The back end that sends jobs to `grace-dash worker` processes, through Celery and Redis."""

import secrets
import time
from contextlib import suppress
from typing import Any

import msgspec
from kombu.exceptions import OperationalError
from redis import RedisError

from grace_dash.errors import GraceError
from grace_dash.runs import broker
from grace_dash.runs.job import ACTIVE, Job, Report, Stop, Update

NO_WORKER = "No worker is alive. Start one with “grace-dash worker” and the same broker."
LOST = "The worker stopped answering: it was killed, or its machine is out of reach."


class RemotePool:
    """Every wait ends: with an answer, or with word that the broker or the workers are gone."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._redis: Any = broker.connect(address)
        self._celery = broker.celery_app(address)
        self._waiting: list[str] = []

    def capacity(self) -> int:
        try:
            workers = list(self._redis.scan_iter(broker.worker_key("*"), count=1000))
            slots = sum(int(size or 0) for size in self._redis.mget(workers)) if workers else 0
        except RedisError as error:
            raise GraceError(broker.unreachable(self._address, error)) from None
        if not slots:
            raise GraceError(NO_WORKER)
        return slots

    def run(self, job: Job, report: Report, stop: Stop) -> Update:
        name = secrets.token_hex(16)
        self._waiting.append(name)
        try:
            self.capacity()
            self._redis.set(broker.job_key(name), msgspec.msgpack.encode(job), ex=broker.LEASE_SECONDS)
            self._celery.send_task(broker.TASK, [name])
            return self._follow(name, report, stop)
        except GraceError as error:
            return Update("failed", str(error))
        except (RedisError, OperationalError) as error:
            return Update("failed", broker.unreachable(self._address, error))
        finally:
            with suppress(ValueError):
                self._waiting.remove(name)
            with suppress(RedisError):
                self._redis.delete(broker.job_key(name), broker.updates_key(name))

    def prepare(self) -> None:
        """The workers keep themselves ready."""

    def close(self) -> None:
        self._celery.close()
        self._redis.close()

    def _follow(self, name: str, report: Report, stop: Stop) -> Update:
        heard = renewed = time.monotonic()
        waiting, asked = True, False
        while True:
            if popped := self._redis.blpop([broker.updates_key(name)], timeout=0.1):
                heard = time.monotonic()
                if waiting:
                    waiting = False
                    self._waiting.remove(name)
                if popped[1]:  # an empty one only shows that the worker lives
                    update = msgspec.msgpack.decode(popped[1], type=Update)
                    if update.state == "stopped" and not asked:
                        why = "The worker was shut down, or lost touch with the broker."
                        return msgspec.structs.replace(update, state="interrupted", stage=why)
                    if update.state not in ACTIVE:
                        return update
                    report(update)
            elif time.monotonic() - heard > broker.SILENCE_SECONDS:
                return Update("interrupted", LOST)
            elif waiting:
                report(Update("queued", place=self._waiting.index(name) + 1))
            if not asked and stop():
                if waiting:
                    return Update("stopped")
                asked = True
                self._redis.delete(broker.job_key(name))
            if time.monotonic() - renewed > broker.BEAT_SECONDS:
                renewed = time.monotonic()
                self._redis.expire(broker.job_key(name), broker.LEASE_SECONDS)
                if waiting and self.capacity() and self._redis.llen(broker.QUEUE):
                    heard = renewed  # once the queue is empty, some worker has the job and must speak
