"""Choosing between the readings of a board's lines.

What the text says of itself comes first. Then a whole fresh deal, on this table or another, beats
a game under way. Where two readings still stand, the board is refused.
"""

import re
from itertools import zip_longest
from typing import NoReturn

from freecell.engine.cards import DECK, Suit
from freecell.engine.position import MAX_COLUMNS
from freecell.english import clip, listing
from freecell.formats.boards.draft import MIN_COLUMNS, Draft, Orientation
from freecell.formats.boards.freehand.absent import refuse_if_foreign
from freecell.formats.boards.freehand.columns import as_columns
from freecell.formats.boards.freehand.dealing import deal_out
from freecell.formats.boards.freehand.groups import LONG, regroup, without_marks
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.reading import Reading
from freecell.formats.boards.freehand.rows import as_rows, has_wide_spaces
from freecell.formats.boards.freehand.words import Line, words_of

COLUMNS, ROWS = Orientation


def lay_out(draft: Draft, sheet: Sheet, orientation: str | None) -> None:
    """Fill in the draft's columns."""
    refuse_if_foreign(draft, sheet)
    if not (sheet.header or sheet.in_rows):
        sheet.lines = regroup(draft, sheet.lines)
    written = sheet.written
    if len(written) == 1 and len(written[0].filled) > LONG:
        deal_out(draft, written[0].pile, orientation)
    elif not written:  # a won game needs no columns
        draft.columns = [[] for _ in range(draft.rules.columns)]
    else:
        if orientation != ROWS:
            _take_dealt_cells(draft, sheet)
        _Choice(draft, sheet).make(orientation)


def _take_dealt_cells(draft: Draft, sheet: Sheet) -> None:
    """A line too many is the cells, if it leaves the columns just as these rules deal them."""
    written = sheet.written
    if draft.cells is not None or len(written) != draft.rules.columns + 1:
        return
    opening, dealt = draft.opening, draft.dealt_to_cells
    for line, rest in ((written[-1], written[:-1]), (written[0], written[1:])):
        as_dealt = [len(each.filled) for each in rest] == list(map(len, opening.columns))
        if as_dealt and len(line.filled) == dealt > 0:
            cards = iter(line.pile)
            places = [not word.gap for word in line.words] if line.words[dealt:] else opening.cells
            draft.cells = [next(cards) if filled else None for filled in places]
            draft.note(f"inferred that '{line.text.strip()}' is the cells", line.number)
            sheet.lines = rest
            return


