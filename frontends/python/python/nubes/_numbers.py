"""JSON whose numbers keep every digit. One that a float would round is a `Decimal`."""

from __future__ import annotations

import json
import re
import secrets
from decimal import Decimal
from typing import Any

# The standard encoder cannot write a Decimal's digits bare. So they travel in a string, behind a
# mark that no other text has, and lose the quotes afterwards.
_MARK = secrets.token_hex(16)
_MARKED = re.compile(f'"{_MARK}([^"]*)"')


def mark(number: Decimal) -> str:
    if not number.is_finite():
        raise ValueError(f"the number {number} cannot be sent to the platform")
    return f"{_MARK}{number}"


def unmark(text: str) -> str:
    return _MARKED.sub(r"\1", text)


def _fraction(digits: str) -> float | Decimal:
    nearest, exact = float(digits), Decimal(digits)
    return nearest if Decimal(repr(nearest)) == exact else exact


_DECODER = json.JSONDecoder(parse_float=_fraction)


def loads(text: str) -> Any:
    return _DECODER.decode(text)
