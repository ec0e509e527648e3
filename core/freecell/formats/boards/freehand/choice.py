"""The rule for a freehand board: list its readings, and take the only one that fits the table."""

from freecell.engine.position import MAX_COLUMNS
from freecell.formats.boards.draft import MIN_COLUMNS, Draft, Orientation, row_lengths
from freecell.formats.boards.freehand.columns import as_columns
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.reading import Reading, fresh_shapes, is_newly_dealt
from freecell.formats.boards.freehand.rows import as_rows
from freecell.formats.boards.freehand.statements import stated_orientation
from freecell.formats.boards.freehand.unlabelled import refuse_unlabelled_lines
from freecell.wording import clip, listing


def choose_columns(draft: Draft, sheet: Sheet) -> None:
    """Fill in the draft's columns from the one valid reading, or else add the faults."""
    rows = as_rows(draft, sheet)
    readings = [as_columns(draft, sheet), *rows]
    orientation = draft.orientation or stated_orientation(draft, sheet, rows)
    if orientation and rows:
        readings = [reading for reading in readings if reading.orientation == orientation]
    valid = [reading for reading in readings if reading.fits(draft.rules.columns)]

    # Any fresh deal, turned on its side, is also a position. But no game ever comes to that.
    newly_dealt = [reading for reading in valid if is_newly_dealt(draft, reading.heights)]
    valid = newly_dealt or valid
    if not draft.orientation:
        if not (newly_dealt or (orientation and valid)):
            _refuse_deal_for_another_table(draft, sheet)
        if not any(reading.heights == draft.dealt_heights for reading in valid):
            refuse_unlabelled_lines(draft, sheet)

    if draft.missing() or draft.surplus():  # it is no position either way, so report just one
        valid = [reading for reading in valid if not reading.doubt][:1]
    if any(reading.columns != valid[0].columns for reading in valid):
        draft.faults.add(_ambiguity(valid))
    taken = valid or [_nearest(readings, sheet, draft.rules.columns)]
    for reading in taken:
        for problem, line in reading.faults:
            draft.faults.add(problem, line)
        if reading.doubt:
            draft.faults.add(reading.doubt)
    draft.columns = taken[0].columns
    for note in taken[0].notes:
        draft.note(note)


def _refuse_deal_for_another_table(draft: Draft, sheet: Sheet) -> None:
    """Raise `BoardError` if the lines are a fresh deal of some other number of columns."""
    count, lengths = draft.rules.columns, sheet.lengths
    widths = []
    for width in range(MIN_COLUMNS, MAX_COLUMNS + 1):
        for heights in fresh_shapes(draft, sum(lengths), width):
            if width != count and lengths in (heights, row_lengths(heights)):
                widths.append(width)
    if widths:
        problem = f"it is a fresh deal of {listing(widths)} columns, but the rules have {count}"
        advice = f"give {listing(f'--set columns={width}' for width in widths)}, or its variant"
        if len(lengths) == count:
            advice += "; if it is a game under way, give --orientation columns"
        raise draft.faults.fatal(f"{problem}; {advice}")


def _nearest(readings: list[Reading], sheet: Sheet, count: int) -> Reading:
    """Where no reading is valid, the one whose faults will mean most to the writer."""
    rows_if_any = readings[-1]
    looks_like_rows = rows_if_any.shows_gaps or sheet.has_mostly_full_rows(count)
    return rows_if_any if looks_like_rows else readings[0]


def _ambiguity(readings: list[Reading]) -> str:
    """The fault that names two of the valid readings, and says how to choose."""
    one = readings[0]
    other = next(reading for reading in readings if reading.columns != one.columns)
    place = next(at for at, column in enumerate(one.columns) if column != other.columns[at])
    parts = []
    for reading in (one, other):
        cards = clip(" ".join(each.text for each in reading.columns[place]), 30) or "empty"
        parts.append(f"read as {reading.orientation}, column {place + 1} is {cards}")
    if one.orientation == Orientation.COLUMNS:
        parts.append("say which with --orientation columns or --orientation rows")
    rows = [reading.columns for reading in readings if reading.orientation == Orientation.ROWS]
    if rows.count(rows[0]) < len(rows):  # they line up in several ways
        parts.append("rows need - in each gap here, or the columns' numbers above them")
    return f"it is ambiguous: {'; '.join(parts)}"
