"""Reading a user's file as text: the usual encodings and line ends, within a limit of size."""

import os
import re
import sys
from pathlib import Path

from freecell.errors import FreeCellError

#: A file's path, or "-" for standard input.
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
    """What messages call a source: its path, or "standard input"."""
    if _is_standard_input(source):
        return "standard input"
    return os.fspath(source) or "''"


def read_text(source: Source, error: type[FreeCellError], *, limit: int = MAX_SIZE) -> str:
    """The text of a file, or of standard input for "-".

    Raises `error` if the file cannot be read, is not text, or has more than `limit` bytes.
    """
    name = source_name(source)
    try:
        data = _read_bytes(source, limit + 1)
    except FileNotFoundError as failure:
        raise error(f"{name}: no such file") from failure
    except IsADirectoryError as failure:
        raise error(f"{name}: this is a folder (a directory), not a file") from failure
    except (OSError, ValueError) as failure:
        reason = getattr(failure, "strerror", None) or failure
        raise error(f"{name}: cannot be read: {reason}") from failure
    if len(data) > limit:
        raise error(_too_large(name, limit))
    encoding = encoding_of(data)
    text = None if encoding is None else data.decode(encoding).removeprefix("\ufeff")
    if text is None or re.search(_BINARY, text):
        raise error(f"{name}: binary data, not a text file; save it as plain text")
    return text


def encoding_of(data: bytes) -> str | None:
    """Python's name for the encoding of a user's text, or None if it is in no usual one.

    "utf_8" is the answer with a byte-order mark too.
    """
    from charset_normalizer import from_bytes

    # Left open, the library takes a short board for some odd code page. Suit symbols look like
    # garbage to it: hence the high threshold, and UTF-8 before its own favourite.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=3.5)
    best = max(matches, key=lambda match: match.bom or match.encoding == "utf_8", default=None)
    return None if best is None else best.encoding


def tidy(text: str, name: str, error: type[FreeCellError], *, limit: int = MAX_SIZE) -> str:
    """The text with plain line ends and spaces, and without what an editor does not show.

    Raises `error` if it has more than `limit` characters.
    """
    if len(text) > limit:
        raise error(_too_large(name, limit))
    text = re.sub(_INVISIBLE, "", text)
    text = re.sub(_ODD_SPACE, " ", text)
    return re.sub(_LINE_END, "\n", text)


def _is_standard_input(source: Source) -> bool:
    return os.fspath(source) == "-"


def _read_bytes(source: Source, size: int) -> bytes:
    """At most `size` bytes, so that an endless pipe comes to an end."""
    if _is_standard_input(source):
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


def _too_large(name: str, limit: int) -> str:
    return f"{name}: too large; the limit is {limit / MEBIBYTE:g} MiB"
