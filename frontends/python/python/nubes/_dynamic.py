"""A resource of a type that has no class."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any, Self

from ._data import NOT_PICKLED, plain, snapshot
from ._description import VAULT, Description, secret_output
from ._native import secret_attributes
from ._secrets import (
    Secrets,
    has_credentials,
    hide,
    hide_credentials,
    not_pickled,
    unread,
)

_OWN = ("type_name", "attributes", "id")

_secret_attributes = cache(secret_attributes)


class Dynamic(Description):
    """A resource of any type, by attribute names: `Dynamic("redis", resource_name="cache")`.

    The type is a name in the catalog or, for a service that the catalog lacks, the service's id.
    `id="cache"` stands for one that exists. `it["name"]` and `it.name` are the same attribute.
    """

    # As the engine last said: the attributes that hold a secret, and those that it fills.
    _secret: Sequence[str] | None = None
    _from_vault: Sequence[str] = ()

    def __init__(self, type_name: str, /, **attributes: Any) -> None:
        self.type_name = type_name
        self.id = attributes.pop("id", "")
        self.attributes: dict[str, Any] = Secrets(attributes)

    def __getitem__(self, name: str) -> Any:
        if name in self._not_pickled and name not in self.attributes:
            raise not_pickled(name)
        if name in self._from_vault and self.attributes.get(name) is None:
            raise unread(name)
        return self.attributes[name]

    def __setitem__(self, name: str, value: Any) -> None:
        if name == "id":
            self.id = value
        else:
            self.attributes[name] = value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in _OWN:
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"{self!r} has no attribute {name!r}") from None

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or name in _OWN:
            super().__setattr__(name, value)
        else:
            self[name] = value

    def __repr__(self) -> str:
        return f"Dynamic({self.type_name!r}, id={self.id!r}, attributes={sorted(self.attributes)})"

    def __getstate__(self) -> dict[str, Any]:
        secret, kept = self._secret_keys(), Secrets()
        lost = list(self._not_pickled)
        for name, value in self.attributes.items():
            if name == VAULT:
                kept[name] = Secrets({}, list(value or ()))
            elif value is not None and (name in secret or has_credentials(value)):
                lost.append(name)
            else:
                kept[name] = value
        pickled = {"attributes": kept, "_not_pickled": lost}
        return self._stored() | self._pickled_history() | pickled

    def to_dict(self, *, secrets: bool = False) -> dict[str, Any]:
        """Its attributes as plain data. Secrets are left out unless they are asked for."""
        hidden = () if secrets else self._secret_keys()
        return {"id": self.id} | {
            name: plain(value, secrets)
            for name, value in self.attributes.items()
            if name not in hidden
        }

    def _type_name(self) -> str:
        return self.type_name

    def _secret_keys(self) -> Collection[str]:
        if self._secret is not None:
            return self._secret
        known = _secret_attributes(str(self.type_name))
        # Of a service that only the platform can describe, any value may be secret.
        return self.attributes.keys() - {"resource_name"} if known is None else known

    def _dump(self) -> dict[str, Any]:
        inputs = (name for name in self._not_pickled if name not in self._from_vault)
        return dict.fromkeys(inputs, NOT_PICKLED) | self.attributes

    def _answer(self, state: Mapping[str, Any]) -> Self:
        inputs, outputs = state.get("_secret", (self._secret or (), self._from_vault))
        answer = type(self)(self.type_name, id=state.get("id") or "")
        answer._secret, answer._from_vault = (*inputs, *outputs), outputs
        for name, value in state.items():
            if name in outputs:
                answer[name] = secret_output(name, state)
            elif name in inputs:
                answer[name] = hide(value)
            elif name not in ("id", "_secret"):
                answer[name] = hide_credentials(value)
        answer._seen = snapshot(state)
        return answer
