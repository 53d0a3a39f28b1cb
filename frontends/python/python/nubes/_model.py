"""The bases of the generated classes, and their way to and from the engine's attributes."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Final, Self, TypeAlias, TypeVar

from . import _numbers
from ._errors import Error, UnavailableError

T = TypeVar("T")

Items: TypeAlias = Sequence[T]
Texts: TypeAlias = Mapping[str, str]
Json: TypeAlias = Mapping[str, Any] | Sequence[Any] | str
"""A native collection or JSON text, with the API's keys in both."""

JSON: Final = "json"
SECRET: Final = "secret"
"""The shape of an output that comes from the vault."""
_EMPTY: Mapping[str, str] = MappingProxyType({})
_USERINFO: Final = re.compile(r"(?<=://)[^/?#\s]+@")


class Secrets(dict[str, str]):
    """Secrets by name. Its `repr` shows only the names."""

    def __init__(self, values: Mapping[str, str] | None, names: Sequence[str]) -> None:
        super().__init__(values or {})
        self._names = names

    def __missing__(self, name: str) -> str:
        raise _unread(name) if name in self._names else KeyError(name)

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self or name in self._names else default

    def __repr__(self) -> str:
        return f"Secrets({list(self)})"


def _unread(name: str) -> Error:
    error = UnavailableError(
        f"the secret {name} was not read: the vault did not answer, or does not hold it"
    )
    error.attribute = name
    return error


def _secret(value: Any, state: Mapping[str, Any], name: str) -> Any:
    """The secret output `name`, with no value in its `repr` if it has several."""
    if name == "vault_secrets":
        return Secrets(value, state.get("vault_fields") or ())
    return Secrets(value, ()) if isinstance(value, dict) else value


def _plain(value: Any, secrets: bool) -> Any:
    if isinstance(value, Record):
        return value.to_dict(secrets=secrets)
    if isinstance(value, Mapping):
        return {key: _plain(member, secrets) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, secrets) for item in value]
    if isinstance(value, str) and not secrets:
        return _USERINFO.sub("<hidden>@", value)
    return value


class Record:
    """Named values, of which those left at `None` are up to the platform."""

    # By attribute: the engine's key; `JSON`, `SECRET`, a nested class or `None`; and whether it is secret.
    _members: ClassVar[Mapping[str, tuple[str, type[Record] | str | None, bool]]] = {}
    # Attributes that are never sent.
    _outputs: ClassVar[tuple[str, ...]] = ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._values() == other._values()

    def __repr__(self) -> str:
        shown = []
        for name, value in self._values().items():
            # What is not a member may be a secret under a mistyped name.
            secret = name != "id" and self._members.get(name, ("", None, True))[2]
            shown.append(f"{name}={'<hidden>' if secret else repr(value)}")
        listed = _USERINFO.sub("<hidden>@", ", ".join(shown))
        return f"{type(self).__name__}({listed})"

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            # A `None` in a secret's place would end up in a URL.
            if self._members.get(name, ("", None))[1] == SECRET:
                raise _unread(name)
            return object.__getattribute__(self, name)

    def to_dict(self, *, secrets: bool = False) -> dict[str, Any]:
        """Its values and outputs as plain data. Secrets are left out unless they are asked for."""
        hidden = {"vault_secrets", *(k for k, it in self._members.items() if it[2])}
        return {
            name: _plain(value, secrets)
            for name, value in vars(self).items()
            if name[0] != "_" and (secrets or name not in hidden)
        }

    def _fill(self, arguments: Mapping[str, Any]) -> None:
        for name, (_, shape, _) in self._members.items():
            if shape != SECRET:
                setattr(self, name, arguments.get(name))

    @classmethod
    def _load(cls, values: Mapping[str, Any]) -> Self:
        record = cls.__new__(cls)
        for name, (key, shape, _) in cls._members.items():
            value = values.get(key)
            if shape != SECRET:
                setattr(record, name, value if shape is None else _read(shape, value))
            elif value is not None:
                setattr(record, name, _secret(value, values, name))
        return record

    def _values(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).items()
            if value is not None and name[0] != "_" and name not in self._outputs
        }

    def _dump(self) -> dict[str, Any]:
        """The values by the engine's keys. A mistyped name goes too, for the engine to refuse."""
        return {
            self._members.get(name, (name,))[0]: value
            for name, value in self._values().items()
        }


def snapshot(value: Any) -> Any:
    """A copy that no later change reaches."""
    if isinstance(value, Record):
        value = value._dump()
    if isinstance(value, Mapping):
        return {key: snapshot(member) for key, member in value.items()}
    return [snapshot(it) for it in value] if isinstance(value, list | tuple) else value


