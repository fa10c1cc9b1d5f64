"""Runs Dash's background callbacks on threads of the server.

The solve callback hands its work to a warm process or a Celery worker and then only follows it, so a thread
is enough, and the solve outlasts the page that started it. A poll waits for news, so an answer is shown the
moment it exists.
"""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from dash.background_callback.managers import BaseBackgroundCallbackManager
from flask import copy_current_request_context

POLL_SECONDS = 1
ABANDONED_SECONDS = 10


class _Abandoned(Exception):
    """No page is listening any more."""


@dataclass
class _Call:
    changed: threading.Condition = field(default_factory=threading.Condition)
    progress: list[Any] | None = None
    output: Any = BaseBackgroundCallbackManager.UNDEFINED


class ThreadManager(BaseBackgroundCallbackManager):
    """For callbacks with one `progress` output. A callback ends when its page stops asking for news."""

    def __init__(self) -> None:
        self._calls: dict[str, _Call] = {}
        super().__init__(cache_by=None)

    def make_job_fn(
        self, fn: Callable[..., Any], progress: bool, key: str | None = None
    ) -> Callable[..., Any]:
        return fn

    def build_cache_key(self, fn: Callable[..., Any], args: Any, *rest: Any, **more: Any) -> str:
        return super().build_cache_key(fn, [], *rest, **more)  # it is random anyway, and a problem is large

    def call_job_fn(self, key: str, job_fn: Callable[..., Any], args: list[Any], context: Any) -> str:
        call = self._calls[key] = _Call()

        def set_progress(value: Any) -> None:
            with call.changed:
                taken = call.changed.wait_for(lambda: not call.progress or gone(), ABANDONED_SECONDS)
                if not taken or gone():
                    raise _Abandoned
                call.progress = [value]
                call.changed.notify_all()

        def gone() -> bool:
            return key not in self._calls

        @copy_current_request_context
        def run() -> None:
            try:
                output = job_fn(set_progress, *args)
            except _Abandoned:
                return self.terminate_job(key)
            except Exception as error:
                logging.getLogger(__name__).exception("A background callback failed")
                output = {"background_callback_error": {"msg": str(error), "tb": ""}}
            with call.changed:
                call.output, call.progress = output, None
                call.changed.notify_all()
                call.changed.wait_for(gone, ABANDONED_SECONDS)
            return self.terminate_job(key)

        threading.Thread(target=run, daemon=True).start()
        return key

    def get_progress(self, key: str) -> list[Any] | None:
        if not (call := self._calls.get(key)):
            return None
        with call.changed:
            call.changed.wait_for(lambda: call.progress or self.result_ready(key), POLL_SECONDS)
            progress, call.progress = call.progress, None
            call.changed.notify_all()
        return progress

    def result_ready(self, key: str) -> bool:
        return self.get_result(key, None) is not self.UNDEFINED

    def get_result(self, key: str, job: str | None) -> Any:
        call = self._calls.get(key)
        return call.output if call else self.UNDEFINED

    def job_running(self, job: str) -> bool:
        return job in self._calls

    def terminate_job(self, job: str) -> None:
        if call := self._calls.pop(job, None):
            with call.changed:
                call.changed.notify_all()

    def get_updated_props(self, key: str) -> dict[str, Any]:
        return {}
