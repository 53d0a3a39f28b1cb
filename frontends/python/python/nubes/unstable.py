"""What only the Ansible collection of the same version needs. Any release may change it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from . import _native
from ._calls import Call
from ._client import Client
from ._dynamic import Dynamic
from ._errors import InvalidInputError

UNKNOWN: Final = _native.UNKNOWN
"""In a plan, a value that only a job can tell. A later plan takes it as an input."""


class Report(NamedTuple):
    """What a task did, or would do. It holds no secret."""

    action: str | None
    """Such as `create`. `None` if nothing changes."""
    changes: list[list[Any]]
    """For each value that changes: its attribute, the value before, and the value after."""
    state: dict[str, Any] | None
    operation_id: str | None


def task(
    client: Client,
    type_name: str,
    attributes: Mapping[str, object],
    want: Mapping[str, Mapping[str, object]],
    is_plan: bool,
) -> Report:
    """Carries out or plans one task. The one key of `want` is `present`, `absent`, `read` or `run`."""
    request = {
        "type_name": type_name,
        "attributes": attributes,
        "want": want,
        "is_plan": is_plan,
    }
    return client._wait(Call({"task": request}, lambda answer: Report(**answer)))


def secret(resource: Dynamic, name: str) -> str | dict[str, str]:
    """The secret output `name` of what `get` gave, in the plain types that Ansible takes."""
    if name not in resource._from_vault:
        held = ", ".join(resource._from_vault) or "none"
        cause = f"a {resource.type_name} has no secret {name!r}; it has {held}"
        raise InvalidInputError(cause)
    value = resource[name]
    if isinstance(value, str):
        return str(value)
    # Each is read by its name, which raises for one that the vault did not give.
    names = resource["vault_fields"] if name == "vault_secrets" else value
    return {name: str(value[name]) for name in names}
