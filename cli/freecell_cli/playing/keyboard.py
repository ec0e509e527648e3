"""Where the player's keys and lines come from."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from freecell.text.source import MAX_SIZE
from freecell_cli import output
from freecell_cli.options import UsageError
from freecell_cli.output import is_terminal


def has_screen() -> bool:
    """Whether someone is at a terminal that can be drawn on."""
    return is_terminal(sys.stdin) and is_terminal(sys.stdout) and os.environ.get("TERM") != "dumb"


def reattach() -> None:
    """A board or a config has used up standard input, so read the terminal, if there is one."""
    if is_terminal(sys.stdout) and not is_terminal(sys.stdin):
        with suppress(OSError):
            keys = os.open("CONIN$" if sys.platform == "win32" else os.ctermid(), os.O_RDWR)
            os.dup2(keys, sys.stdin.fileno())
            os.close(keys)


def lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):  # refused once text has been read
            sys.stdin.reconfigure(errors="replace")
    yield from _typed_lines() if is_terminal(sys.stdin) else _piped_lines()


def _typed_lines() -> Iterator[str]:
    if is_terminal(sys.stdout):
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` line editing)
    while True:
        try:
            yield input("> ")
        except EOFError:
            output.say()
            return


def _piped_lines() -> Iterator[str]:
    while line := sys.stdin.readline(MAX_SIZE + len("\r\n")):
        line = line.removesuffix("\n").removesuffix("\r")
        if len(line) > MAX_SIZE:
            raise UsageError(f"standard input: a line has over {MAX_SIZE:,} characters")
        yield line
