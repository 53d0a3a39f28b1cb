"""The bases of the generated classes, and their way to and from the engine's attributes."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Final, Self, TypeAlias, TypeVar

from . import _numbers
from ._data import NOT_PICKLED, Data, plain
from ._description import VAULT, Description, secret_output
from ._secrets import (
    HIDDEN,
    Secrets,
    has_credentials,
    hide,
    hide_credentials,
    not_pickled,
    unread,
)

T = TypeVar("T")

Items: TypeAlias = Sequence[T]
Texts: TypeAlias = Mapping[str, str]
Json: TypeAlias = Mapping[str, Any] | Sequence[Any] | str
"""A native collection or JSON text, with the API's keys in both."""

JSON: Final = "json"
SECRET: Final = "secret"
"""The shape of an output that comes from the vault."""
_EMPTY: Mapping[str, str] = MappingProxyType({})


class Record(Data):
    """Named values, of which those left at `None` are up to the platform."""

    # By attribute: the engine's key; `JSON`, `SECRET`, a nested class or `None`; and whether it is secret.
    _members: ClassVar[Mapping[str, tuple[str, type[Record] | str | None, bool]]] = {}
    # The outputs that every instance has.
    _outputs: ClassVar[tuple[str, ...]] = ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._values() == other._values()

    def __repr__(self) -> str:
        shown = (
            f"{name}={HIDDEN if self._is_secret(name) else repr(hide_credentials(value))}"
            for name, value in self._values().items()
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            # A `None` in a secret's place would end up in a URL.
            if name in self._not_pickled:
                raise not_pickled(name)
            if self._is_secret_output(name):
                raise unread(name)
            return object.__getattribute__(self, name)

    def __getstate__(self) -> dict[str, Any]:
        lost = [
            name
            for name, value in self._values().items()
            if self._is_secret(name) or has_credentials(value)
        ]
        kept = {name: it for name, it in self._stored().items() if name not in lost}
        return kept | {"_not_pickled": [*self._not_pickled, *lost]}

    def to_dict(self, *, secrets: bool = False) -> dict[str, Any]:
        """Its values and outputs as plain data. Secrets are left out unless they are asked for."""
        return {
            name: plain(value, secrets)
            for name, value in self._public().items()
            if secrets or not self._is_secret(name)
        }

    @classmethod
    def _is_secret(cls, name: str) -> bool:
        if name in cls._members:
            return cls._members[name][2]
        # What is not a member may be a secret under a mistyped name.
        return name == VAULT or name not in ("id", *cls._outputs)

    @classmethod
    def _is_secret_output(cls, name: str) -> bool:
        return name in cls._members and cls._members[name][1] == SECRET

    def _fill(self, arguments: Mapping[str, Any]) -> None:
        for name, (_, shape, _) in self._members.items():
            if shape != SECRET:
                setattr(self, name, arguments.get(name))

    @classmethod
    def _load(cls, values: Mapping[str, Any]) -> Self:
        record = cls.__new__(cls)
        for name, (key, shape, is_secret) in cls._members.items():
            value = _read(shape, values.get(key))
            if value is not None or shape != SECRET:
                guarded = hide(value) if is_secret else hide_credentials(value)
                setattr(record, name, guarded)
        return record

    def _public(self) -> dict[str, Any]:
        return {name: it for name, it in self._stored().items() if name[0] != "_"}

    def _values(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in self._public().items()
            if value is not None and name not in self._outputs
        }

    def _dump(self) -> dict[str, Any]:
        """A mistyped name goes too, for the engine to refuse."""
        lost = (it for it in self._not_pickled if not self._is_secret_output(it))
        values = dict.fromkeys(lost, NOT_PICKLED) | self._public()
        return {
            self._members.get(name, (name,))[0]: value
            for name, value in values.items()
            if value is not None
        }


def _read(shape: type[Record] | str | None, value: Any) -> Any:
    if shape in (None, SECRET):
        return value
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            value = _numbers.loads(value)
        except ValueError:
            return value
    if not isinstance(shape, type):
        return value
    if isinstance(value, list):
        return [_read(shape, entry) for entry in value]
    return shape._load(value) if isinstance(value, dict) else value


class Resource(Record, Description):
    """An instance, a sub-resource or a modifier."""

    _type: ClassVar[str]

    @classmethod
    def existing(cls, id: str) -> Self:
        """Stands for one that exists, by the id that `get` takes, with nothing else set."""
        resource = cls._load({"id": id})
        resource._seen = None
        return resource

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__() | self._pickled_history()
        if VAULT in state:
            state[VAULT] = Secrets({}, list(state[VAULT]))
        return state

    @classmethod
    def _load(cls, values: Mapping[str, Any]) -> Self:
        resource = super()._load(values)
        for name in ("id", *cls._outputs):
            if name == VAULT and name in values:
                setattr(resource, name, secret_output(name, values))
            elif values.get(name) is not None:
                # A copy, so that a change made in place shows against what was read.
                setattr(resource, name, plain(values[name], secrets=True))
        resource._seen = Secrets(values)
        return resource

    def _type_name(self) -> str:
        return self._type

    def _secret_keys(self) -> Collection[str]:
        names = (*self._members, *self._public())
        return [self._members.get(it, (it,))[0] for it in names if self._is_secret(it)]

    def _answer(self, state: Mapping[str, Any]) -> Self:
        return self._load(state)


class Instance(Resource):
    """An instance of a service. Its outputs are empty in what no verb gave."""

    status: str = ""
    """The platform's status, such as `running` or `suspended`."""
    state_params: Mapping[str, str] = _EMPTY
    """Live parameters by code, structures as JSON. Secrets are masked, and what may hold one is left out."""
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
