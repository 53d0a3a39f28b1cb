"""One exception for each kind of error that the engine knows."""

from __future__ import annotations

from typing import Any


class Error(Exception):
    """The base of every error of this package."""

    attribute: str | None = None
    """The attribute at fault."""
    instance_id: str | None = None
    """The UUID of the instance concerned."""
    operation_id: str | None = None
    """The UUID of the job concerned, which `Client.job` takes."""
    http_status: int | None = None
    """The status of the platform's answer."""


class ConfigurationError(Error):
    """A setting, a catalog file or an overlay file is wrong."""


class InvalidInputError(Error):
    """An attribute's value is wrong. Nothing was written."""


class UnauthorizedError(Error):
    """The platform refused the token."""


class NotFoundError(Error):
    """Nothing has this id or name, or the token may not see it."""


class NameTakenError(Error):
    """Something else has this name."""


class ConflictError(Error):
    """Two resources dispute a parameter, or a name matches several instances."""


class ProtectedError(Error):
    """The call would lose data, and nothing allows that."""


class BusyError(Error):
    """Another operation holds the instance."""


class RejectedError(Error):
    """The platform understood the request and declined it."""


class UnavailableError(Error):
    """The network, the gateway or the server failed."""


class ProtocolError(Error):
    """The answer is not what the API sends."""


class JobFailedError(Error):
    """The job ran and failed."""


class WaitTimeoutError(Error):
    """The wait reached its limit. The job may still finish."""


class WaitCancelledError(Error):
    """The client was closed during the call. The job may still finish."""


_BY_KIND: dict[str, type[Error]] = {
    "Configuration": ConfigurationError,
    "InvalidInput": InvalidInputError,
    "Unauthorized": UnauthorizedError,
    "NotFound": NotFoundError,
    "NameTaken": NameTakenError,
    "Conflict": ConflictError,
    "Protected": ProtectedError,
    "Busy": BusyError,
    "Rejected": RejectedError,
    "Unavailable": UnavailableError,
    "Protocol": ProtocolError,
    "JobFailed": JobFailedError,
    "Timeout": WaitTimeoutError,
    "Cancelled": WaitCancelledError,
}


def exception(report: dict[str, Any]) -> Error:
    """The exception for an error that the native module reports."""
    error = _BY_KIND.get(report["kind"], Error)(report["message"])
    error.attribute = report["attribute"] or None
    error.instance_id = report["instance_id"]
    error.operation_id = report["operation_id"]
    error.http_status = report["http_status"]
    return error
