"""The module that reads."""

from __future__ import annotations

DOCUMENTATION = r"""
module: info
short_description: Reads a resource, or lists instances
description:
  - With O(id), it returns what the module of that O(type) returns. Without, it lists instances.
  - It changes nothing, and returns no secret. For those, use P(nubes.cloud.secret#lookup).
attributes:
  check_mode: {support: full, description: It reads in check mode too.}
  diff_mode: {support: none, description: It changes nothing.}
extends_documentation_fragment: [nubes.cloud.settings]
options:
  type:
    description: A module's name, such as V(postgres) or V(postgres_user). O(id) needs it.
    type: str
  id:
    description: An instance's name or UUID, a sub-resource as C(PARENT/NAME), or a modifier's instance.
    type: str
  names:
    description: Without O(id), the names or globs of the instances to list, such as V(dev-*). The default is all.
    type: list
    elements: str
"""

EXAMPLES = r"""
- name: Read a server that is managed elsewhere
  nubes.cloud.info:
    type: postgres
    id: example-postgres
  register: server

- name: List the machines of one environment
  nubes.cloud.info:
    type: vc_vm_v3
    names: [dev-*]
  register: machines
"""

RETURN = r"""
exists:
  description: Whether there is such a resource. If so, its attributes and outputs are returned too.
  type: bool
  returned: with O(id)
instances:
  description: For each instance its C(id), C(name), C(service), C(service_id), C(status) and C(created).
  type: list
  elements: dict
  returned: without O(id)
"""

from typing import Any

from ..module_utils import module, package, tasks

if not package.PROBLEM:
    import nubes
    from nubes import unstable


class Info(tasks.Task):
    def perform(
        self, client: nubes.Client, params: dict[str, Any], is_check: bool
    ) -> dict[str, Any]:
        if params["id"] is None:
            names = ["*"] if params["names"] is None else params["names"]
            rows = client.select(*names, service=params["type"]) if names else []
            return {"changed": False, "instances": [row.to_dict() for row in rows]}
        if params["type"] is None or params["names"] is not None:
            return {"failed": True, "msg": "id needs type, and does not go with names"}
        named = {"id": params["id"]}
        report = unstable.task(client, params["type"], named, {"read": {}}, is_check)
        exists = report.state is not None
        return {**(report.state or {}), "changed": False, "exists": exists}


TASK = Info(
    {
        "type": {"type": "str"},
        "id": {"type": "str"},
        "names": {"type": "list", "elements": "str"},
    }
)


def main() -> None:
    module.main(TASK)


if __name__ == "__main__":
    main()
