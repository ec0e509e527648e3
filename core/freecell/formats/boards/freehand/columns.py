"""The lines read as columns: working out where the empty ones lie."""

import re

from freecell.formats.boards.draft import Draft, Orientation
from freecell.formats.boards.freehand.groups import without_dashes
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.reading import Reading
from freecell.formats.boards.freehand.words import ROW, Line

_EMPTY_FIELD = re.compile(r"([,;|/\t]) *\1")
_ADVICE = "in a list of columns, write ':' for each empty one"


def as_columns(draft: Draft, sheet: Sheet) -> Reading:
    """The reading in which each line is a column."""
    written = without_dashes(sheet.written)
    reading = Reading(Orientation.COLUMNS, [line.entries for line in written])
    _check_gaps(reading, written)
    numbers = [line.label_number for line in written if line.label_number is not None]
    if len(numbers) < len(written):
        _add_blank_lines(reading, draft, sheet)
    elif numbers != reading.heights:  # or else each number only counts its line's cards
        _sort_by_number(reading, numbers)

    # Whoever marks the empty places in a line would also mark an empty column.
    shown, wanted = len(reading.columns), draft.rules.columns
    if shown < wanted and not any(map(_looks_like_a_row, written)):
        reading.columns += [[] for _ in range(wanted - shown)]
        if reading.heights != draft.dealt_heights:  # Four Colours is dealt with empty columns
            reading.doubt = f"{draft.wrong_width(shown)}; {_ADVICE}"
    return reading


def _looks_like_a_row(line: Line) -> bool:
    marks_gap = any(word.is_gap for word in line.words)
    return line.label == ROW or marks_gap or bool(_EMPTY_FIELD.search(line.text))


def _check_gaps(reading: Reading, written: list[Line]) -> None:
    """A column has no gaps, unless they pad all the columns to one length."""
    with_cards = [line for line in written if line.filled]
    is_padded = len({len(line.words) for line in with_cards}) == 1
    for line in with_cards:
        if line.filled != (line.words[: len(line.filled)] if is_padded else line.words):
            problem = "a column cannot have a gap; if these are the cells, write 'Freecells:' first"
            reading.faults.append((problem, line.number))
            return


def _add_blank_lines(reading: Reading, draft: Draft, sheet: Sheet) -> None:
    """Take blank lines for empty columns, if they can make up the number."""
    count, spanned = draft.rules.columns, sheet.spanned
    blank_above, blank_below = spanned.start, len(sheet.lines) - spanned.stop
    lacking = count - len(spanned)
    if not 0 <= lacking <= blank_above + blank_below:
        return
    leading = min(blank_above, lacking)
    reading.columns = [line.entries for line in sheet.lines[blank_above - leading :][:count]]
    reading.unmarked = [*range(1, leading + 1), *range(leading + len(spanned) + 1, count + 1)]

    could_be_either_end = 0 < lacking < blank_above + blank_below and blank_above and blank_below
    # Rows from which a low card has been dropped would pass for columns with that card home.
    could_be_rows = lacking and sheet.has_mostly_full_rows(count) and not sheet.gives_foundations
    if could_be_either_end or sheet.is_double_spaced or (could_be_rows and not draft.orientation):
        reading.doubt = f"can't tell which blank lines are empty columns; {_ADVICE}"


def _sort_by_number(reading: Reading, numbers: list[int]) -> None:
    """Put each column where its label's number says, from 0 or from 1."""
    if len(set(numbers)) < len(numbers) or max(numbers) > 2 * len(numbers) + 20:
        reading.faults.append(("its labels do not number the columns once each", None))
        return
    column_of = dict(zip(numbers, reading.columns, strict=True))
    every_number = range(min(1, *numbers), max(numbers) + 1)
    reading.columns = [column_of.get(number, []) for number in every_number]
    reading.unmarked = [at for at, number in enumerate(every_number, 1) if number not in column_of]
