"""A Celery worker. It hands each job to the same pool of solver processes that a lone server uses."""

import logging
import secrets
import socket
import threading
import time
from contextlib import suppress

import msgspec
from celery import signals
from redis import RedisError

from grace_dash.errors import GraceError
from grace_dash.runs import broker
from grace_dash.runs.config import Config
from grace_dash.runs.job import Job, Update
from grace_dash.runs.local import LocalPool


class Worker:
    def __init__(self, address: str, config: Config) -> None:
        self._address = address
        self._name = f"{secrets.token_hex(4)}@{socket.gethostname()}"
        self._redis = broker.connect(address)
        self._pool = LocalPool(config.workers, config.memory)
        self._closing = threading.Event()

    def serve(self) -> None:
        """Take jobs until Ctrl-C or SIGTERM. Those under way then end with what they have found."""
        try:
            self._redis.ping()
        except RedisError as error:
            raise GraceError(broker.unreachable(self._address, error)) from None
        app = broker.celery_app(self._address)
        app.task(name=broker.TASK, shared=False)(self._take)
        beating = threading.Thread(target=self._beat, daemon=True)
        signals.worker_ready.connect(lambda **_: beating.start(), weak=False)
        signals.worker_shutting_down.connect(lambda **_: self._closing.set(), weak=False)
        try:
            self._pool.prepare()
            app.Worker(
                hostname=self._name,
                pool="threads",  # the one pool that runs jobs side by side on Windows too
                concurrency=self._pool.capacity(),
                quiet=True,
                redirect_stdouts=False,
                without_gossip=True,
                without_mingle=True,
                without_heartbeat=True,
            ).start()
        finally:
            self._closing.set()
            self._pool.close()
            if beating.is_alive():
                beating.join(broker.BEAT_SECONDS)

    def _beat(self) -> None:
        key, size = broker.worker_key(self._name), self._pool.capacity()

        def beat() -> None:
            with suppress(RedisError):  # Celery reports it, and connects again
                self._redis.set(key, size, ex=broker.SILENCE_SECONDS)

        beat()
        print(f"Worker {self._name} is ready; solves at once: {size}.", flush=True)
        while not self._closing.wait(broker.BEAT_SECONDS):
            beat()
        with suppress(RedisError):
            self._redis.delete(key)

    def _take(self, name: str) -> None:
        spoke = time.monotonic()

        def say(message: bytes) -> None:
            nonlocal spoke
            spoke, key = time.monotonic(), broker.updates_key(name)
            together = self._redis.pipeline()
            together.rpush(key, message)
            together.expire(key, broker.LEASE_SECONDS)
            together.execute()

        def report(update: Update) -> None:
            say(msgspec.msgpack.encode(update))

        def stop() -> bool:
            if time.monotonic() - spoke > broker.BEAT_SECONDS:
                say(b"")
            return self._closing.is_set() or not self._redis.exists(broker.job_key(name))

        try:
            if isinstance(job := self._redis.get(broker.job_key(name)), bytes):
                report(self._pool.run(msgspec.msgpack.decode(job, type=Job), report, stop))
        except msgspec.DecodeError:
            report(
                Update("failed", "The worker cannot read this job: give it the same release of grace-dash.")
            )
        except RedisError as error:
            logging.getLogger(__name__).error(broker.unreachable(self._address, error))
