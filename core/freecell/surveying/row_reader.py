"""Reading a result file's rows back, as we wrote them or as a spreadsheet saved them again."""

import csv
import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from freecell.engine.deals import FIRST_DEAL, LAST_DEAL
from freecell.errors import ConfigError
from freecell.rules import Rules
from freecell.solver.outcome import Verdict
from freecell.surveying import spreadsheet
from freecell.surveying.layouts import DIGEST, STANDARD, UNKNOWN, layout_in_format_1
from freecell.surveying.rows import COLUMNS, FORMAT_1_COLUMNS, HEADER, Row, RulesCells, cells_for
from freecell.wording import clip, listing, squash

_MOST_TITLE_LINES = 20
#: A line with this many of our columns' names is taken to be the header.
_NAMES_IN_A_HEADER = 3
_VERDICTS = {verdict.value: verdict for verdict in Verdict}


class Header(NamedTuple):
    """A file's header, and what stands above it."""

    line: int
    separator: str
    #: The place in a row of each of our columns, from left to right. Format 1 has no `layout`.
    places: dict[str, int]
    #: The rows that someone has added above it.
    titles: list[list[str]]
    #: Whether the file starts just as a survey writes it, in either format.
    is_untouched: bool

    @property
    def has_layouts(self) -> bool:
        return "layout" in self.places


class _BadRow(Exception):
    """A row that cannot be used. The text is the rest of a sentence that begins "line N"."""


def refusal(path: Path, reason: str) -> ConfigError:
    """The error for a file that cannot be resumed."""
    reason = " ".join(reason.splitlines())  # it may quote a cell of several lines
    return ConfigError(f"{path}: {reason}. It is unchanged; mend it or use another file")


