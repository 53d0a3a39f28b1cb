"""What the blocking and the asyncio client share: settings, and the messages of a call."""

from __future__ import annotations

import json
import logging
import os
import sys
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, Literal

from . import _native, _numbers
from ._display import Display
from ._errors import ConfigurationError, InvalidInputError, exception
from ._model import Record
from ._results import Event

_log = logging.getLogger("nubes")


class Session:
    def __init__(
        self,
        *,
        profile: str | None = None,
        endpoint: str | None = None,
        token: str | None = None,
        token_file: str | os.PathLike[str] | None = None,
        insecure: bool | None = None,
        ca_file: str | os.PathLike[str] | None = None,
        user_agent: str | None = None,
        log_level: Literal["none", "info", "debug"] | None = None,
        request_timeout: float | None = None,
        max_requests: int | None = None,
        timeout: float | None = None,
        vault_secrets: bool = True,
        progress: Callable[[Event], object] | bool = True,
    ) -> None:
        """Settings that are left out come from the `NUBES_*` variables. Nothing is sent yet.

        `request_timeout` is the seconds to wait for an answer, a minute by default, and `timeout`
        the seconds to wait for each job, an hour by default. `vault_secrets` says
        whether an instance's secrets are read with it. `progress` is a function that takes each
        event, or whether to show progress when standard error is a terminal.
        """
        options = {
            "profile": profile,
            "endpoint": endpoint,
            "token": token,
            "token_file": token_file,
            "insecure": insecure,
            "ca_file": ca_file,
            "user_agent": user_agent,
            "log_level": log_level,
            "request_timeout": request_timeout,
            "max_requests": max_requests,
            "timeout": timeout,
            "vault_secrets": vault_secrets,
        }
        try:
            self._connection = _native.Connection(encode(options))
        except (ValueError, InvalidInputError) as cause:
            raise ConfigurationError(str(cause)) from None
        shown = progress is True and sys.stderr is not None and sys.stderr.isatty()
        self._display = Display(sys.stderr) if shown else None
        self._progress = progress if callable(progress) else self._display

    def close(self) -> None:
        """Stops the calls under way, whose jobs go on, and frees the client's threads."""
        self._connection.close()

    def _submit(self, request: object, ticket: int | None) -> _native.Task:
        text = encode(request)
        try:
            return self._connection.submit(text, ticket)
        except ValueError as cause:
            raise ConfigurationError(f"the client cannot be used: {cause}") from None

    def _sort(self, text: str) -> dict[str, Any] | None:
        """Deals with progress, warnings and errors, and gives back any other message."""
        message: dict[str, Any] = _numbers.loads(text)
        if "event" in message:
            event = Event(**message["event"])
            level = logging.DEBUG if event.kind == "stage_message" else logging.INFO
            _log.log(level, "%s", event.text)
            if self._progress is not None:
                self._progress(event)
        elif "warning" in message:
            self._clear_display()
            _log.warning("%s", message["warning"])
        elif "error" in message:
            raise exception(message["error"])
        else:
            return message
        return None

    def _finish(self, task: _native.Task) -> None:
        task.cancel()
        self._clear_display()

    def _clear_display(self) -> None:
        if self._display is not None:
            self._display.clear()


def encode(value: object) -> str:
    try:
        return _numbers.unmark(_ENCODER.encode(value))
    except (TypeError, ValueError) as cause:
        raise InvalidInputError(str(cause)) from None


def _plain(value: object) -> object:
    if isinstance(value, Record):
        return value._dump()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Decimal):
        return _numbers.mark(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent to the platform")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)
