"""What calls report, apart from resources."""

from enum import StrEnum
from typing import Any, Literal, NamedTuple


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
    """An instance as a list shows it."""

    id: str
    name: str
    service_id: int
    status: str


class Change(NamedTuple):
    """One value that a plan would set. A secret is masked."""

    attribute: str
    before: Any
    after: Any


class Plan(NamedTuple):
    """What `ensure` would do. It prints as a diff, and is false if there is nothing to do."""

    action: Literal["create", "update", "nothing"]
    changes: tuple[Change, ...]
    text: str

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
        "other",
    ]
    text: str
    instance_name: str
    instance_id: str | None
    operation: str
    operation_id: str | None
    stage: str | None

    def __str__(self) -> str:
        return self.text
