import subprocess
import sys
from pathlib import Path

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
