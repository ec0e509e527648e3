"""Choosing between the readings of a board's lines.

What the text says of itself comes first. Then a whole fresh deal, on this table or another, beats
a game under way. Where two readings still stand, the board is refused.
"""

from itertools import zip_longest

from freecell.engine.position import MAX_COLUMNS
from freecell.english import clip, listing
from freecell.formats.boards.draft import MIN_COLUMNS, Draft, Orientation
from freecell.formats.boards.freehand.columns import as_columns
from freecell.formats.boards.freehand.dealing import deal_out
from freecell.formats.boards.freehand.groups import LONG, regroup, without_marks
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.reading import Reading
from freecell.formats.boards.freehand.rows import as_rows, has_wide_spaces
from freecell.formats.boards.freehand.unlabelled import dealt_row, possible_top, take_dealt_cells

COLUMNS, ROWS = Orientation


def lay_out(draft: Draft, sheet: Sheet, orientation: str | None) -> None:
    """Fill in the draft's columns."""
    if not (sheet.header or sheet.in_rows):
        sheet.lines = regroup(draft, sheet.lines)
    if not sheet.written:  # a won game needs no columns
        draft.columns = [[] for _ in range(draft.rules.columns)]
    elif len(sheet.written) == 1 and len(sheet.written[0].filled) > LONG:
        deal_out(draft, sheet.written[0].pile, orientation)
    else:
        if orientation != ROWS:
            take_dealt_cells(draft, sheet)
        reading = _Choice(draft, sheet).take(orientation)
        draft.columns, draft.columns_line = reading.columns, reading.line
        for problem, line in reading.faults:
            draft.faults.add(problem, line)
        for note in reading.notes:
            draft.note(note)


class _Choice:
    def __init__(self, draft: Draft, sheet: Sheet) -> None:
        self._draft, self._sheet, self._count = draft, sheet, draft.rules.columns
        self._lengths = [len(line.filled) for line in sheet.written]
        self._labels = {line.label for line in sheet.written}
        self._tapering = self._lengths == sorted(self._lengths, reverse=True)
        labelled = draft.cells is not None or draft.foundations is not None
        self._columns = as_columns(sheet.lines, self._count, labelled)
        self._rows = as_rows(sheet.lines, sheet.header, self._count)

    def take(self, orientation: str | None) -> Reading:
        fresh = self._fresh_deals()
        here = [way for way, deal in fresh.items() if len(deal.columns) == self._count]
        way = orientation or self._stated(here)
        if not orientation:
            self._refuse_other_table({} if here else fresh, way)
            self._refuse_unlabelled_top(is_fresh=bool(here))
        way = way or (here[0] if len(here) == 1 else self._under_way())
        if way == ROWS:
            numbered = self._sheet.header and not self._rows.faults
            return fresh[way] if way in here and not numbered else self._rows
        if len(self._columns.columns) < self._count:
            self._draft.columns_advice.append("write ':' for an empty column")
            if self._rows.fits(self._count) and self._rows.whole and not orientation:
                self._draft.columns_advice.append("if its lines are rows, give --orientation rows")
        return fresh[way] if way in here else self._columns

    def _stated(self, fresh_here: list[str]) -> Orientation | None:
        """The way that the text itself names."""
        if self._sheet.in_rows:
            return ROWS
        if "column" in self._labels:
            return COLUMNS
        if header := self._sheet.header:  # unless it numbers the places within each column
            return COLUMNS if COLUMNS in fresh_here and len(header.words) != self._count else ROWS
        return None

    def _fresh_deals(self) -> dict[str, Reading]:
        """The readings that give a whole fresh deal, on a table of any width."""
        lines, count = without_marks(self._sheet.written), self._count
        if self._rows.gaps and not self._rows.faults and lines == self._sheet.written:
            return {}
        found: dict[str, Reading] = {}
        # Blank lines among the cards that make up the number are empty columns.
        if len(lines) == count or not (self._columns.fits(count) and self._columns.whole):
            found[COLUMNS] = as_columns(lines, len(lines), labelled=False)
        if self._tapering and all(self._lengths) and lines[0].words == lines[0].filled:
            piles = zip_longest(*(line.pile for line in lines))
            found[ROWS] = Reading([list(filter(None, pile)) for pile in piles])
        for reading in found.values():
            empty = count - len(reading.columns)
            if self._draft.is_as_dealt(reading.columns + [[]] * empty):
                reading.columns += ([] for _ in range(empty))  # as Four Colours is dealt
        return {
            way: reading
            for way, reading in found.items()
            if MIN_COLUMNS <= len(reading.columns) <= MAX_COLUMNS
            if not reading.faults and self._draft.is_fresh(reading.columns)
        }

    def _under_way(self) -> Orientation:
        """The way in which the lines fit the table, or else the way in which they come nearest."""
        columns, rows, count = self._columns, self._rows, self._count
        columns_fit, rows_fit = columns.fits(count), rows.fits(count)
        # The label does not settle it, since some programs call the columns rows.
        shows_rows = rows.gaps or ("row" in self._labels and all(self._lengths))
        if shows_rows and (rows_fit or self._tapering or not columns_fit):
            return ROWS
        if ":" in self._labels and (columns.whole or not columns_fit):
            return COLUMNS
        mostly_full = 2 * self._lengths.count(count) > len(self._lengths)
        if mostly_full and ":" not in self._labels and not (columns_fit and columns.whole):
            return ROWS
        may_be_rows = rows_fit and rows.whole
        if not columns_fit:
            return (
                ROWS if may_be_rows or (self._tapering and self._lengths[0] == count) else COLUMNS
            )
        may_be_rows |= rows_fit and not rows.columns[0]
        may_be_rows |= self._tapering and has_wide_spaces(self._sheet.written)
        if may_be_rows and all(self._lengths) and columns.columns != rows.columns:
            raise self._draft.faults.fatal(
                "it is ambiguous: each line could be a column or a row; "
                "say which with --orientation columns or --orientation rows"
            )
        return COLUMNS

    def _refuse_other_table(self, fresh: dict[str, Reading], stated: str | None) -> None:
        header, count = self._sheet.header, self._count
        widths = sorted(len(deal.columns) for way, deal in fresh.items() if stated in (None, way))
        if not widths or (header and len(header.words) == count):
            return
        problem = f"it is a fresh deal of {listing(widths)} columns, but the rules have {count}"
        advice = f"give {listing(f'--set columns={width}' for width in widths)}, or its variant"
        if self._columns.fits(count) and self._columns.whole:
            advice += "; if it is a game under way, give --orientation columns"
        raise self._draft.faults.fatal(f"{problem}; {advice}")

    def _refuse_unlabelled_top(self, is_fresh: bool) -> None:
        readings = {"column": self._columns, "row": self._rows}
        fitting = [noun for noun, reading in readings.items() if reading.fits(self._count)]
        line = dealt_row(self._draft, self._sheet)
        if not (line or is_fresh or self._sheet.in_rows):
            line = possible_top(self._draft, self._sheet, nothing_fits=not fitting)
        if line:
            parts = [
                f"'{clip(line.text.strip())}' could be the cells or the foundations",
                "label the cells line 'Freecells:' and the foundations 'Foundations:'",
                *(f"if it is a {noun}, give --orientation {noun}s" for noun in fitting),
            ]
            raise self._draft.faults.fatal("; ".join(parts), line.number)
