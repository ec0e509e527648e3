"""Reading a survey's rows back, as we wrote them or as a spreadsheet saved them again."""

import csv
import io
import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import BinaryIO

from freecell.engine.deals import FIRST_DEAL, LAST_DEAL
from freecell.english import clip, listing, squash
from freecell.errors import ConfigError
from freecell.solver.outcome import Verdict
from freecell.surveying.rows import COLUMNS, HEADER, Identity, Row

_LONGEST_LINE = 2**16
_MOST_TITLE_LINES = 20
_SEPARATORS = ",;\t|"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NUMBERS = [COLUMNS.index(name) for name in ("deal", "positions", "limit")]
_VERDICTS = {verdict.value: verdict for verdict in Verdict}
#: Spaces, and what an editor does not show: byte-order marks and DOS's end-of-file mark.
_BLANK = " \t\r\n\u00a0\u200b\ufeff\x1a"
#: A whole number, perhaps with its thousands marked, or with a decimal or two that are zero.
_WHOLE = re.compile(r"(\d{1,19}|\d{1,3}(?:[,.'\u2019\s]\d{3}){1,6})(?:[.,]00?)?")


class _Damaged(Exception):
    """A row that cannot be used. The text follows "line N"."""


class RowReader:
    """One pass through a file. Raises `ConfigError` at whatever does not belong in it."""

    def __init__(self, path: Path, file: BinaryIO, identities: Sequence[Identity]) -> None:
        self._path = path
        self._identities = identities
        self._exact = {tuple(each): index for index, each in enumerate(identities)}
        self._loose = {_loosely(each): index for index, each in enumerate(identities)}
        self.size = file.seek(0, os.SEEK_END)
        file.seek(max(self.size - 4 * _LONGEST_LINE, 0))
        tail = file.read()
        #: The bytes after the last line end.
        self.unended = tail[_last_line_end(tail) + 1 :]
        #: Whether they are a row that was cut short. Known once every row has been read.
        self.torn = False
        file.seek(0)
        head = file.read(_LONGEST_LINE)
        file.seek(0)
        encoding = _encoding(head)
        #: Whether it is in the form that we write, so that rows can be added to it as it is.
        self.plain = encoding == "utf_8" and head.startswith(HEADER.encode())
        self._text = io.TextIOWrapper(file, encoding, errors="replace", newline="")
        self._lines = iter(partial(self._text.readline, _LONGEST_LINE), "")
        #: The rows above the header, which someone has added.
        self.titles: list[list[str]] = []
        self._header_line, separator, self._order = self._read_header()
        self._reader = csv.reader(self._lines, delimiter=separator, skipinitialspace=True)
        self._first = True

    def refusal(self, reason: str) -> ConfigError:
        reason = " ".join(reason.splitlines())  # it may quote a cell of several lines
        return ConfigError(f"{self._path}: {reason}. It is unchanged; mend it or use another file")

    @property
    def line(self) -> int:
        return self._header_line + self._reader.line_num

    def __iter__(self) -> Iterator[Row]:
        usual = self._order == list(range(len(COLUMNS)))
        exact = self._exact if usual else {}
        try:
            for cells in self._reader:
                try:  # a row just as we wrote it, of which there may be a billion
                    variant, deal, verdict, positions, limit, settings, digest = cells
                    rules, number = exact[variant, settings, digest], int(deal)
                    row = rules, number, _VERDICTS[verdict], int(positions), int(limit or 0)
                    if FIRST_DEAL <= number <= LAST_DEAL and row[3] >= 0 and row[4] >= 0:
                        self._first = False
                        yield row
                        continue
                except (ValueError, KeyError):
                    pass
                yield from self._parse(cells)
        except csv.Error as error:
            raise self.refusal(f"line {self.line} is damaged: a quote is not closed") from error
        except _Damaged as fault:
            refusal = self.refusal(f"line {self.line} {fault}")
            unended = self.unended.strip(b"\0") and not next(self._lines, "")
            self.torn = bool(usual and unended) and self._begins_a_row(cells)
            if not self.torn:
                raise refusal from None

    def _read_header(self) -> tuple[int, str, list[int]]:
        """Its line, its separator, and where each of `COLUMNS` stands."""
        above: list[str] = []
        for line in self._lines:
            for separator in _SEPARATORS:
                cells = _tidy(_split(line, separator))
                names = [squash(cell) for cell in cells]
                if len({*names} & {*COLUMNS}) > 2:
                    titles = (_tidy(_split(each, separator)) for each in above)
                    self.titles = [each for each in titles if each and each[0][:4] != "sep="]
                    return len(above) + 1, separator, self._places(cells, names)
            above.append(line)
            if len(above) > _MOST_TITLE_LINES:
                break
        raise self.refusal(f"it is not a survey file, which starts with {HEADER.strip()}")

    def _places(self, cells: list[str], names: list[str]) -> list[int]:
        if missing := [name for name in COLUMNS if name not in names]:
            lacks = listing(missing, "or")
            raise self.refusal(f"it is not a survey file, or no longer: it has no column {lacks}")
        places = [names.index(name) for name in COLUMNS]
        if added := [
            f"'{clip(cell)}'" for at, cell in enumerate(cells) if cell and at not in places
        ]:
            what = "a column has" if len(added) == 1 else "columns have"
            raise self.refusal(f"{what} been added ({clip(listing(added, 'and'), 200)})")
        return places

    def _parse(self, cells: list[str]) -> Iterator[Row]:
        """The row that some cells hold, unless they are blank or the header of a joined file."""
        cells = _tidy(cells)
        if not cells or [squash(cell) for cell in cells if cell] == self._header_names():
            return
        if any("\ufffd" in cell for cell in cells):
            raise _Damaged(
                f"is damaged: it is not all in the file's {self._text.encoding} encoding"
            )
        for at, cell in enumerate(cells):
            if cell and at not in self._order:
                raise _Damaged(f"has '{clip(cell)}' in an added column, which has no heading")
        if len(cells) <= max(self._order):
            raise _Damaged(f"is damaged: it has {len(cells)} of the {len(COLUMNS)} columns")
        variant, deal, verdict, positions, limit, settings, digest = (
            cells[at] for at in self._order
        )
        number = _whole("deal", deal)
        # A column has one format, so any other deal before it shows that this is a thousand.
        if self._first and re.fullmatch(r"\d{1,3}[.,]000", deal):
            raise _Damaged(f"has deal '{deal}', which may be {number // 1000} or {number}")
        if not FIRST_DEAL <= number <= LAST_DEAL:
            raise _Damaged(f"is damaged: there is no deal {number}")
        if verdict.lower() not in _VERDICTS:
            raise _Damaged(f"is damaged: its verdict is '{clip(verdict)}', not {listing(Verdict)}")
        counts = _whole("positions", positions), _whole("limit", limit or "0")
        self._first = False
        rules = self._rule_set(Identity(variant, settings, digest))
        yield rules, number, _VERDICTS[verdict.lower()], *counts

    def _header_names(self) -> list[str]:
        return [name for _, name in sorted(zip(self._order, COLUMNS, strict=True))]

    def _rule_set(self, identity: Identity) -> int:
        loose = _loosely(identity)
        index = self._exact.get(identity, self._loose.get(loose))
        if index is not None:
            return index
        if not re.fullmatch("r[0-9a-f]{16,}", loose.rules):
            raise _Damaged(f"is damaged: its rules are '{clip(identity.rules)}', not a digest")
        changed = any(loose[:2] == other[:2] for other in self._loose)
        whose = f"{identity}{', whose plugin has changed since' if changed else ''}"
        alike = next((each for each in self._identities if each.rules == loose.rules), None)
        edited = f", or has been edited: its digest is that of {alike}" if alike else ""
        raise _Damaged(f"was made under other rules ({whose}){edited}")

    def _begins_a_row(self, cells: list[str]) -> bool:
        """Whether a survey that was stopped as it wrote could have left just these cells."""
        wording = (c.strip("0123456789") if at in _NUMBERS else c for at, c in enumerate(cells))
        start = "\n".join(wording).rstrip("\ufffd")  # the cut may halve a character
        return any(
            "\n".join([variant, "", verdict, "", "", settings, digest[:-1]]).startswith(start)
            for (variant, settings, digest), verdict in product(self._identities, Verdict)
        )


