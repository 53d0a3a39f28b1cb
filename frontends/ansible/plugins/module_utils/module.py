"""Running a task as an ordinary module, in a Python of its own."""

from __future__ import annotations

from typing import Any, NoReturn

from ansible.module_utils import basic

from .tasks import Task


def main(task: Task) -> NoReturn:
    # ansible-lint replaces the base for one call, to stop a module before it acts.
    # So the class is made anew for each call.
    class Module(basic.AnsibleModule):
        """A module that neither logs nor echoes its options.

        `no_log` would not do. It misses a password in a URL, and it strikes each secret from the
        result: with `WORKERS: 4` in `json_env`, every 4 from the instance's id.
        """

        def log(self, msg: object, log_args: object = None) -> None:
            pass

        def fail_json(self, msg: str, **result: Any) -> NoReturn:
            super().fail_json(msg, **result, invocation={"module_args": {}})

    options = {name: {**it, "no_log": False} for name, it in task.options.items()}
    module = Module(options, supports_check_mode=True)  # type: ignore[no-untyped-call]
    result = task.run(module.params, module.check_mode, module._diff, module.warn)
    if result.get("failed"):
        module.fail_json(**result)
    module.exit_json(**result, invocation={"module_args": {}})
