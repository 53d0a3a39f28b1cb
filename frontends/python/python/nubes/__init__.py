"""Infrastructure as code for Nubes Cloud.

The typed classes are in `nubes.services` and `nubes.modifiers`.
"""

from . import _native
from ._async_client import AsyncClient, AsyncJob
from ._client import Client, Job
from ._errors import (
    BulkError,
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
from ._model import Description, Dynamic, Instance, Modifier, Resource
from ._results import Change, Event, Outcome, Phase, Plan, Summary
from ._sandbox import Sandbox, SandboxInstance, SandboxJob

__version__ = _native.VERSION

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
