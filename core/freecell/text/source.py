"""Reading a user's file as text: any usual encoding and line ends, within a limit of size."""

import codecs
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from freecell.errors import FreeCellError

Source = str | os.PathLike[str]

MEBIBYTE = 2**20
#: The most bytes in a board or a config.
MAX_SIZE = MEBIBYTE
#: The most bytes in a solution, which may show a board after each of thousands of moves.
MAX_SOLUTION_SIZE = 16 * MEBIBYTE
#: How deep lists and tables may lie inside each other.
MAX_NESTING = 20
#: The most faults listed for one file.
MAX_FAULTS = 30

_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_BINARY = "[\x00-\x08\x0e-\x19\x1c-\x1f]"
# Colour codes, zero-width and direction marks, emoji selectors, and DOS's end-of-file mark.
_INVISIBLE = "\x1b\\[[0-9;]{0,40}m|[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\x1a]"
_ODD_SPACE = "[\u00a0\u2000-\u200a\u202f\u3000]"
_LINE_END = "\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]"


def source_name(source: Source) -> str:
    return "standard input" if source == "-" else os.fspath(source) or "''"


def read_text(source: Source, error: type[FreeCellError], *, limit: int = MAX_SIZE) -> str:
    """The text of a file, or of standard input for "-". Raises `error` if there is none."""
    name = source_name(source)
    try:
        data = _read(source, limit + 1)
    except FileNotFoundError as failure:
        raise error(f"{name}: no such file") from failure
    except IsADirectoryError as failure:
        raise error(f"{name}: this is a folder (a directory), not a file") from failure
    except (OSError, ValueError) as failure:
        reason = getattr(failure, "strerror", None) or failure
        raise error(f"{name}: cannot be read: {reason}") from failure
    if len(data) > limit:
        raise error(_too_large(name, limit))
    try:
        text = _decode(data)
    except UnicodeDecodeError as failure:
        encoding = failure.encoding.upper()
        raise error(f"{name}: binary data or damaged {encoding}, not a text file") from failure
    if re.search(_BINARY, text):
        raise error(f"{name}: binary data, not a text file; save it as plain text")
    return text


def tidy(text: str, name: str, error: type[FreeCellError], *, limit: int = MAX_SIZE) -> str:
    """The text with plain line ends and spaces, and without what an editor does not show."""
    if len(text) > limit:
        raise error(_too_large(name, limit))
    return re.sub(_LINE_END, "\n", re.sub(_ODD_SPACE, " ", re.sub(_INVISIBLE, "", text)))


class Faults:
    """All that is wrong with one file, gathered so that it can be reported together."""

    def __init__(self, name: str, error: type[FreeCellError]) -> None:
        self.name = name
        self._error = error
        self._found: dict[tuple[str, int | None], None] = {}

    def __len__(self) -> int:
        return len(self._found)

    def at(self, line: int | None, text: str) -> str:
        return f"{self.name}, line {line}: {text}" if line else f"{self.name}: {text}"

    def add(self, text: str, line: int | None = None) -> None:
        self._found[text, line] = None

    def messages(self) -> Iterable[str]:
        ordered = sorted(self._found, key=lambda fault: fault[1] or sys.maxsize)
        yield from (self.at(line, text) for text, line in ordered[:MAX_FAULTS])
        if len(ordered) > MAX_FAULTS:
            yield self.at(None, "there are more faults than these")

    def fatal(self, text: str, line: int | None = None) -> FreeCellError:
        """The error to raise for a fault past which nothing can be read."""
        self.add(text, line)
        return self._error(*self.messages())

    def check(self) -> None:
        if self._found:
            raise self._error(*self.messages())

    def check_flood(self) -> None:
        """Stop reading once more is wrong than would be listed."""
        if len(self) > MAX_FAULTS:
            self.check()


def _read(source: Source, size: int) -> bytes:
    if source == "-":
        if sys.stdin is None:
            raise OSError("it is closed")
        if not hasattr(sys.stdin, "buffer"):  # a notebook's or a test's stand-in
            return sys.stdin.read(size).encode()
        return sys.stdin.buffer.read(size)
    if not os.fspath(source):
        raise FileNotFoundError
    if Path(source).is_dir():  # Windows would call it a matter of permission
        raise IsADirectoryError
    with Path(source).open("rb") as file:
        return file.read(size)


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # Without its mark, UTF-16 still shows: most characters have a zero byte, all on one side.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4 > 4 * min(even, odd):
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Notepad's "ANSI" is ASCII but for a few accents; anything denser is not text.
        if 4 * sum(byte > 127 for byte in data[:4096]) > len(data[:4096]):
            raise
        return data.decode("cp1252", errors="replace")


def _too_large(name: str, limit: int) -> str:
    return f"{name}: too large; the limit is {limit / MEBIBYTE:g} MiB"
