"""The rule for a freehand board: list its readings, and take the only one that fits the table."""

from freecell.engine.position import MAX_COLUMNS
from freecell.formats.boards.draft import MIN_COLUMNS, Draft, Orientation, row_lengths
from freecell.formats.boards.freehand.columns import as_columns
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.reading import (
    Reading,
    dealt_heights,
    fresh_shapes,
    is_newly_dealt,
)
from freecell.formats.boards.freehand.rows import as_rows
from freecell.formats.boards.freehand.statements import stated_orientation
from freecell.formats.boards.freehand.unlabelled import with_unlabelled_lines
from freecell.wording import clip, listing


def choose_columns(draft: Draft, sheet: Sheet) -> None:
    """Fill in the draft's columns from the one valid reading, or else add the faults."""
    readings = _readings(draft, sheet)
    valid = [reading for reading in readings if reading.fits(draft.rules.columns)]

    # Any fresh deal, turned on its side, is also a position. But no game ever comes to that.
    newly_dealt = [reading for reading in valid if is_newly_dealt(draft, reading)]
    if newly_dealt:
        valid = newly_dealt
    elif not draft.orientation:
        _refuse_deal_for_another_table(draft, sheet, readings)

    if valid and not (draft.missing() or draft.surplus()):
        _add_doubts(draft, valid)
        _take(draft, sheet, valid[0])
    else:
        _take(draft, sheet, _nearest(draft, sheet, readings, valid))


def _readings(draft: Draft, sheet: Sheet) -> list[Reading]:
    """Every reading that neither the user nor the text rules out."""
    rows = as_rows(draft, sheet)
    readings = [as_columns(draft, sheet), *rows]
    orientation = draft.orientation or stated_orientation(draft, sheet, rows)
    if orientation and rows:
        readings = [reading for reading in readings if reading.orientation == orientation]
    is_whole_deal = any(reading.heights == dealt_heights(draft) for reading in readings)
    if not is_whole_deal and draft.orientation != Orientation.ROWS and not sheet.is_solvitaire:
        readings += with_unlabelled_lines(draft, sheet)
    return readings


def _add_doubts(draft: Draft, valid: list[Reading]) -> None:
    """Add a fault for all that keeps the valid readings from being one position."""
    for reading in valid:
        if reading.doubt:
            draft.faults.add(*reading.doubt)
    first = valid[0]
    rivals = [r for r in valid if r.columns != first.columns and r.cells == first.cells]
    if rivals:
        draft.faults.add(_ambiguity([first, *rivals]))
    draft.faults.check()


def _take(draft: Draft, sheet: Sheet, reading: Reading) -> None:
    draft.columns = reading.columns
    draft.cells = reading.cells or draft.cells
    draft.columns_line = sheet.header.number if sheet.header else None
    for fault in reading.faults:
        draft.faults.add(*fault)
    if reading.doubt:
        draft.faults.add(*reading.doubt)
    for note in reading.notes:
        draft.note(note)


def _refuse_deal_for_another_table(draft: Draft, sheet: Sheet, readings: list[Reading]) -> None:
    """Raise `BoardError` if the lines are a fresh deal of some other number of columns."""
    count, lengths = draft.rules.columns, sheet.lengths
    if len(readings) == 1 and readings[0].fits(count) and not readings[0].doubt:
        return  # the text itself says how it fits this table
    ways = {reading.orientation for reading in readings}
    widths = []
    for width in range(MIN_COLUMNS, MAX_COLUMNS + 1):
        for heights in fresh_shapes(draft, sum(lengths), width):
            as_listed = Orientation.COLUMNS in ways and lengths == heights
            in_rows = Orientation.ROWS in ways and lengths == row_lengths(heights)
            if width != count and (as_listed or in_rows):
                widths.append(width)
    if widths:
        problem = f"it is a fresh deal of {listing(widths)} columns, but the rules have {count}"
        advice = f"give {listing(f'--set columns={width}' for width in widths)}, or its variant"
        if len(lengths) == count:
            advice += "; if it is a game under way, give --orientation columns"
        raise draft.faults.fatal(f"{problem}; {advice}")


def _nearest(draft: Draft, sheet: Sheet, readings: list[Reading], valid: list[Reading]) -> Reading:
    """For a board that must be refused, the reading whose faults will mean most to its writer."""
    for reading in valid:
        if not reading.doubt:
            return reading
    for reading in readings:
        looks_like_rows = reading.shows_gaps or sheet.has_mostly_full_rows(draft.rules.columns)
        if reading.orientation == Orientation.ROWS and looks_like_rows:
            return reading
    return readings[0]


def _ambiguity(readings: list[Reading]) -> str:
    """The fault that names two of the valid readings, and says how to choose."""
    one, other = readings[:2]
    place = next(at for at, column in enumerate(one.columns) if column != other.columns[at])
    parts = []
    for reading in (one, other):
        cards = clip(" ".join(each.text for each in reading.columns[place]), 30) or "empty"
        parts.append(f"read as {reading.orientation}, column {place + 1} is {cards}")
    orientations = [reading.orientation for reading in readings]
    if Orientation.COLUMNS in orientations:
        parts.append("say which with --orientation columns or --orientation rows")
    if orientations.count(Orientation.ROWS) > 1:
        parts.append("rows need - in each gap here, or the columns' numbers above them")
    return f"it is ambiguous: {'; '.join(parts)}"
