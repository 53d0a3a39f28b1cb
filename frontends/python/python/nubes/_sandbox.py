"""A local stand-in for the platform."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from . import _native
from ._durations import Duration, seconds
from ._errors import ConfigurationError, InvalidInputError
from ._session import encode


class SandboxInstance(NamedTuple):
    """An instance as it truly is. `params` are keyed by the API's codes."""

    uid: str
    name: str
    service: str
    status: str
    deleted: bool
    params: dict[str, Any]


class SandboxJob(NamedTuple):
    """A job that was submitted. `instance` is a name."""

    uid: str
    operation: str
    instance: str
    service: str
    params: dict[str, str]


class Sandbox:
    """An empty account on a loopback port, for scripts and tests.

    Inside a `with` block the `NUBES_*` variables point at it, so every client that is made there,
    in child processes too, talks to it. `job_length` is how long each job takes,
    and `deletion_wait` how long a vDC and the like must be suspended before a delete.
    """

    def __init__(
        self, *, job_length: Duration = 0, deletion_wait: Duration = 0
    ) -> None:
        given = {"job_length": job_length, "deletion_wait": deletion_wait}
        times = {
            name: seconds(name, it, ConfigurationError) for name, it in given.items()
        }
        try:
            self._sandbox = _native.Sandbox(
                encode({name: f"{round(it * 1000)}ms" for name, it in times.items()})
            )
        except ValueError as cause:
            raise ConfigurationError(f"the sandbox did not start: {cause}") from None
        self.endpoint: str = self._control("endpoint")
        self.token: str = self._control("token")
        self._outside: dict[str, str | None] = {}

    def __enter__(self) -> Self:
        inside = {
            "NUBES_API_ENDPOINT": self.endpoint,
            "NUBES_API_TOKEN": self.token,
            # A profile would outrank the other two, and lead to a real account.
            "NUBES_PROFILE": "",
        }
        self._outside = {name: os.environ.get(name) for name in inside}
        os.environ.update(inside)
        return self

    def __exit__(self, *_: object) -> None:
        for name, value in self._outside.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
        self.close()

    def close(self) -> None:
        """Stops it, and forgets all that it held."""
        self._sandbox.close()

    def seed(
        self, service: str, name: str, params: Mapping[str, object] | None = None
    ) -> str:
        """Adds a running instance with no job, and gives its UUID. `params` are keyed by code."""
        return str(self._control({"seed": [service, name, params or {}]}))

    def drift(self, instance: str, params: Mapping[str, object]) -> None:
        """Changes an instance's parameters behind the client's back."""
        self._control({"drift": [instance, params]})

    def fail_job(
        self, reason: str, *, operation: str | None = None, instance: str | None = None
    ) -> None:
        """Makes the next job that matches fail."""
        effect = {"fail": {"stage": "Deploy", "reason": reason}}
        self._control(
            {
                "fail_job": {
                    "effect": effect,
                    "operation": operation,
                    "instance": instance,
                }
            }
        )

    def instances(self) -> list[SandboxInstance]:
        """Every instance, deleted ones too, oldest first."""
        rows = self._control("instances")
        return [
            SandboxInstance._make(map(row.get, SandboxInstance._fields)) for row in rows
        ]

    def jobs(self) -> list[SandboxJob]:
        """Every job, oldest first."""
        rows = self._control("jobs")
        return [SandboxJob._make(map(row.get, SandboxJob._fields)) for row in rows]

    def _control(self, order: object) -> Any:
        try:
            return json.loads(self._sandbox.control(encode(order)))
        except ValueError as cause:
            raise InvalidInputError(f"the sandbox refused: {cause}") from None
