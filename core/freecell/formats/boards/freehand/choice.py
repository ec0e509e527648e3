"""The rule for a freehand board: list its readings, and take the only one that fits the table."""

from itertools import pairwise

from freecell.engine.position import MAX_COLUMNS
from freecell.formats.boards.draft import MIN_COLUMNS, Draft, Orientation, row_lengths
from freecell.formats.boards.freehand.columns import as_columns
from freecell.formats.boards.freehand.dealing import fresh_shapes
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.reading import Reading
from freecell.formats.boards.freehand.rows import as_rows
from freecell.formats.boards.freehand.unlabelled import refuse_unlabelled_lines
from freecell.formats.boards.freehand.words import COLON, COLUMN, ROW
from freecell.wording import clip, listing

#: How many cards may have left a deal's columns while their shape still shows it.
_MOST_CARDS_GONE = 4


def choose_columns(draft: Draft, sheet: Sheet, playable_first: bool) -> None:
    """Fill in the draft's columns from the one valid reading, or else add the faults."""
    count = draft.rules.columns
    stated = draft.orientation or sheet.orientation
    rows = [] if stated == Orientation.COLUMNS else as_rows(draft, sheet)
    readings = [as_columns(draft, sheet), *rows]
    if playable_first:
        for reading in readings:
            reading.columns = [column[::-1] for column in reading.columns]
    orientation = stated or _shown_orientation(draft, sheet, rows)
    if orientation and rows:
        readings = [reading for reading in readings if reading.orientation == orientation]
    valid = [reading for reading in readings if reading.fits(count)]

    # A deal, turned on its side, also fits the table, but as a position that play cannot reach.
    newly_dealt = [reading for reading in valid if _is_newly_dealt(draft, reading.heights)]
    if newly_dealt:
        valid = [each for each in valid if each in newly_dealt or _play_can_reach(draft, each)]
    elif not (stated or (orientation and valid)):
        _refuse_deal_for_another_table(draft, sheet)
    if not (stated or any(each.heights == draft.dealt_heights for each in valid)):
        refuse_unlabelled_lines(draft, sheet)

    # With a wrong card it is no position either way, and a doubt would hide the real fault.
    has_a_non_card = not all(each.card for each in draft.entries)
    if draft.missing() or has_a_non_card:
        valid = [reading for reading in valid if not reading.doubt]
    if any(reading.columns != valid[0].columns for reading in valid):
        draft.faults.add(_ambiguity(valid))
    # Where none is valid, tell the faults of the reading that the writer seems to have meant.
    looks_like_rows = readings[-1].shows_gaps or sheet.has_mostly_full_rows(count)
    taken = valid or [readings[-1] if looks_like_rows else readings[0]]
    for reading in taken:
        for problem, line in reading.faults:
            draft.faults.add(problem, line)
        if reading.doubt and not has_a_non_card:
            draft.faults.add(reading.doubt)
    draft.columns, unmarked = taken[0].columns, taken[0].unmarked
    if unmarked:
        which = "column {} is" if len(unmarked) == 1 else "columns {} are"
        draft.note(f"inferred that {which.format(listing(unmarked, 'and'))} empty")


def _shown_orientation(draft: Draft, sheet: Sheet, rows: list[Reading]) -> Orientation | None:
    """Which way the lines run, if the text shows it. `rows` are its readings as rows."""
    count, lengths = draft.rules.columns, sheet.lengths
    labels = {line.label for line in sheet.written}
    fresh = fresh_shapes(draft, count)
    if COLUMN in labels:
        return Orientation.COLUMNS
    if sheet.header:  # over a deal's columns, too few or too many numbers count the places in each
        counts_places = len(sheet.header.words) != count and lengths in fresh
        return Orientation.COLUMNS if counts_places else Orientation.ROWS

    fitting_rows = [reading for reading in rows if reading.fits(count)]
    if fitting_rows and all(reading.shows_gaps for reading in fitting_rows):
        return Orientation.ROWS
    # Some programs put a colon before each row of a deal, and some call its columns rows.
    if lengths in map(row_lengths, fresh) and (len(lengths) != count or ROW in labels):
        return Orientation.ROWS
    if COLON in labels or 0 in lengths:
        return Orientation.COLUMNS
    if ROW in labels and fitting_rows and lengths not in fresh:
        return Orientation.ROWS
    has_empty_columns = len(lengths) < len(sheet.spanned) <= count and not sheet.is_double_spaced
    return Orientation.COLUMNS if has_empty_columns and lengths[0] != count else None


def _is_newly_dealt(draft: Draft, heights: list[int]) -> bool:
    """Whether columns so high are a fresh deal, or one that has lost only a few cards."""
    gone = [before - now for before, now in zip(draft.dealt_heights, heights, strict=True)]
    few_are_gone = min(gone) >= 0 and sum(gone) <= _MOST_CARDS_GONE
    return few_are_gone or heights in fresh_shapes(draft, len(heights))


def _play_can_reach(draft: Draft, reading: Reading) -> bool:
    """False if some card lies higher than its column is dealt, and may not be built there."""
    tables = draft.rules.at(draft.opening)
    for column, dealt in zip(reading.columns, draft.dealt_heights, strict=True):
        for under, over in pairwise(column[max(dealt - 1, 0) :]):
            if under.card and over.card and not tables.can_build(over.card, under.card):
                return False
    return True


def _refuse_deal_for_another_table(draft: Draft, sheet: Sheet) -> None:
    """Raise `BoardError` if the lines are a fresh deal of some other number of columns."""
    count, lengths = draft.rules.columns, sheet.lengths
    widths = []
    for width in range(MIN_COLUMNS, MAX_COLUMNS + 1):
        for heights in fresh_shapes(draft, width):
            if width != count and lengths in (heights, row_lengths(heights)):
                widths.append(width)
    if widths:
        problem = f"it is a fresh deal of {listing(widths)} columns, but the rules have {count}"
        advice = f"give {listing(f'--set columns={width}' for width in widths)}, or its variant"
        if len(lengths) == count:
            advice += "; if it is a game under way, give --orientation columns"
        raise draft.faults.fatal(f"{problem}; {advice}")


def _ambiguity(readings: list[Reading]) -> str:
    """The fault that names two of the valid readings, and says how to choose."""
    one = readings[0]
    other = next(reading for reading in readings if reading.columns != one.columns)
    place = next(at for at, column in enumerate(one.columns) if column != other.columns[at])
    parts = []
    for reading in (one, other):
        cards = clip(" ".join(each.text for each in reading.columns[place]), 30) or "empty"
        parts.append(f"read as {reading.orientation}, column {place + 1} is {cards}")
    rows = [reading.columns for reading in readings if reading.orientation == Orientation.ROWS]
    if rows.count(rows[0]) == len(rows):
        parts.append("say which with --orientation columns or --orientation rows")
    else:  # they line up in several ways, so `--orientation rows` would not do
        parts.append("if its lines are rows, put - in each gap, or the columns' numbers above them")
        if one.orientation == Orientation.COLUMNS:
            parts.append("if they are columns, give --orientation columns")
    return f"it is ambiguous: {'; '.join(parts)}"
