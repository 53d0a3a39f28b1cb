import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import nubes

MISTAKES = """
import nubes
from nubes.services import Dnsrecord, Postgres, PostgresUser

nubes.Client().get(Postgres, "db").cluster_configuration.cpu + 1
nubes.Client().get(PostgresUser, "db/app").password.strip()
www = nubes.Client().get(Dnsrecord, "www")
www.record_tll
www.record_ttl = "60"
PostgresUser(postgres_id="main", username="clerk")
nubes.Client().find(Dnsrecord, "www").id
"""


def test_mypy_catches_mistakes_with_the_installed_package(tmp_path: Path) -> None:
    command = [sys.executable, "-m", "mypy", "--strict", "--command", MISTAKES]
    report = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=False
    )
    codes = [
        line.rsplit(" ", 1)[1]
        for line in report.stdout.splitlines()
        if ": error:" in line
    ]
    assert codes == ["[attr-defined]", "[assignment]", "[call-arg]", "[union-attr]"]


def test_importing_the_package_leaves_out_what_is_slow_to_import() -> None:
    script = (
        "import nubes, sys; print({'asyncio', 'nubes.services'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
    )


def test_no_module_imports_one_that_imports_it() -> None:
    files = {path.stem: path for path in Path(nubes.__file__).parent.glob("*.py")}
    imports: dict[str, set[str]] = {name: set() for name in files}
    for name, path in files.items():
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.level:
                names = [node.module] if node.module else [it.name for it in node.names]
                imports[name] |= {
                    it if it in files else "__init__" for it in names if it != "_native"
                }
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("_errors") < order.index("_client") < order.index("__init__")
