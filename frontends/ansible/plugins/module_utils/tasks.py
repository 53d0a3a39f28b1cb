"""What each module does: it passes its options to the engine, and words the engine's report."""

from __future__ import annotations

import json
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from . import package

if not package.PROBLEM:
    import nubes
    from nubes import unstable


class Task(ABC):
    """A module's options and its work."""

    def __init__(self, options: Mapping[str, Mapping[str, Any]]) -> None:
        self.options = {**options, **package.SETTINGS}

    def run(
        self,
        params: Mapping[str, Any],
        is_check: bool,
        shows_diff: bool,
        warn: Callable[[str], object],
        progress: Callable[[nubes.Event], object] | None = None,
    ) -> dict[str, Any]:
        """The module's result, also for a failure. `params` have passed `options`."""
        if package.PROBLEM:
            return {"failed": True, "msg": package.PROBLEM}
        params = _plain(params)
        own = {key: it for key, it in params.items() if key not in package.SETTINGS}
        log, warnings = logging.getLogger("nubes"), _Warnings(warn)
        log.addHandler(warnings)
        try:
            with package.connect(params, progress) as client:
                result = self.perform(client, own, is_check)
        except nubes.Error as error:
            return {
                "failed": True,
                "msg": str(error),
                "instance_id": error.instance_id,
                "operation_id": error.operation_id,
            }
        finally:
            log.removeHandler(warnings)
        if not shows_diff:
            result.pop("diff", None)
        return _plain(result)

    @abstractmethod
    def perform(
        self, client: nubes.Client, params: dict[str, Any], is_check: bool
    ) -> dict[str, Any]:
        """The result for `params`, which hold no setting."""


class Resource(Task):
    """The module of an instance, a sub-resource or a modifier."""

    def __init__(self, name: str, options: Mapping[str, Mapping[str, Any]]) -> None:
        super().__init__(options)
        self.name = name

    def perform(
        self, client: nubes.Client, params: dict[str, Any], is_check: bool
    ) -> dict[str, Any]:
        wants = {
            "present": {"update_secrets": params.pop("update_secrets", None)},
            "absent": {"on_destroy": params.pop("on_destroy", None)},
        }
        state = params.pop("state")
        report = unstable.task(
            client, self.name, params, {state: wants[state]}, is_check
        )
        result = {**(report.state or {}), **outcome(report)}
        if report.action:
            result["diff"] = _diff(report)
        return result


def outcome(report: unstable.Report) -> dict[str, Any]:
    return {"changed": report.action is not None, "action": report.action or "nothing"}


def _diff(report: unstable.Report) -> dict[str, Any]:
    before, after = {}, {}
    if report.action == "create":
        before["state"], after["state"] = "absent", "present"
    elif report.action == "delete":
        before["state"], after["state"] = "present", "absent"
    for attribute, old, new in report.changes:
        if old is not None:
            before[attribute] = old
        # Two secrets have the same mask, in which a diff would see no change.
        after[attribute] = "(another secret)" if new == old else new
    return {"before": before, "after": after}


def _plain(values: Mapping[str, Any]) -> dict[str, Any]:
    """`values` as JSON has them. A date, a vault's string or a long fraction becomes text."""

    def text(value: object) -> str:
        return value.isoformat() if isinstance(value, date) else str(value)

    plain: dict[str, Any] = json.loads(json.dumps(values, default=text))
    return plain


class _Warnings(logging.Handler):
    def __init__(self, warn: Callable[[str], object]) -> None:
        super().__init__(logging.WARNING)
        self._warn = warn

    def emit(self, record: logging.LogRecord) -> None:
        self._warn(record.getMessage())
