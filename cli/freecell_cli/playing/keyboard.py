"""Where the player's keys and lines come from: a terminal or a pipe."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from freecell_cli import output
from freecell_cli.options import UsageError
from freecell_cli.output import is_terminal

#: The most characters in a piped line, so that input with no line breaks cannot fill the memory.
LONGEST_LINE = 2**20


def has_screen() -> bool:
    """Whether someone is at a terminal that can be drawn on."""
    return is_terminal(sys.stdin) and is_terminal(sys.stdout) and os.environ.get("TERM") != "dumb"


def reattach() -> None:
    """Make the terminal, if there is one, the standard input that a piped board has used up."""
    if is_terminal(sys.stdout) and not is_terminal(sys.stdin):
        terminal_name = "CONIN$" if sys.platform == "win32" else os.ctermid()
        with suppress(OSError):
            terminal = os.open(terminal_name, os.O_RDWR)
            os.dup2(terminal, sys.stdin.fileno())
            os.close(terminal)


def lines() -> Iterator[str]:
    """Each line of standard input. Raises `UsageError` for one over `LONGEST_LINE`."""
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
    while line := sys.stdin.readline(LONGEST_LINE + len("\r\n")):
        line = line.removesuffix("\n").removesuffix("\r")
        if len(line) > LONGEST_LINE:
            raise UsageError(f"standard input: a line has over {LONGEST_LINE:,} characters")
        yield line
