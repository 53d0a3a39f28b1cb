"""What the blocking and the asyncio client share: settings, and the messages of a call."""

from __future__ import annotations

import json
import logging
import os
import sys
from collections.abc import Callable, Mapping
from datetime import timedelta
from decimal import Decimal
from typing import Any, Literal, Never

from . import _native, _numbers
from ._data import Data
from ._display import Display
from ._durations import Duration, seconds
from ._errors import ConfigurationError, InvalidInputError, exception
from ._results import Event
from ._secrets import Secrets, hide

_log = logging.getLogger("nubes")

_PATH = (str, os.PathLike)
# What each setting takes, apart from `None`, and how to say that.
_TYPES: dict[str, tuple[type | tuple[type, ...], str]] = {
    "profile": (str, "text"),
    "api_endpoint": (str, "text"),
    "api_token": (str, "text"),
    "api_token_file": (_PATH, "a path"),
    "insecure": (bool, "True or False"),
    "ca_file": (_PATH, "a path"),
    "user_agent": (str, "text"),
    "log_level": (str, '"none", "info" or "debug"'),
    "max_requests": (int, "a whole number"),
    "vault_secrets": (bool, "True or False"),
}


class Session:
    def __init__(
        self,
        *,
        profile: str | None = None,
        api_endpoint: str | None = None,
        api_token: str | None = None,
        api_token_file: str | os.PathLike[str] | None = None,
        insecure: bool | None = None,
        ca_file: str | os.PathLike[str] | None = None,
        user_agent: str | None = None,
        log_level: Literal["none", "info", "debug"] | None = None,
        request_timeout: Duration | None = None,
        max_requests: int | None = None,
        timeout: Duration | None = None,
        vault_secrets: bool = True,
        progress: Callable[[Event], object] | bool = True,
        endpoint: str | None = None,
        token: str | None = None,
        token_file: str | os.PathLike[str] | None = None,
        **unknown: Never,
    ) -> None:
        """Settings that are left out come from the `NUBES_*` variables. Nothing is sent yet.

        `endpoint`, `token` and `token_file` are short for the names with `api_`. `request_timeout`
        is how long to wait for an answer, a minute by default, and `timeout` how long to wait for
        each job, an hour by default. Both take a `timedelta`, text such as `"90s"`, or seconds.
        `vault_secrets` says whether an instance's secrets are read with it. `progress` is a function
        that takes each event, or whether to show progress when standard error is a terminal.
        """
        # A traceback may show the variables of this frame.
        api_token, token, unknown = hide(api_token), hide(token), hide(unknown)
        options = Secrets(
            {
                "profile": profile,
                "api_endpoint": _either("endpoint", endpoint, api_endpoint),
                "api_token": _either("token", token, api_token),
                "api_token_file": _either("token_file", token_file, api_token_file),
                "insecure": insecure,
                "ca_file": ca_file,
                "user_agent": user_agent,
                "log_level": log_level,
                "request_timeout": _seconds("request_timeout", request_timeout),
                "max_requests": max_requests,
                "timeout": _seconds("timeout", timeout),
                "vault_secrets": vault_secrets,
            }
        )
        for name in unknown:
            takes = ", ".join([*options, "progress"])
            raise ConfigurationError(
                f"a client has no setting {name}; it takes {takes}"
            )
        _check_types(options)
        if not (callable(progress) or isinstance(progress, bool | None)):
            raise ConfigurationError("progress must be a function, True or False")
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

    def _submit(self, request: Secrets, ticket: int | None) -> _native.Task:
        text = hide(encode(request))
        try:
            return self._connection.submit(text, ticket)
        except ValueError as cause:
            raise ConfigurationError(f"the client cannot be used: {cause}") from None

    def _sort(self, text: str) -> dict[str, Any] | None:
        """Deals with progress, warnings and errors, and gives back any other message."""
        message = Secrets(_numbers.loads(text))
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


def _either(name: str, short: object, full: object) -> object:
    if short is not None and full is not None:
        raise ConfigurationError(
            f"{name} and api_{name} are one setting; give only one"
        )
    return full if short is None else short


def _seconds(name: str, duration: object) -> float | None:
    return None if duration is None else seconds(name, duration, ConfigurationError)


def _check_types(options: Secrets) -> None:
    for name, (expected, words) in _TYPES.items():
        given = type(options[name])
        is_flag_for_number = given is bool and expected is int
        fits = issubclass(given, expected) and not is_flag_for_number
        if options[name] is not None and not fits:
            raise ConfigurationError(f"{name} must be {words}, not a {given.__name__}")


def encode(value: object) -> str:
    try:
        return _numbers.unmark(_ENCODER.encode(value))
    except (TypeError, ValueError) as cause:
        raise InvalidInputError(str(cause)) from None


def _plain(value: object) -> object:
    if isinstance(value, Data):
        return value._dump()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Decimal):
        return _numbers.mark(value)
    if isinstance(value, timedelta):
        return f"{value // timedelta(milliseconds=1)}ms"
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent to the platform")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)
