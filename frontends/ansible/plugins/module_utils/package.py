"""Finding the Python package, and connecting through it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from typing import Any

# `cargo xtask dist` fills it in.
VERSION = "@VERSION@"

try:
    import nubes
except ImportError as cause:
    _LACK = f"cannot import it ({cause})"
else:
    _LACK = "" if nubes.__version__ == VERSION else f"has version {nubes.__version__}"

PROBLEM = _LACK and (
    f"nubes.cloud needs the Python package nubes-sdk {VERSION}, and {sys.executable} {_LACK}. "
    "With Python 3.11 or later, install the wheel from the release that the collection came from: "
    f"{sys.executable} -m pip install nubes_sdk-*.whl"
)
"""Why this Python cannot run a task. It is empty if it can."""

SETTINGS = {
    "profile": {"type": "str"},
    "api_endpoint": {"type": "str"},
    "api_token": {"type": "str"},
    "api_token_file": {"type": "path"},
    "ca_file": {"type": "path"},
    "insecure": {"type": "bool"},
    "user_agent": {"type": "str"},
    "log_level": {"type": "str"},
    "request_timeout": {"type": "float"},
    "max_requests": {"type": "int"},
}


def connect(
    options: Mapping[str, Any], progress: Callable[[nubes.Event], object] | None = None
) -> nubes.Client:
    """A client with the settings among `options`."""
    settings = {name.removeprefix("api_"): options.get(name) for name in SETTINGS}
    return nubes.Client(**settings, progress=progress or False)  # type: ignore[arg-type]