class RowReader:
    """One pass through a file. Raises `ConfigError` at the first thing that does not belong."""

    def __init__(self, path: Path, file: BinaryIO, rule_sets: Sequence[Rules]) -> None:
        self._path = path
        self._rules_cells = [cells_for(rules) for rules in rule_sets]
        self._exact_index = {cells: index for index, cells in enumerate(self._rules_cells)}
        self._loose_index = {_loosely(cells): index for cells, index in self._exact_index.items()}
        self._format_1_layouts = [layout_in_format_1(rules) for rules in rule_sets]

        self.size = file.seek(0, os.SEEK_END)
        file.seek(max(self.size - 4 * spreadsheet.LONGEST_LINE, 0))
        tail = file.read()
        #: The bytes after the last line end.
        self.unended = tail[spreadsheet.last_line_end(tail) + 1 :]
        #: Whether they are a row that was cut short, and left out. Known after the last row.
        self.is_torn = False

        self._text = spreadsheet.open_as_text(file)
        self._lines = iter(partial(self._text.readline, spreadsheet.LONGEST_LINE), "")
        self.header = self._read_header()
        self._csv = csv.reader(self._lines, delimiter=self.header.separator, skipinitialspace=True)
        self._has_read_a_row = False

    @property
    def line(self) -> int:
        """The line of the row that was read last."""
        return self.header.line + self._csv.line_num

    def __iter__(self) -> Iterator[Row]:
        in_our_order = all(COLUMNS.index(name) == at for name, at in self.header.places.items())
        try:
            for cells in self._csv:
                row = self._quick_row(cells) if in_our_order else None
                if row is None:
                    row = self._careful_row(cells)
                if row is not None:
                    self._has_read_a_row = True
                    yield row
        except csv.Error as error:
            reason = f"line {self.line} is damaged: a quote is not closed"
            raise refusal(self._path, reason) from error
        except _BadRow as fault:
            self.is_torn = in_our_order and self._is_unended_last_line() and self._is_cut(cells)
            if not self.is_torn:
                raise refusal(self._path, f"line {self.line} {fault}") from None

    def _read_header(self) -> Header:
        above: list[str] = []
        for line in self._lines:
            for separator in spreadsheet.SEPARATORS:
                cells = _tidy(spreadsheet.split_line(line, separator))
                if len({squash(cell) for cell in cells} & set(COLUMNS)) < _NAMES_IN_A_HEADER:
                    continue
                places = self._find_columns(cells)
                is_untouched = (
                    not above
                    and self._text.encoding == "utf_8"
                    and line in (HEADER, ",".join(FORMAT_1_COLUMNS) + "\n")
                )
                titles = _titles(above, separator)
                return Header(len(above) + 1, separator, places, titles, is_untouched)
            above.append(line)
            if len(above) > _MOST_TITLE_LINES:
                break
        raise refusal(self._path, f"it is not a survey file, which starts with {HEADER.strip()}")

    def _find_columns(self, headings: list[str]) -> dict[str, int]:
        places: dict[str, int] = {}
        added = []
        for place, heading in enumerate(headings):
            name = squash(heading)
            if name in COLUMNS and name not in places:
                places[name] = place
            elif heading:
                added.append(f"'{clip(heading)}'")
        missing = [name for name in FORMAT_1_COLUMNS if name not in places]
        if missing:
            reason = f"it is not a survey file, or no longer: it has no column {listing(missing)}"
            raise refusal(self._path, reason)
        if added:
            what = "a column has" if len(added) == 1 else "columns have"
            raise refusal(self._path, f"{what} been added ({clip(listing(added, 'and'), 200)})")
        return places

    def _quick_row(self, cells: list[str]) -> Row | None:
        """The row, if it is just as we wrote it. A file may have a billion of those."""
        if len(cells) != len(self.header.places):
            return None
        variant, deal, verdict, positions, limit, settings, rules = cells[:7]
        try:
            # A plain tuple finds the `RulesCells` that it equals, and is quicker to make.
            rule_set = self._exact_index[variant, settings, rules]  # type: ignore[index]
            layout = cells[7] if len(cells) > 7 else self._format_1_layouts[rule_set]
            row = Row(
                rule_set, int(deal), _VERDICTS[verdict], int(positions), int(limit or 0), layout
            )
        except (KeyError, ValueError):
            return None
        in_bounds = FIRST_DEAL <= row.deal <= LAST_DEAL and row.positions >= 0 and row.limit >= 0
        return row if in_bounds and _is_layout(layout) else None

    def _careful_row(self, cells: list[str]) -> Row | None:
        """The row, however it is written. None for a blank one, or the header of a joined file.

        Raises `_BadRow` if it cannot be used.
        """
        cells = _tidy(cells)
        places = self.header.places
        if not cells or [squash(cell) for cell in cells if cell] == list(places):
            return None
        if any("\ufffd" in cell for cell in cells):
            raise _BadRow(f"is damaged: it is not all in the file's {self._text.encoding} encoding")
        for place, cell in enumerate(cells):
            if cell and place not in places.values():
                raise _BadRow(f"has '{clip(cell)}' in an added column, which has no heading")
        if len(cells) <= max(places.values()):
            raise _BadRow(f"is damaged: it has {len(cells)} of the {len(places)} columns")

        named = {name: cells[place] for name, place in places.items()}
        deal = self._deal(named["deal"])
        verdict = _verdict(named["verdict"])
        positions = _number("positions", named["positions"])
        limit = _number("limit", named["limit"] or "0")
        rule_set = self._rule_set(RulesCells(named["variant"], named["settings"], named["rules"]))
        layout = named.get("layout", self._format_1_layouts[rule_set])
        if not _is_layout(layout.lower()):
            raise _BadRow(f"is damaged: its layout is '{clip(layout)}', not a digest")
        return Row(rule_set, deal, verdict, positions, limit, layout.lower())

    def _deal(self, cell: str) -> int:
        deal = _number("deal", cell)
        # A column has one format, so any other deal before it shows that this one is thousands.
        if not self._has_read_a_row and spreadsheet.may_be_a_decimal(cell):
            raise _BadRow(f"has deal '{cell}', which may be {deal // 1000} or {deal}")
        if not FIRST_DEAL <= deal <= LAST_DEAL:
            raise _BadRow(f"is damaged: there is no deal {deal}")
        return deal

    def _rule_set(self, cells: RulesCells) -> int:
        """Which of the survey's rule sets a row is for. Raises `_BadRow` if it is for none."""
        loose = _loosely(cells)
        index = self._exact_index.get(cells, self._loose_index.get(loose))
        if index is not None:
            return index
        if not re.fullmatch("r[0-9a-f]{16,}", loose.rules):
            raise _BadRow(f"is damaged: its rules are '{clip(cells.rules)}', not a digest")
        for ours in self._loose_index:
            if (ours.variant, ours.settings) == (loose.variant, loose.settings):
                raise _BadRow(
                    f"was made under other rules ({cells}, whose plugin has changed since)"
                )
        for ours in self._rules_cells:
            if ours.rules == loose.rules:
                raise _BadRow(
                    f"was made under other rules ({cells}), or has been edited: "
                    f"its digest is that of {ours}"
                )
        raise _BadRow(f"was made under other rules ({cells})")

    def _is_unended_last_line(self) -> bool:
        # In UTF-16 and UTF-32 a line end is followed by zero bytes.
        return bool(self.unended.strip(b"\0")) and not next(self._lines, "")

    def _is_cut(self, cells: list[str]) -> bool:
        """Whether a survey that was stopped as it wrote a row could have left just these cells."""
        if len(cells) > len(self.header.places):
            return False
        named = dict(zip(self.header.places, cells, strict=False))
        last_column = list(named)[-1]
        cut_cell = named.pop(last_column).rstrip("\ufffd")  # the cut may halve a character
        is_final_column = len(cells) == len(self.header.places)
        for rules_cells in self._rules_cells:
            if all(_is_whole(column, cell, rules_cells) for column, cell in named.items()):
                is_whole_row = is_final_column and _is_whole(last_column, cut_cell, rules_cells)
                if _is_start(last_column, cut_cell, rules_cells) and not is_whole_row:
                    return True
        return False


