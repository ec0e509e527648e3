"""Showing that long work is under way: a live line on a terminal, a line now and then in a log."""

import sys
import time
from collections.abc import Callable
from typing import Self

from freecell_cli import output

_QUIET_SECONDS = 1.0  # work that ends sooner shows nothing
_LIVE_SECONDS = 0.1
_LONGEST_LOG_SECONDS = 60.0

_BAR_WIDTH = 12
_PARTIAL_BLOCKS = ("", "▏", "▎", "▍", "▌", "▋", "▊", "▉")
_SECONDS_IN = {"years": 31_557_600, "days": 86_400, "h": 3600, "min": 60}


class StatusLine:
    """One line of standard error that is rewritten as work goes on. `with` clears it at the end."""

    def __init__(self) -> None:
        self._live = output.is_terminal(sys.stderr)
        self._started = time.monotonic()
        self._next_showing = _QUIET_SECONDS
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.clear()

    @property
    def elapsed(self) -> float:
        """The seconds since the line was made."""
        return time.monotonic() - self._started

    def show(self, describe: Callable[[], str]) -> None:
        """Show what `describe` returns, if it is time to. It may be called as often as you like."""
        elapsed = self.elapsed
        if elapsed < self._next_showing:
            return
        if self._live:
            from shutil import get_terminal_size

            self._next_showing = elapsed + _LIVE_SECONDS
            self._rewrite(describe()[: get_terminal_size().columns - 1])
        else:
            # A log keeps every line, so they come less and less often.
            self._next_showing = elapsed + min(2 * elapsed, _LONGEST_LOG_SECONDS)
            output.note(describe())

    def clear(self) -> None:
        """Blank the line, so that something else can be printed."""
        if self._width:
            self._rewrite("")

    def _rewrite(self, text: str) -> None:
        sys.stderr.write(f"\r{output.for_stream(text, sys.stderr):<{self._width}}\r")
        sys.stderr.flush()
        self._width = len(text)


def deals_progress(done: int, total: int, deals_per_second: float) -> str:
    """A bar, with the rate and the time left."""
    if deals_per_second:
        left = f"{_duration((total - done) / deals_per_second)} left"
    else:
        left = "starting"
    rate = f"{deals_per_second:.1f}" if deals_per_second < 10 else f"{deals_per_second:,.0f}"
    return f"{bar(done / total)} {done:,} of {total:,}, {rate} deals/s, {left}"


def bar(share: float) -> str:
    """A bar that is filled to a share from 0 to 1."""
    if output.ascii_only():
        return ("#" * round(share * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".")
    blocks, eighths = divmod(round(share * _BAR_WIDTH * 8), 8)
    return ("█" * blocks + _PARTIAL_BLOCKS[eighths]).ljust(_BAR_WIDTH, "·")


def _duration(seconds: float) -> str:
    for unit, size in _SECONDS_IN.items():
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s"