def _last_line_end(data: bytes) -> int:
    return max(data.rfind(b"\n"), data.rfind(b"\r"))


def _encoding(head: bytes) -> str:
    from charset_normalizer import from_bytes

    # A row ends in ASCII, so a cut just before a line end splits no character.
    sample = head[: _last_line_end(head) // 4 * 4] or head
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=3.5)
    best = max(matches, key=lambda match: match.bom or match.encoding == "utf_8", default=None)
    return "utf_8" if best is None else best.encoding


def _split(line: str, separator: str) -> list[str]:
    text = line.strip("\ufeff\r\n")
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))


def _tidy(cells: list[str]) -> list[str]:
    """The cells without blanks around them, or empty ones at the end."""
    cells = [cell.strip(_BLANK) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    # A spreadsheet that expects semicolons takes each of our lines for one cell.
    if len(cells) == 1 and cells[0].count(",") >= len(COLUMNS) - 1 and cells[0].isprintable():
        return [cell.strip(_BLANK) for cell in _split(cells[0], ",")]
    return cells


def _loosely(identity: Identity) -> Identity:
    """Without letter case, or the apostrophe before a formula, which a spreadsheet may drop."""
    return Identity(*(" ".join(each.replace("'", "").casefold().split()) for each in identity))


def _whole(column: str, text: str) -> int:
    if match := _WHOLE.fullmatch(text):
        return int(re.sub(r"\D", "", match[1]))
    rounded = " (a spreadsheet may have rounded it)" if re.search(r"\dE\+\d", text.upper()) else ""
    raise _Damaged(f"is damaged: {column} is '{clip(text)}', not a whole number{rounded}")
