"""The bases of the generated classes, and their way to and from the engine's attributes."""

from __future__ import annotations

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Final, Self, TypeAlias, TypeVar

T = TypeVar("T")

Items: TypeAlias = Sequence[T]
Json: TypeAlias = Mapping[str, Any] | Sequence[Any] | str
"""A native collection or JSON text, with the API's keys in both."""

JSON: Final = "json"
_EMPTY: Mapping[str, str] = MappingProxyType({})
_USERINFO: Final = re.compile(r"(?<=://)[^/?#\s]+@")


class Record:
    """Named values, of which those left at `None` are up to the platform."""

    # By attribute: the engine's key; `JSON`, a nested class or `None`; and whether it is secret.
    _members: ClassVar[Mapping[str, tuple[str, type[Record] | str | None, bool]]] = {}
    # Attributes that are never sent.
    _outputs: ClassVar[tuple[str, ...]] = ()
    # The values that it was read from, or last sent with.
    _seen: Mapping[str, Any] | None = None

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

    def _fill(self, arguments: Mapping[str, Any]) -> None:
        for name in self._members:
            setattr(self, name, arguments.get(name))

    @classmethod
    def _load(cls, values: Mapping[str, Any]) -> Self:
        record = cls.__new__(cls)
        for name, (key, shape, _) in cls._members.items():
            value = values.get(key)
            setattr(record, name, value if shape is None else _read(shape, value))
        record._seen = values
        return record

    def _values(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).items()
            if value is not None and name[0] != "_" and name not in self._outputs
        }

    def _dump(self, changes_only: bool = False) -> dict[str, Any]:
        """The values by the engine's keys. A mistyped name goes too, for the engine to refuse."""
        seen = self._seen if changes_only else None
        before = {} if seen is None else self._load(seen)._values()
        return {
            self._members.get(name, (name,))[0]: (
                value._dump(name in before and value._seen is before[name]._seen)
                if isinstance(value, Record)
                else value
            )
            for name, value in self._values().items()
            if name not in before or before[name] != value
        }

    def _snapshots(self) -> list[tuple[Record, dict[str, Any]]]:
        """This record and then each nested one, with its values as they are now."""
        own: dict[str, Any] = {}
        found: list[tuple[Record, dict[str, Any]]] = [(self, own)]
        for name, value in self._values().items():
            key = self._members.get(name, (name,))[0]
            if isinstance(value, Record):
                nested = value._snapshots()
                own[key] = nested[0][1]
                found += nested
            else:
                own[key] = _copy(value)
        return found


def _copy(value: Any) -> Any:
    if isinstance(value, Record):
        value = value._dump()
    if isinstance(value, Mapping):
        return {key: _copy(member) for key, member in value.items()}
    return [_copy(it) for it in value] if isinstance(value, list | tuple) else value


def _changes(
    values: Mapping[str, Any], seen: Mapping[str, Any], read: Mapping[str, Any]
) -> dict[str, Any]:
    """What differs from `seen`. JSON was `read` as text, and goes whole, since it replaces."""
    changes = {}
    for name, value in values.items():
        was, shape = seen.get(name), read.get(name)
        if was != value:
            nested = isinstance(value, Mapping) and isinstance(was, dict)
            changes[name] = (
                _changes(value, seen[name], shape)
                if nested and isinstance(shape, dict)
                else value
            )
    return changes


def _read(shape: type[Record] | str, value: Any) -> Any:
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            value = json.loads(value)
        except ValueError:
            return value
    if isinstance(shape, str):
        # A copy, so that a change made in place shows against what was read.
        return json.loads(json.dumps(value))
    if isinstance(value, list):
        return [_read(shape, entry) for entry in value]
    return shape._load(value) if isinstance(value, dict) else value


class Description(ABC):
    """What the verbs take and give: a typed `Resource`, or a `Dynamic` one."""

    id: str = ""
    """An instance's UUID, or `<parent UUID>/<name>`. It is empty in what no verb gave."""

    @abstractmethod
    def _describe(self, changes_only: bool) -> tuple[str, dict[str, Any]]:
        """The type's name, and the attributes by the engine's keys."""

    @abstractmethod
    def _answer(self, state: Mapping[str, Any]) -> Self:
        """Another of the same type, with this state."""

    @abstractmethod
    def _settler(self) -> Callable[[], None]:
        """What to call once the values of this moment are live, so that later changes count from them."""


class Resource(Record, Description):
    """An instance, a sub-resource or a modifier."""

    _type: ClassVar[str]

    @classmethod
    def existing(cls, id: str) -> Self:
        """Stands for one that exists, by the id that `get` takes, with nothing else set."""
        return cls._load({"id": id})

    @classmethod
    def _load(cls, values: Mapping[str, Any]) -> Self:
        resource = super()._load(values)
        for name in ("id", *cls._outputs):
            if values.get(name) is not None:
                setattr(resource, name, values[name])
        return resource

    def _describe(self, changes_only: bool) -> tuple[str, dict[str, Any]]:
        return self._type, self._dump(changes_only) | {"id": self.id or None}

    def _answer(self, state: Mapping[str, Any]) -> Self:
        return self._load(state)

    def _settler(self) -> Callable[[], None]:
        was_read = self._seen is not None and set(self._seen) != {"id"}
        snapshots = self._snapshots() if was_read else []

        def settle() -> None:
            for record, values in snapshots:
                record._seen = values

        return settle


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

    def _describe(self, changes_only: bool) -> tuple[str, dict[str, Any]]:
        # Its values also say which entries are its own, so unchanged ones count.
        return super()._describe(changes_only=False)


class Dynamic(Description):
    """A resource of any type, by attribute names: `Dynamic("redis", resource_name="cache")`.

    The type is a name in the catalog or, for a service that the catalog lacks, the service's id.
    `id="cache"` stands for one that exists. Attributes are read and set as items.
    """

    def __init__(self, type_name: str, /, **attributes: Any) -> None:
        self.type_name = type_name
        self.attributes = attributes
        self.id = attributes.pop("id", "")
        self._read: Mapping[str, Any] = {}
        self._seen: Mapping[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        return self.attributes[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self.attributes[name] = value

    def __repr__(self) -> str:
        # Only the engine knows which values are secret.
        return f"Dynamic({self.type_name!r}, id={self.id!r}, attributes={sorted(self.attributes)})"

    def _describe(self, changes_only: bool) -> tuple[str, dict[str, Any]]:
        seen = self._seen if changes_only else {}
        values = _changes(self.attributes, seen, self._read)
        return self.type_name, values | {"id": self.id or None}

    def _answer(self, state: Mapping[str, Any]) -> Self:
        answer = type(self)(self.type_name, **state)
        answer._read = answer._seen = _copy(state)
        return answer

    def _settler(self) -> Callable[[], None]:
        values = _copy(self.attributes) if self._read else {}

        def settle() -> None:
            self._seen = values

        return settle