class _Choice:
    def __init__(self, draft: Draft, sheet: Sheet) -> None:
        self._draft, self._sheet, self._count = draft, sheet, draft.rules.columns
        self._lines = sheet.written
        self._lengths = [len(line.filled) for line in self._lines]
        self._tapering = self._lengths == sorted(self._lengths, reverse=True)
        labelled = draft.cells is not None or draft.foundations is not None
        self._columns = as_columns(sheet.lines, self._count, labelled)
        self._rows = as_rows(sheet.lines, sheet.header, self._count)

    def make(self, orientation: str | None) -> None:
        draft, header = self._draft, self._sheet.header
        fresh = self._fresh_deals()
        here = [way for way, deal in fresh.items() if len(deal.columns) == self._count]
        way = orientation or self._stated(here)
        if not orientation:
            self._refuse_dealt_row()
            numbered = header and len(header.words) == self._count
            if fresh and not here and way in (None, *fresh) and not numbered:
                self._refuse_other_table(fresh)
            if not here and not self._sheet.in_rows:
                self._refuse_unlabelled_top()
        way = way or (here[0] if len(here) == 1 else self._under_way())
        reading = fresh[way] if way in here else self._columns if way == COLUMNS else self._rows
        draft.columns = reading.columns
        for problem, line in reading.faults:
            draft.faults.add(problem, line)
        for note in reading.notes:
            draft.note(note)
        if way == ROWS and header:
            self._order_by(header)
        elif way == COLUMNS and len(reading.columns) < self._count:
            draft.columns_advice.append("write ':' for an empty column")
        if way == COLUMNS and not orientation and self._rows.fits(self._count) and self._rows.gaps:
            draft.columns_advice.append("if its lines are rows, give --orientation rows")

    def _stated(self, here: list[str]) -> Orientation | None:
        """The way that the text itself names."""
        if self._sheet.in_rows:
            return ROWS
        if any(line.label == "column" for line in self._lines):
            return COLUMNS
        if header := self._sheet.header:  # unless it numbers the places within each column
            return COLUMNS if COLUMNS in here and len(header.words) != self._count else ROWS
        return None

    def _fresh_deals(self) -> dict[str, Reading]:
        """The readings that give a whole fresh deal, on a table of any width."""
        lines, fresh = without_marks(self._lines), dict[str, Reading]()
        if self._rows.gaps and not self._rows.faults and lines == self._lines:
            return {}
        piles = [line.pile for line in lines]
        by_columns = as_columns(lines, len(lines), labelled=False)
        has_empty = (
            self._columns.fits(self._count) and self._columns.whole and len(lines) < self._count
        )
        by_rows = Reading([list(filter(None, column)) for column in zip_longest(*piles)])
        for way, reading, possible in (
            (COLUMNS, by_columns, not by_columns.faults and not has_empty),
            (ROWS, by_rows, self._tapering and all(piles) and lines[0].words == lines[0].filled),
        ):
            padded = reading.columns + [[] for _ in range(self._count - len(reading.columns))]
            if list(map(len, padded)) == list(map(len, self._draft.opening.columns)):
                reading.columns = padded  # these rules leave their last columns empty
            sized = MIN_COLUMNS <= len(reading.columns) <= MAX_COLUMNS
            if possible and sized and self._draft.is_fresh(reading.columns):
                fresh[way] = reading
        return fresh

    def _under_way(self) -> Orientation:
        """The way in which the lines fit the table, or else the way in which they come nearest."""
        columns, rows, count = self._columns, self._rows, self._count
        labels = {line.label for line in self._lines}
        as_rows = rows.fits(count) and rows.whole
        mostly_full = 2 * self._lengths.count(count) > len(self._lengths)
        # Some programs call the columns rows.
        if "row" in labels and all(self._lengths) and (rows.fits(count) or not columns.fits(count)):
            return ROWS
        if rows.gaps and (rows.fits(count) or self._tapering or not columns.fits(count)):
            return ROWS
        if not columns.fits(count):
            opens_full = self._tapering and self._lengths[0] == count
            return ROWS if ":" not in labels and (as_rows or opens_full or mostly_full) else COLUMNS
        if ":" in labels and columns.whole:
            return COLUMNS
        if mostly_full and not columns.whole and ":" not in labels:
            return ROWS
        indented = rows.fits(count) and not rows.columns[0]
        may_be_rows = as_rows or indented or (self._tapering and has_wide_spaces(self._lines))
        if may_be_rows and all(self._lengths) and columns.columns != rows.columns:
            raise self._draft.faults.fatal(
                "it is ambiguous: each line could be a column or a row; "
                "say which with --orientation columns or --orientation rows"
            )
        return COLUMNS

    def _order_by(self, header: Line) -> None:
        """A spreadsheet may have sorted the columns, numbers and all."""
        draft, numbers = self._draft, [int(word.text) for word in header.words]
        if any(draft.columns[len(numbers) :]):
            return
        draft.columns_line = header.number
        columns = dict(zip(numbers, draft.columns, strict=False))
        draft.columns = [columns.get(number, []) for number in sorted(numbers)]

    def _refuse_other_table(self, fresh: dict[str, Reading]) -> NoReturn:
        counts = sorted(len(deal.columns) for deal in fresh.values())
        problem = (
            f"it is a fresh deal of {listing(counts)} columns, but the rules have {self._count}"
        )
        advice = f"give {listing(f'--set columns={count}' for count in counts)}, or its variant"
        if self._columns.fits(self._count) and self._columns.whole:
            advice += "; if it is a game under way, give --orientation columns"
        raise self._draft.faults.fatal(f"{problem}; {advice}")

    def _refuse_dealt_row(self) -> None:
        """Refuse a last row that these rules would have dealt to the cells."""
        draft, dealt = self._draft, self._draft.dealt_to_cells
        if draft.cells is None and dealt and not self._sheet.header:
            full = [self._count] * (len(self._lines) - 1)
            if self._lengths == [*full, dealt] and sum(self._lengths) == len(DECK):
                self._refuse_as_top(self._lines[-1])

    def _refuse_unlabelled_top(self) -> None:
        """Refuse a line at either end that could be the top, since the rest is a whole tableau."""
        lines, header = self._lines, self._sheet.header
        nothing_fits = not (self._columns.fits(self._count) or self._rows.fits(self._count))
        for size in range(1, min(3, len(lines))):
            for top, rest in ((lines[:size], lines[size:]), (lines[-size:], lines[:-size])):
                odd = _stands_apart(top, rest, header) or _is_halved(top[0], rest)
                narrow = top[0] is lines[0] and len(top[-1].words) < len(rest[0].words)
                rows = as_rows(rest, header, self._count)
                whole = len(rest) == self._count or (
                    rows.fits(self._count) and (rows.whole or rows.gaps)
                )
                if (odd or narrow or nothing_fits) and whole and self._has_room(top, odd):
                    self._refuse_as_top(top[0])

    def _has_room(self, top: list[Line], both: bool) -> bool:
        """Whether the cells and foundations that are not given could hold these lines' cards."""
        draft = self._draft
        room = [draft.rules.cells * (draft.cells is None), len(Suit) * (draft.foundations is None)]
        sizes = sorted(len(line.filled) for line in top)
        if not sizes[0] or any(line.label for line in top):
            return False
        if sizes[1:]:
            return sizes[0] <= min(room) and sizes[1] <= max(room)
        return sizes[0] <= (sum(room) if both else max(room))

    def _refuse_as_top(self, line: Line) -> NoReturn:
        problem = f"'{clip(line.text.strip())}' could be the cells or the foundations"
        advice = "label the cells line 'Freecells:' and the foundations 'Foundations:'"
        if self._columns.fits(self._count):
            advice += "; if it is a column, give --orientation columns"
        if self._rows.fits(self._count):
            advice += "; if it is a row, give --orientation rows"
        raise self._draft.faults.fatal(f"{problem}; {advice}", line.number)


def _stands_apart(top: list[Line], rest: list[Line], header: Line | None) -> bool:
    """Whether something parts these lines from the others, which stand together or have labels."""
    first, last = rest[0].number, rest[-1].number
    if all(line.label for line in rest) or (header and top[-1].number < header.number < first):
        return True
    touching = any(first - 1 <= line.number <= last + 1 for line in top)
    return last - first == len(rest) - 1 and not touching


def _is_halved(line: Line, rest: list[Line]) -> bool:
    """Whether it falls in two, as "cells | foundations" does, by a mark that the others lack."""
    for mark in (r"[|/]+", r"\s{3,}"):
        halves = [part for part in re.split(mark, line.text) if words_of(part)]
        if len(halves) == 2 and len(line.words) >= len(Suit):
            return not re.search(mark, rest[0].text.strip())
    return False
