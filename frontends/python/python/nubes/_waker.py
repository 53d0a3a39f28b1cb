"""The thread that wakes event loops. Native threads may not: see `src/wakeups.rs`."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from . import _native


class Waker:
    """It holds no client, so its thread ends when the client is closed or collected."""

    def __init__(self, wakeups: _native.Wakeups) -> None:
        self._wakeups = wakeups
        self._waiting: dict[int, Callable[[], object]] = {}
        threading.Thread(target=self._run, name="nubes", daemon=True).start()

    @contextmanager
    def ticket(self, wake: Callable[[], object]) -> Iterator[int]:
        """Calls `wake` after each message of the call that is submitted with this ticket."""
        self._waiting[id(wake)] = wake
        try:
            yield id(wake)
        finally:
            del self._waiting[id(wake)]

    def _run(self) -> None:
        # In a forked child the queue refuses, and so does every call.
        with suppress(ValueError):
            while (ticket := self._wakeups.receive()) is not None:
                with suppress(
                    KeyError, RuntimeError
                ):  # The call or its loop has ended.
                    self._waiting[ticket]()
