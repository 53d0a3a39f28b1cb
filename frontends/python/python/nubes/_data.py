"""The base of all that holds a resource's values, and may so hold a secret."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, Self

from ._native import mask_credentials
from ._secrets import Secrets

NOT_PICKLED: Final = object()
"""Stands for a secret that a pickle has left out."""


class _HasDict:
    """Gives each object its real `__dict__`, which `Data` covers."""


class Data(_HasDict, ABC):
    """Encoders and loggers take an object apart with `vars` or `pickle`. Neither gets a secret."""

    # The attributes that it lost in a pickle.
    _not_pickled: Sequence[str] = ()

    @abstractmethod
    def to_dict(self, *, secrets: bool = False) -> dict[str, Any]:
        """Its values and outputs as plain data. Secrets are left out unless they are asked for."""

    @abstractmethod
    def _dump(self) -> dict[str, Any]:
        """Its values by the engine's keys."""

    def _stored(self) -> dict[str, Any]:
        return super().__dict__

    if not TYPE_CHECKING:

        @property
        def __dict__(self) -> dict[str, Any]:
            return self.to_dict()

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(self._stored().keys() - vars(self).keys())]

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._stored().update(state)

    # A copy stays in this process, so it keeps its secrets.
    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__setstate__(self._stored())
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        twin.__setstate__(copy.deepcopy(self._stored(), memo))
        return twin


def plain(value: Any, secrets: bool) -> Any:
    """As built-in types. Without `secrets`, the credentials in URLs are masked."""
    if isinstance(value, Data):
        return value.to_dict(secrets=secrets)
    if isinstance(value, Mapping):
        return {key: plain(member, secrets) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, secrets) for item in value]
    if isinstance(value, str):
        return str.__str__(value) if secrets else mask_credentials(value)
    return value


def snapshot(value: Any) -> Any:
    """A copy that no later change reaches, and whose values no traceback shows."""
    if isinstance(value, Data):
        value = value._dump()
    if isinstance(value, Mapping):
        return Secrets((key, snapshot(member)) for key, member in value.items())
    return [snapshot(it) for it in value] if isinstance(value, list | tuple) else value