def _is_whole(column: str, cell: str, rules_cells: RulesCells) -> bool:
    """Whether a cell is one that we write in a column, under certain rules."""
    if column in RulesCells._fields:
        return bool(cell == getattr(rules_cells, column))
    if column == "verdict":
        return cell in _VERDICTS
    if column == "layout":
        return _is_layout(cell)
    return cell.isdigit() or not cell


def _is_start(column: str, cell: str, rules_cells: RulesCells) -> bool:
    """Whether a cell is the start of one that `_is_whole`."""
    if column in RulesCells._fields:
        return bool(getattr(rules_cells, column).startswith(cell))
    if column == "verdict":
        return any(verdict.startswith(cell) for verdict in _VERDICTS)
    if column == "layout":
        return STANDARD.startswith(cell) or re.fullmatch("d[0-9a-f]{0,16}", cell) is not None
    return cell.isdigit() or not cell


def _is_layout(cell: str) -> bool:
    return cell in (STANDARD, UNKNOWN) or DIGEST.fullmatch(cell) is not None


def _tidy(cells: list[str]) -> list[str]:
    return spreadsheet.tidy_cells(cells, fewest_columns=len(FORMAT_1_COLUMNS))


def _titles(lines: list[str], separator: str) -> list[list[str]]:
    """The rows above the header, without blank ones or Excel's `sep=;`."""
    rows = [_tidy(spreadsheet.split_line(line, separator)) for line in lines]
    return [cells for cells in rows if cells and not cells[0].startswith("sep=")]


def _loosely(cells: RulesCells) -> RulesCells:
    return RulesCells(*map(spreadsheet.loose_form, cells))


def _verdict(cell: str) -> Verdict:
    if cell.lower() not in _VERDICTS:
        raise _BadRow(f"is damaged: its verdict is '{clip(cell)}', not {listing(Verdict)}")
    return _VERDICTS[cell.lower()]


def _number(column: str, cell: str) -> int:
    number = spreadsheet.whole_number(cell)
    if number is None:
        cause = " (a spreadsheet may have rounded it)" if spreadsheet.looks_rounded(cell) else ""
        raise _BadRow(f"is damaged: {column} is '{clip(cell)}', not a whole number{cause}")
    return number
