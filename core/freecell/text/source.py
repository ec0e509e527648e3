"""Reading a user's file as text: any usual encoding and line ends, within a limit of size."""

import os
import re
import sys
from pathlib import Path

from freecell.errors import FreeCellError

Source = str | os.PathLike[str]

MEBIBYTE = 2**20
#: The most bytes in a board or a config.
MAX_SIZE = MEBIBYTE
#: The most bytes in a solution, which may show a board after each of thousands of moves.
MAX_SOLUTION_SIZE = 16 * MEBIBYTE

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Control characters, or the byte-order mark of UTF-16 that is cut short.
_BINARY = "[\x00-\x08\x0e-\x19\x1c-\x1f]|^\xff\xfe|^\xfe\xff"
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
    text = _decode(data)
    if text is None or re.search(_BINARY, text):
        raise error(f"{name}: binary data, not a text file; save it as plain text")
    return text


def tidy(text: str, name: str, error: type[FreeCellError], *, limit: int = MAX_SIZE) -> str:
    """The text with plain line ends and spaces, and without what an editor does not show."""
    if len(text) > limit:
        raise error(_too_large(name, limit))
    return re.sub(_LINE_END, "\n", re.sub(_ODD_SPACE, " ", re.sub(_INVISIBLE, "", text)))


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


def _decode(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # Left open, it takes a short board for some odd code page. Rows of suit symbols look like
    # noise to it, hence the threshold, which still rules out a reading that is half zeros.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=3.5)
    best = max(matches, key=lambda match: match.bom or match.encoding == "utf_8", default=None)
    return None if best is None else str(best)


def _too_large(name: str, limit: int) -> str:
    return f"{name}: too large; the limit is {limit / MEBIBYTE:g} MiB"
