from collections.abc import Iterator
from pathlib import Path

import nubes
import pytest


@pytest.fixture(autouse=True)
def config(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """A file of profiles in place of the user's own."""
    monkeypatch.setenv("NUBES_CONFIG", str(tmp_path / "nubes.toml"))
    return tmp_path / "nubes.toml"


@pytest.fixture
def sandbox(request: pytest.FixtureRequest) -> Iterator[nubes.Sandbox]:
    """An account with one zone. A test gives the length of its jobs as an indirect parameter."""
    with nubes.Sandbox(job_length=getattr(request, "param", 0)) as sandbox:
        sandbox.seed("zones_v2", "example-zone", {"zoneName": "example.test"})
        yield sandbox


@pytest.fixture
def cloud(sandbox: nubes.Sandbox) -> Iterator[nubes.Client]:
    with nubes.Client() as client:
        yield client
