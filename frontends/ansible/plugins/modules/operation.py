"""The module that runs an operation."""

from __future__ import annotations

DOCUMENTATION = r"""
module: operation
short_description: Runs an operation on an instance
description:
  - It runs the operation and waits for its end. C(nubes show NAME) lists those that an instance offers.
  - The platform does not tell whether an operation is needed, so it runs each time, and suits a handler.
    Only V(suspend) and V(resume) do nothing where the instance is in that state.
  - No flag guards it, so V(delete) deletes, unless data or another instance is inside.
attributes:
  check_mode: {support: full, description: It checks the parameters and warns of an operation that may erase data.}
  diff_mode: {support: none, description: What an operation changes is not known.}
extends_documentation_fragment: [nubes.cloud.settings]
options:
  type:
    description: The instance's service, such as V(postgres).
    type: str
    required: true
  id:
    description: The instance's name or UUID.
    type: str
    required: true
  operation:
    description: The operation's name, such as V(restart).
    type: str
    required: true
  params:
    description:
      - Values by the API's code or by attribute name. Those that are left out keep their live values.
      - So do the other members of a structure, if the key is C(parent.member).
    type: dict
  operation_timeout:
    description: How long to wait for the job, such as V(90s) or V(1h30m). The default is 60 minutes.
    type: str
"""

EXAMPLES = r"""
- name: Restart a server
  nubes.cloud.operation:
    type: postgres
    id: example-postgres
    operation: restart
"""

RETURN = r"""
action:
  description: V(run), or V(nothing).
  type: str
  returned: success
operation_id:
  description: The job's UUID. It is null if none ran.
  type: str
  returned: always
"""

from typing import Any

from ..module_utils import module, package, tasks

if not package.PROBLEM:
    import nubes
    from nubes import unstable


class Operation(tasks.Task):
    def perform(
        self, client: nubes.Client, params: dict[str, Any], is_check: bool
    ) -> dict[str, Any]:
        named = {"id": params["id"], "operation_timeout": params["operation_timeout"]}
        run = {"operation": params["operation"], "params": params["params"] or {}}
        report = unstable.task(client, params["type"], named, {"run": run}, is_check)
        return {**tasks.outcome(report), "operation_id": report.operation_id}


TASK = Operation(
    {
        "type": {"type": "str", "required": True},
        "id": {"type": "str", "required": True},
        "operation": {"type": "str", "required": True},
        "params": {"type": "dict"},
        "operation_timeout": {"type": "str"},
    }
)


def main() -> None:
    module.main(TASK)


if __name__ == "__main__":
    main()
