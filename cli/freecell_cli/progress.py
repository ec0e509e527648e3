"""Showing that long work is under way: a live line on a terminal, a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from freecell_cli import output

_QUIET_SECONDS = 1.0  # work that ends sooner shows nothing
_LIVE_INTERVAL = 0.1


class StatusLine:
    """One line of standard error that is rewritten as work goes on."""

    def __init__(self) -> None:
        self._live = output.is_terminal(sys.stderr)
        self._started = time.monotonic()
        self._due = _QUIET_SECONDS
        self._width = 0

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def show(self, describe: Callable[[], str]) -> None:
        elapsed = self.elapsed
        if elapsed < self._due:
            return
        if self._live:
            from shutil import get_terminal_size

            self._due = elapsed + _LIVE_INTERVAL
            self._rewrite(describe()[: get_terminal_size().columns - 1])
        else:
            self._due = elapsed + min(2 * elapsed, 60)
            output.note(describe())

    def clear(self) -> None:
        if self._width:
            self._rewrite("")

    def _rewrite(self, text: str) -> None:
        sys.stderr.write(f"\r{output.for_stream(text, sys.stderr):<{self._width}}\r")
        sys.stderr.flush()
        self._width = len(text)


@contextmanager
def search_progress() -> Iterator[Callable[[int], None]]:
    line = StatusLine()
    try:
        yield lambda positions: line.show(
            lambda: f"Searching: {positions:,} positions in {line.elapsed:.0f} s (Ctrl+C stops)"
        )
    finally:
        line.clear()
