"""All that commands print. Text from users and plugins stays text, on any terminal."""

import errno
import json
import locale
import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

_CONTROLS = (*range(0x09), *range(0x0B, 0x20), *range(0x7F, 0xA0))
_DIRECTION_MARKS = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
_SPELT_OUT = {code: ascii(chr(code))[1:-1] for code in (*_CONTROLS, *_DIRECTION_MARKS)}
_RED_CARDS = "(?:10|[A2-9JQK])?[♦♥]"
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


@dataclass
class Flags:
    """The options that every command takes, wherever they stand."""

    ascii: bool = False
    debug: bool = False


flags = Flags()
_abandoned_streams: set[TextIO] = set()


def printable(text: str) -> str:
    """Spell out the control characters that a terminal would obey, all but newline and tab."""
    return text.translate(_SPELT_OUT).encode(errors="backslashreplace").decode()


def one_line(text: str) -> str:
    """Text for a heading or a table, where a line break or a tab would spoil the layout."""
    return printable(" ".join(text.split()))


def table(rows: Iterable[Iterable[str]], alignments: str) -> str:
    """Rows in columns, each aligned by its `<` or `>`. Wide letters count double, as they show."""
    from rich.cells import cell_len

    cells = [[one_line(text) for text in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(text: str, alignment: str, width: int) -> str:
        padding = " " * (width - cell_len(text))
        return text + padding if alignment == "<" else padding + text

    lines = ["  ".join(map(padded, row, alignments, widths)) for row in cells]
    return "\n".join(line.rstrip() for line in lines)


def is_terminal(stream: TextIO | None) -> bool:
    if not (stream and stream.isatty()):
        return False
    if sys.platform == "win32":  # where NUL, like any character device, claims to be one
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def ascii_only(stream: TextIO | None = None) -> bool:
    """Whether suits must be written as letters on a stream, by default standard output."""
    stream = stream or sys.stdout
    encoding = getattr(stream, "encoding", None) or "utf-8"
    chosen = os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8")
    if os.name == "posix" and not chosen and stream.isatty():
        encoding = locale.getencoding()  # under LC_ALL=C Python writes UTF-8 all the same
    return flags.ascii or not encoding.lower().startswith("utf")


def colored(stream: TextIO | None = None) -> bool:
    """Whether colour may be used on a stream, by default standard output."""
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and is_terminal(stream or sys.stdout)


def for_stream(text: str, stream: TextIO) -> str:
    """Text that a stream can show: no control codes, and letters for suits if it must be ASCII."""
    text = printable(text)
    if colored(stream):
        text = re.sub(_RED_CARDS, "\x1b[31m\\g<0>\x1b[39m", text)
    if ascii_only(stream):
        text = text.translate(_SUIT_LETTERS).encode("ascii", "backslashreplace").decode()
    return text


def _write(line: str, stream: TextIO) -> None:
    """Print a line. If its reader has gone, as `head` does, discard it and all that follows.

    The command then runs to its end, so that its exit status is still its answer.
    """
    try:
        print(line, file=stream, flush=True)
    except OSError as error:
        closed_pipe = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
        if error.errno not in (closed_pipe, errno.EPIPE):
            raise
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        _abandoned_streams.add(stream)


def reader_has_gone() -> bool:
    """Whether nobody reads standard output any more. A command with no end of its own asks."""
    return sys.stdout in _abandoned_streams


def say(text: str = "") -> None:
    """Print a result."""
    _write(for_stream(text, sys.stdout), sys.stdout)


def say_json(data: object) -> None:
    _write(json.dumps(data), sys.stdout)


def note(text: str) -> None:
    """Print something that is not the result: on standard error."""
    _write(for_stream(text, sys.stderr), sys.stderr)


def warn(text: str) -> None:
    note(f"warning: {text}")


def error(text: str) -> None:
    note(f"error: {text}")
