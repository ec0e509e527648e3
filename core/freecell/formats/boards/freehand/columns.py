"""The lines read as columns: working out where the empty ones lie."""

import re

from freecell.formats.boards.draft import Draft, Orientation
from freecell.formats.boards.freehand.groups import without_dashes
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.reading import Reading
from freecell.formats.boards.freehand.words import ROW, Line

_EMPTY_FIELD = re.compile(r"([,;|/\t]) *\1")


def as_columns(draft: Draft, sheet: Sheet) -> Reading:
    """The reading in which each line is a column."""
    lines = without_dashes(sheet.lines)
    written = [line for line in lines if not line.is_blank]
    reading = Reading(Orientation.COLUMNS, [line.entries for line in written], _gap_faults(written))
    numbers = [line.label_number for line in written]
    if None in numbers:
        _add_blank_lines(reading, lines, draft, sheet)
    elif numbers != reading.heights:  # or else each number only counts its line's cards
        _sort_by_number(reading, [number or 0 for number in numbers])
    reading.columns = [sheet.buried_first(column) for column in reading.columns]

    shown, wanted = len(reading.columns), draft.rules.columns
    if shown < wanted and _may_leave_out_empty_columns(sheet):
        reading.columns += [[] for _ in range(wanted - shown)]
        if reading.heights != draft.dealt_heights:  # Four Colours is dealt with empty columns
            reading.doubt = draft.wrong_width(shown)
    return reading


def _gap_faults(written: list[Line]) -> list[tuple[str, int | None]]:
    """A column has no gaps, unless they pad all the columns to one length."""
    with_cards = [line for line in written if line.filled]
    is_padded = len({len(line.words) for line in with_cards}) == 1
    for line in with_cards:
        for word in line.words[: len(line.filled)] if is_padded else line.words:
            if word.is_gap:
                problem = f"'{word.text}' marks a gap, which a column cannot have"
                advice = "if these are the cells, start the line with 'Freecells:'"
                return [(f"{problem}; {advice}", line.number)]
    return []


def _add_blank_lines(reading: Reading, lines: list[Line], draft: Draft, sheet: Sheet) -> None:
    """Take blank lines for empty columns, if they can make up the number."""
    written_at = [index for index, line in enumerate(lines) if not line.is_blank]
    start, stop = written_at[0], written_at[-1] + 1
    blank_above, blank_below = start, len(lines) - stop
    count = draft.rules.columns
    lacking = count - (stop - start)
    if not 0 <= lacking <= blank_above + blank_below:
        return
    leading = min(blank_above, lacking)
    trailing = lacking - leading
    reading.columns = [line.entries for line in lines[start - leading : stop + trailing]]

    has_spare_lines = blank_above + blank_below > lacking
    could_be_either_end = has_spare_lines and blank_above and blank_below
    # Rows from which a low card has been dropped would pass for columns with that card home.
    could_be_faulty_rows = sheet.has_mostly_full_rows(count) and not sheet.gives_foundations
    if lacking and (could_be_either_end or (could_be_faulty_rows and not draft.orientation)):
        reading.doubt = "can't tell which blank lines are empty columns; write ':' for each one"
    elif has_spare_lines or not sheet.labelled:
        reading.note_empty_columns(
            [*range(1, leading + 1), *range(count - trailing + 1, count + 1)]
        )


def _sort_by_number(reading: Reading, numbers: list[int]) -> None:
    """Put each column where its label's number says, from 0 or from 1."""
    if len(set(numbers)) < len(numbers) or max(numbers) > 2 * len(numbers) + 20:
        reading.faults.append(("its labels do not number the columns once each", None))
        return
    column_of = dict(zip(numbers, reading.columns, strict=True))
    every_number = range(min(1, *numbers), max(numbers) + 1)
    reading.columns = [column_of.get(number, []) for number in every_number]
    left_out = [at for at, number in enumerate(every_number, 1) if number not in column_of]
    reading.note_empty_columns(left_out)


def _may_leave_out_empty_columns(sheet: Sheet) -> bool:
    """Whoever marks the empty places in a line would also mark an empty column."""
    for line in sheet.written:
        has_bullet = bool(line.words) and len(line.words[0].text) == 1
        marks_gap = any(word.is_gap for word in line.words[1 if has_bullet else 0 :])
        if line.label == ROW or marks_gap or _EMPTY_FIELD.search(line.text):
            return False
    return True
