"""Running a task in Ansible's own worker, which spares it the packing and the start of a module."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from ansible.plugins.action import normal
from ansible.utils.display import Display

from ..module_utils import package
from ..module_utils.tasks import Task


class Action(normal.ActionModule):
    """The base of each module's action. Where the result could differ, it runs the module."""

    task: ClassVar[Task]

    def run(
        self, tmp: str | None = None, task_vars: dict[str, Any] | None = None
    ) -> dict[str, Any]:
        environment: dict[str, object] = {}
        self._compute_environment_string(environment)  # type: ignore[no-untyped-call]
        if not self._can_run_here(environment):
            result: dict[str, Any] = super().run(tmp, task_vars)  # type: ignore[no-untyped-call]
            return result

        _, params = self.validate_argument_spec(self.task.options)  # type: ignore[no-untyped-call]
        display = Display()
        # A local module starts in the playbook's folder.
        with _variables(environment), contextlib.chdir(self._loader.get_basedir()):
            return self.task.run(
                params,
                is_check=self._task.check_mode,
                shows_diff=self._task.diff,
                warn=display.warning,
                progress=lambda event: display.v(event.text),
            )

    def _can_run_here(self, environment: Mapping[str, object]) -> bool:
        return (
            not package.PROBLEM
            # The worker is a fork, in which macOS's own libraries are not safe to use.
            and sys.platform == "linux"
            and self._connection.transport == "local"
            and not self._connection.become
            and not self._task.async_val
            and all(name.startswith("NUBES_") for name in environment)
        )


@contextlib.contextmanager
def _variables(environment: Mapping[str, object]) -> Iterator[None]:
    """Sets the task's variables for a while: the items of a loop share a worker."""
    before = {name: os.environ.get(name) for name in environment}
    os.environ.update({name: str(value) for name, value in environment.items()})
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
