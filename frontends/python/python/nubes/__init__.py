"""Infrastructure as code for Nubes Cloud.

The typed classes are in `nubes.services` and `nubes.modifiers`.
"""

from ._async_client import AsyncClient, AsyncJob
from ._bulk import BulkError
from ._client import Client, Job
from ._description import Description
from ._dynamic import Dynamic
from ._errors import (
    BusyError,
    ConfigurationError,
    ConflictError,
    Error,
    InvalidInputError,
    JobFailedError,
    NameTakenError,
    NotFoundError,
    ProtectedError,
    ProtocolError,
    RejectedError,
    UnauthorizedError,
    UnavailableError,
    WaitCancelledError,
    WaitTimeoutError,
)
from ._model import Instance, Modifier, Resource
from ._native import VERSION as _VERSION
from ._results import Change, Event, Outcome, Phase, Plan, Summary
from ._sandbox import Sandbox, SandboxInstance, SandboxJob

__version__ = _VERSION

__all__ = [
    "AsyncClient",
    "AsyncJob",
    "BulkError",
    "BusyError",
    "Change",
    "Client",
    "ConfigurationError",
    "ConflictError",
    "Description",
    "Dynamic",
    "Error",
    "Event",
    "Instance",
    "InvalidInputError",
    "Job",
    "JobFailedError",
    "Modifier",
    "NameTakenError",
    "NotFoundError",
    "Outcome",
    "Phase",
    "Plan",
    "ProtectedError",
    "ProtocolError",
    "RejectedError",
    "Resource",
    "Sandbox",
    "SandboxInstance",
    "SandboxJob",
    "Summary",
    "UnauthorizedError",
    "UnavailableError",
    "WaitCancelledError",
    "WaitTimeoutError",
]
