"""Lengths of time, in each form that people write them."""

from datetime import timedelta
from typing import TypeAlias

from ._errors import Error
from ._native import parse_duration

Duration: TypeAlias = timedelta | str | float
"""A `timedelta`, text such as `"90s"` or `"1h30m"`, or seconds."""


def seconds(name: str, duration: object, error: type[Error]) -> float:
    """The length of the argument `name`. Raises `error` if it is none."""
    length = None
    if isinstance(duration, timedelta):
        length = duration.total_seconds()
    elif isinstance(duration, str):
        length = parse_duration(duration)
    elif isinstance(duration, int | float) and not isinstance(duration, bool):
        length = duration
    if length is None or not 0 <= length <= timedelta.max.total_seconds():
        raise error(
            f'{name} must be a duration such as timedelta(minutes=5) or "90s", not {duration!r}'
        )
    return length
