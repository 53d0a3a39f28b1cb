"""What calls report, apart from resources."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from ._errors import Error


class Phase(StrEnum):
    """How far a job is."""

    DRAFT = "draft"
    QUEUED = "queued"
    RUNNING = "running"
    REFUSED = "refused"
    ENDED = "ended"
    """It is over, and the platform has yet to say how it went."""
    SUCCEEDED = "succeeded"
    FAILED = "failed"


class Summary(NamedTuple):
    """An instance as a list shows it. It can be passed to any verb."""

    id: str
    name: str
    service_id: int
    status: str
    service: str
    """The service's name or, if the catalog lacks it, its id as text."""
    created: datetime | None
    """When it was created, if the platform says."""

    @property
    def age(self) -> timedelta | None:
        """How long ago it was created."""
        return None if self.created is None else datetime.now(UTC) - self.created

    def to_dict(self) -> dict[str, Any]:
        """As values that `json.dumps` takes."""
        return _to_dict(self)


class Outcome(NamedTuple):
    """What a bulk verb did to one instance, or would do."""

    instance: Summary
    effect: Literal[
        "nothing", "skip", "suspend", "resume", "delete", "delete_later", "error"
    ]
    come_back: datetime | None
    """For `delete_later`, by when its waiting period is over."""
    contents: list[str]
    """What a delete takes along."""
    note: str | None
    """Why it is skipped, or waits."""
    error: Error | None

    def to_dict(self) -> dict[str, Any]:
        """As values that `json.dumps` takes."""
        return _to_dict(self)


class Change(NamedTuple):
    """One value that a plan would set. A secret is masked."""

    attribute: str
    before: Any
    after: Any

    def to_dict(self) -> dict[str, Any]:
        """As values that `json.dumps` takes."""
        return _to_dict(self)


class Plan(NamedTuple):
    """What `ensure` would do. It prints as a diff, and is false if there is nothing to do."""

    action: Literal["create", "update", "nothing"]
    changes: tuple[Change, ...]
    text: str
    missing: tuple[str, ...]
    """Its parent and its references that do not exist."""

    def to_dict(self) -> dict[str, Any]:
        """As values that `json.dumps` takes."""
        return _to_dict(self)

    def __bool__(self) -> bool:
        return self.action != "nothing"

    def __str__(self) -> str:
        return self.text


class Event(NamedTuple):
    """One piece of a job's progress, free of secrets. It prints as one line."""

    kind: Literal[
        "waiting",
        "started",
        "stage_started",
        "stage_message",
        "stage_finished",
        "finished",
        "failed",
        "scanning",
        "other",
    ]
    text: str
    instance_name: str
    instance_id: str | None
    operation: str
    operation_id: str | None
    stage: str | None

    def to_dict(self) -> dict[str, Any]:
        """As values that `json.dumps` takes."""
        return _to_dict(self)

    def __str__(self) -> str:
        return self.text


def summary(row: list[Any]) -> Summary:
    id, name, service_id, status, service, created = row
    service = service or str(service_id)
    return Summary(id, name, service_id, status, service, moment(created))


def moment(seconds: int | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


def _to_dict(result: NamedTuple) -> dict[str, Any]:
    return {name: _plain(value) for name, value in result._asdict().items()}


def _plain(value: Any) -> Any:
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, datetime):
        return value.isoformat()
    return str(value) if isinstance(value, Exception) else value
