"""The lookup that reads a secret."""

from __future__ import annotations

DOCUMENTATION = r"""
name: secret
short_description: Reads a secret that the platform has made
description:
  - No module returns a secret, so this is the way to one. It is read anew on each use.
  - The modules of this collection hide it. On any other task that gets it, set C(no_log).
  - In check mode, the secret of what does not exist yet is the text C(\(known after apply\)).
  - A lookup gets neither a play's C(environment) nor its C(module_defaults), so give it the settings itself.
extends_documentation_fragment: [nubes.cloud.settings]
options:
  _terms:
    description: An instance's name or UUID, or a sub-resource as C(PARENT/NAME). A module returns it as C(id).
    required: true
  type:
    description: The name of its module, such as V(postgres_user).
    type: str
    required: true
  key:
    description: A secret output, such as V(admin_password). V(credentials) and V(vault_secrets) are dictionaries.
    type: str
    default: password
"""

EXAMPLES = r"""
- name: Give an application its password
  ansible.builtin.copy:
    content: "{{ lookup('nubes.cloud.secret', 'example-postgres/shop', type='postgres_user') }}"
    dest: /etc/shop/password
    mode: "0600"
  no_log: true
"""

RETURN = r"""
_raw:
  description: The secret of each term.
  type: list
"""

from typing import Any

from ansible.errors import AnsibleLookupError
from ansible.plugins.lookup import LookupBase
from ansible.utils.display import Display

from ..module_utils import package

if not package.PROBLEM:
    import nubes
    from nubes import unstable


class LookupModule(LookupBase):
    def run(
        self, terms: list[Any], variables: dict[str, Any] | None = None, **options: Any
    ) -> list[Any]:
        if package.PROBLEM:
            raise AnsibleLookupError(package.PROBLEM)
        # A mistyped `profile` would otherwise mean another account.
        if strays := options.keys() - {"type", "key", *package.SETTINGS}:
            raise AnsibleLookupError(f"there is no option {', '.join(sorted(strays))}")
        self.set_options(direct=options)  # type: ignore[no-untyped-call]
        options = self.get_options()  # type: ignore[no-untyped-call]
        is_check = bool((variables or {}).get("ansible_check_mode"))
        try:
            with package.connect(options) as client:
                return [_read(client, str(id), options, is_check) for id in terms]
        except nubes.Error as error:
            raise AnsibleLookupError(str(error)) from None


def _read(
    client: nubes.Client, id: str, options: dict[str, Any], is_check: bool
) -> object:
    type_name = options["type"]
    if is_check and unstable.UNKNOWN in id:
        return unstable.UNKNOWN
    found = client.find(type_name, id) if is_check else client.get(type_name, id)
    if found is None:
        Display().warning(
            f"{type_name} {id!r} does not exist. "
            "Reading its secret fails unless this run creates it first."
        )
        return unstable.UNKNOWN
    return unstable.secret(found, options["key"])
