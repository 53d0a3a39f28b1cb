"""Progress on a terminal."""

import os
from typing import TextIO

from ._results import Event

_ERASE_LINE = "\r\x1b[K"


class Display:
    """Keeps a line for the start and the end of each job, and the latest stage below them."""

    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal
        self._showing = False

    def __call__(self, event: Event) -> None:
        self.clear()
        if event.kind in ("stage_started", "stage_finished", "scanning"):
            # A line that wraps could not be erased.
            width = os.get_terminal_size(self._terminal.fileno()).columns or 80
            self._write(event.text[: width - 1])
            self._showing = True
        else:
            self._write(event.text + "\n")

    def clear(self) -> None:
        if self._showing:
            self._showing = False
            self._write(_ERASE_LINE)

    def _write(self, text: str) -> None:
        self._terminal.write(text)
        self._terminal.flush()
