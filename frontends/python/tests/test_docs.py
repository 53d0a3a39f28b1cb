import re
from pathlib import Path

import nubes
import pytest

PACKAGE = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["README.md", "../../docs/python.md"])
def test_the_examples_of_a_page_run_in_order(sandbox: nubes.Sandbox, page: str) -> None:
    blocks = re.findall(r"```python\n(.*?)```", (PACKAGE / page).read_text(), re.DOTALL)
    exec(compile("\n".join(blocks), page, "exec"), {})  # noqa: S102
    assert sandbox.jobs()
