"""What the verbs take and give, and its way to the engine."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Self

from ._data import NOT_PICKLED, Data, plain, snapshot
from ._secrets import Secrets, has_credentials, hide, not_pickled

VAULT = "vault_secrets"


class Description(Data):
    """What the verbs take and give: a typed `Resource`, or a `Dynamic` one."""

    id: str = ""
    """An instance's UUID, or `<parent UUID>/<name>`. It is empty in what no verb gave."""
    # The values that it was read with, or last sent with.
    _seen: Mapping[str, Any] | None = None
    # The attributes whose secrets were set, and not yet sent, when it was pickled.
    _unsent: Sequence[str] = ()
    # The outputs that need not go back to the engine.
    _outputs: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def _type_name(self) -> str: ...

    @abstractmethod
    def _secret_keys(self) -> Collection[str]:
        """The engine's keys of the attributes that are secret, or have a member that is."""

    @abstractmethod
    def _answer(self, state: Mapping[str, Any]) -> Self:
        """Another of the same type, with this state."""

    def _now(self) -> Secrets:
        """Its attributes and outputs, by the engine's keys."""
        return Secrets(_without_lost(snapshot(self)) | {"id": self.id or None})

    def _before(self) -> Secrets:
        """The same as they were read, or last sent."""
        return Secrets() if self._seen is None else self._answer(self._seen)._now()

    def _describe(self) -> list[object]:
        """For the engine: the type, what is as it was read, and what the program has set."""
        before, read, assigned = self._before(), Secrets(), Secrets()
        for key, value in self._now().items():
            if key not in before or before[key] != value:
                assigned[key] = value
            elif key not in self._outputs:
                read[key] = value
        return [self._type_name(), read, assigned]

    def _check_whole(self, creates: bool) -> None:
        """Fails if a pickle has lost a secret that is to be sent."""
        lost = [key for key, value in snapshot(self).items() if _is_lost(value)]
        for key in lost:
            if creates or not self.id or key in self._unsent:
                raise not_pickled(key)

    def _pickled_history(self) -> dict[str, Any]:
        """What a pickle keeps of how it differs from what was read."""
        before, secret = self._before(), self._secret_keys()
        unsent = [
            key
            for key, value in self._now().items()
            if (key in secret or has_credentials(value)) and before.get(key) != value
        ]
        seen = {
            key: None if key in secret else plain(value, secrets=False)
            for key, value in before.items()
        }
        return {
            "_seen": None if self._seen is None else seen,
            "_unsent": [*self._unsent, *unsent],
        }


def secret_output(name: str, state: Mapping[str, Any]) -> Any:
    """The secret output `name` of `state`."""
    value = hide(state.get(name))
    if name == VAULT:
        return Secrets(value or {}, state.get("vault_fields") or ())
    return value


def _is_lost(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_is_lost, value.values()))
    return (
        any(map(_is_lost, value)) if isinstance(value, list) else value is NOT_PICKLED
    )


def _without_lost(value: Any) -> Any:
    if isinstance(value, dict):
        kept = (item for item in value.items() if item[1] is not NOT_PICKLED)
        return Secrets((key, _without_lost(member)) for key, member in kept)
    return [_without_lost(it) for it in value] if isinstance(value, list) else value