def _read(shape: type[Record] | str, value: Any) -> Any:
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            value = _numbers.loads(value)
        except ValueError:
            return value
    if isinstance(shape, str):
        # A copy, so that a change made in place shows against what was read.
        return snapshot(value)
    if isinstance(value, list):
        return [_read(shape, entry) for entry in value]
    return shape._load(value) if isinstance(value, dict) else value


class Description(ABC):
    """What the verbs take and give: a typed `Resource`, or a `Dynamic` one."""

    id: str = ""
    """An instance's UUID, or `<parent UUID>/<name>`. It is empty in what no verb gave."""
    # The values that it was read with, or last sent with.
    _seen: Mapping[str, Any] | None = None

    @abstractmethod
    def _describe(self) -> tuple[str, dict[str, Any]]:
        """The type's name, and the attributes by the engine's keys."""

    @abstractmethod
    def _answer(self, state: Mapping[str, Any]) -> Self:
        """Another of the same type, with this state."""


class Resource(Record, Description):
    """An instance, a sub-resource or a modifier."""

    _type: ClassVar[str]

    @classmethod
    def existing(cls, id: str) -> Self:
        """Stands for one that exists, by the id that `get` takes, with nothing else set."""
        resource = cls._load({"id": id})
        resource._seen = None
        return resource

    @classmethod
    def _load(cls, values: Mapping[str, Any]) -> Self:
        resource = super()._load(values)
        for name in ("id", *cls._outputs):
            if values.get(name) is not None:
                setattr(resource, name, values[name])
        if "vault_secrets" in values:
            secrets = _secret(values["vault_secrets"], values, "vault_secrets")
            vars(resource)["vault_secrets"] = secrets
        resource._seen = values
        return resource

    def _describe(self) -> tuple[str, dict[str, Any]]:
        return self._type, self._dump() | {"id": self.id or None}

    def _answer(self, state: Mapping[str, Any]) -> Self:
        return self._load(state)


class Instance(Resource):
    """An instance of a service. Its outputs are empty in what no verb gave."""

    status: str = ""
    """The platform's status, such as `running` or `suspended`."""
    state_params: Mapping[str, str] = _EMPTY
    """Live parameters by code, structures as JSON, secrets masked."""
    state_params_flat: Mapping[str, str] = _EMPTY
    """The leaves of `state_params`, keyed like `a.b[0].c`."""
    state_out: Mapping[str, str] = _EMPTY
    """What the service reports, structures as JSON."""
    state_out_flat: Mapping[str, str] = _EMPTY
    """The leaves of `state_out`, keyed like `a.b[0].c`."""
    vault_url: str | None = None
    """The address of the vault that holds its secrets."""
    vault_user_path: str | None = None
    """Its path in that vault."""
    vault_fields: Sequence[str] = ()
    """The names of its secrets."""
    vault_secrets: Mapping[str, str] = _EMPTY
    """Its secrets by name."""

    _outputs = (
        "status",
        "state_params",
        "state_params_flat",
        "state_out",
        "state_out_flat",
        "vault_url",
        "vault_user_path",
        "vault_fields",
        "vault_secrets",
    )


class Modifier(Resource):
    """A later step on an instance, which a destroy undoes."""


class Dynamic(Description):
    """A resource of any type, by attribute names: `Dynamic("redis", resource_name="cache")`.

    The type is a name in the catalog or, for a service that the catalog lacks, the service's id.
    `id="cache"` stands for one that exists. Attributes are read and set as items.
    """

    # As the engine last said: the attributes that hold a secret, and those that it fills.
    _secret: Sequence[str] = ()
    _from_vault: Sequence[str] = ()

    def __init__(self, type_name: str, /, **attributes: Any) -> None:
        self.type_name = type_name
        self.attributes = attributes
        self.id = attributes.pop("id", "")

    def __getitem__(self, name: str) -> Any:
        if name in self._from_vault and self.attributes.get(name) is None:
            raise _unread(name)
        return self.attributes[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self.attributes[name] = value

    def __repr__(self) -> str:
        # Only the engine knows which values are secret.
        return f"Dynamic({self.type_name!r}, id={self.id!r}, attributes={sorted(self.attributes)})"

    def to_dict(self, *, secrets: bool = False) -> dict[str, Any]:
        """Its attributes as plain data. Secrets that a verb gave are left out unless asked for."""
        return {"id": self.id} | {
            name: _plain(value, secrets)
            for name, value in self.attributes.items()
            if secrets or name not in self._secret
        }

    def _describe(self) -> tuple[str, dict[str, Any]]:
        return self.type_name, self.attributes | {"id": self.id or None}

    def _answer(self, state: Mapping[str, Any]) -> Self:
        state = dict(state)
        inputs, outputs = state.pop("_secret", ((), ()))
        answer = type(self)(self.type_name, **state)
        answer._secret, answer._from_vault = (*inputs, *outputs), outputs
        for name in outputs:
            answer[name] = _secret(state.get(name), state, name)
        answer._seen = snapshot(state)
        return answer
