"""How a server, a batch or a worker is set up."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from grace_dash import limits
from grace_dash.errors import InputError
from grace_dash.solver import cores


@dataclass(frozen=True)
class Config:
    """`hosts` are the names by which a proxy is reached, `memory` is the most bytes that one solve may use.

    With a `broker`, solves run on `grace-dash worker` processes. With a `token`, every visitor must show it.
    Without one, only this machine is served, unless `public` lets everyone in.

    >>> Config(prefix="grace").prefix
    '/grace/'
    """

    folder: Path = field(default_factory=lambda: platformdirs.user_data_path("grace-dash", appauthor=False))
    broker: str | None = None
    workers: int = field(default_factory=cores)
    memory: int = limits.RUN_MEMORY_BYTES
    prefix: str = "/"
    hosts: tuple[str, ...] = ()
    token: str | None = None
    public: bool = False
    lessons: Path | None = None

    def __post_init__(self) -> None:
        if self.workers < 1:
            raise InputError(f"The number of workers is 1 or more, not {self.workers}.")
        if self.memory < 1:
            raise InputError("The memory of a solve is a positive number of megabytes.")
        if self.broker and not self.broker.startswith(("redis://", "rediss://")):
            raise InputError("The broker is a Redis address, such as redis://localhost:6379/0.")
        object.__setattr__(self, "prefix", "/".join(["", *filter(None, self.prefix.split("/")), ""]))

    @property
    def cookie_path(self) -> str:
        """The prefix without its last slash, so that cookies come with an address typed without it."""
        return self.prefix.rstrip("/") or "/"

    @classmethod
    def from_environment(cls, **given: Any) -> "Config":
        """The settings in the `GRACE_DASH_*` variables, under those given that are not None."""
        found: dict[str, Any] = {}
        for name, (variable, convert) in _VARIABLES.items():
            if text := os.environ.get(variable):
                try:
                    found[name] = convert(text)
                except ValueError:
                    raise InputError(f"{variable} is a whole number, not {text!r}.") from None
        return cls(**found | {name: value for name, value in given.items() if value is not None})


def megabytes(text: str) -> int:
    return int(text) * limits.MB


_VARIABLES: dict[str, tuple[str, Any]] = {
    "folder": ("GRACE_DASH_DATA", Path),
    "broker": ("GRACE_DASH_BROKER", str),
    "workers": ("GRACE_DASH_WORKERS", int),
    "memory": ("GRACE_DASH_MEMORY", megabytes),
    "prefix": ("GRACE_DASH_PREFIX", str),
    "hosts": ("GRACE_DASH_HOSTS", lambda text: tuple(text.replace(",", " ").split())),
    "lessons": ("GRACE_DASH_LESSONS", Path),
    "token": ("GRACE_DASH_TOKEN", str),
}
