"""Values that a program can use and that no `repr` shows. The SDK says what is a secret."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._errors import Error, UnavailableError
from ._native import mask_credentials

HIDDEN = "<hidden>"


class Secret(str):
    """A `str` in all but its `repr`."""

    def __repr__(self) -> str:
        return HIDDEN


class Url(str):
    """A `str` whose `repr` masks the credentials in it."""

    def __repr__(self) -> str:
        return repr(mask_credentials(self))


class Secrets(dict[str, Any]):
    """A `dict` whose `repr` shows only its keys. To read one of `expected` that it lacks raises."""

    def __init__(
        self,
        values: Mapping[str, Any] | Iterable[tuple[str, Any]] = (),
        expected: Sequence[str] = (),
    ) -> None:
        super().__init__(values)
        self._expected = expected

    def __missing__(self, name: str) -> Any:
        raise unread(name) if name in self._expected else KeyError(name)

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self or name in self._expected else default

    def __repr__(self) -> str:
        return f"Secrets({list(self)})"


def hide(value: Any) -> Any:
    """The secret `value`, with no part of it in a `repr`."""
    if isinstance(value, Mapping):
        return Secrets((key, hide(member)) for key, member in value.items())
    if isinstance(value, list):
        return [hide(item) for item in value]
    return Secret(value) if isinstance(value, str) else value


def hide_credentials(value: Any) -> Any:
    """`value`, with the credentials of its URLs in no `repr`."""
    if isinstance(value, dict):
        return {key: hide_credentials(member) for key, member in value.items()}
    if isinstance(value, list):
        return [hide_credentials(item) for item in value]
    return Url(value) if has_credentials(value) else value


def has_credentials(value: Any) -> bool:
    """Whether a URL in this plain data has some."""
    if isinstance(value, Mapping):
        return any(map(has_credentials, value.values()))
    if isinstance(value, list | tuple):
        return any(map(has_credentials, value))
    return isinstance(value, str) and mask_credentials(value) != value


def unread(name: str) -> Error:
    error = UnavailableError(
        f"the secret {name} was not read: the vault did not answer, or does not hold it"
    )
    error.attribute = name
    return error


def not_pickled(name: str) -> Error:
    error = UnavailableError(
        f"{name} holds a secret, which a pickle leaves out. Set it again, or `get` the resource"
    )
    error.attribute = name
    return error
