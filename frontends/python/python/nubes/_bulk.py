"""The error of a call for many resources."""

from collections.abc import Sequence

from ._description import Description
from ._errors import Error
from ._results import Outcome


class BulkError(Error):
    """Some resources of a call for many failed."""

    results: Sequence[Description | Error] = ()
    """After `ensure_all`, for each resource, in order, its state or its error."""
    outcomes: Sequence[Outcome] = ()
    """After `suspend_all`, `resume_all` or `delete_all`, what came of each instance."""
