"""Undoing what a spreadsheet does to a CSV file: encodings, separators, padding and numbers."""

import csv
import io
import re
from typing import BinaryIO

from freecell.text.source import encoding_of

SEPARATORS = ",;\t|"
#: No line is read past this length, so a file with no line ends cannot fill the memory.
LONGEST_LINE = 2**16

#: Spaces, and what an editor does not show: byte-order marks and DOS's end-of-file mark.
_BLANKS = " \t\r\n\u00a0\u200b\ufeff\x1a"
#: A whole number, perhaps with its thousands marked, or with a decimal or two that are zero.
_WHOLE_NUMBER = re.compile(r"(\d{1,19}|\d{1,3}(?:[,.'\u2019\s]\d{3}){1,6})(?:[.,]00?)?")


def open_as_text(file: BinaryIO) -> io.TextIOWrapper:
    """A file as a stream of text. Bytes that do not fit its encoding become U+FFFD."""
    file.seek(0)
    start = file.read(LONGEST_LINE)
    file.seek(0)
    # A row ends in ASCII, so a cut just before a line end splits no character. The length must
    # also suit encodings with two or four bytes to a character.
    length = max(last_line_end(start), 0) // 4 * 4
    encoding = encoding_of(start[:length] or start) or "utf_8"
    return io.TextIOWrapper(file, encoding, errors="replace", newline="")


def last_line_end(data: bytes) -> int:
    """The index of the last byte that ends a line, or -1."""
    return max(data.rfind(b"\n"), data.rfind(b"\r"))


def split_line(line: str, separator: str) -> list[str]:
    text = line.strip("\ufeff\r\n")
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))


def tidy_cells(cells: list[str], fewest_columns: int) -> list[str]:
    """A row's cells without blanks around them, and without empty ones at the end.

    A spreadsheet that expects semicolons takes each of our lines for one cell. Such a cell is
    split again, if it has the commas for `fewest_columns`.
    """
    cells = [cell.strip(_BLANKS) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) == 1 and cells[0].count(",") >= fewest_columns - 1 and cells[0].isprintable():
        return [cell.strip(_BLANKS) for cell in split_line(cells[0], ",")]
    return cells


def whole_number(cell: str) -> int | None:
    """The number in a cell such as `1234`, `1,234`, `1.234` or `1234.00`. None if there is none."""
    match = _WHOLE_NUMBER.fullmatch(cell)
    return int(re.sub(r"\D", "", match[1])) if match else None


def may_be_a_decimal(cell: str) -> bool:
    """Whether a whole number such as `995.000` could as well be 995 with three decimals."""
    return re.fullmatch(r"\d{1,3}[.,]000", cell) is not None


def looks_rounded(cell: str) -> bool:
    """Whether a cell holds something like `1.23457E+09`."""
    return re.search(r"\dE\+\d", cell.upper()) is not None


def loose_form(cell: str) -> str:
    """Text without letter case, or the apostrophe before a formula, which may have been dropped."""
    return " ".join(cell.replace("'", "").casefold().split())
