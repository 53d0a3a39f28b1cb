from collections.abc import Iterator

import nubes
import pytest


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
