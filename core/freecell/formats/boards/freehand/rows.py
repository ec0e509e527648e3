"""The lines read as rows: working out which column each card stands in."""

from dataclasses import replace
from itertools import dropwhile
from math import gcd

from freecell.formats.boards.draft import Draft, Orientation, row_lengths
from freecell.formats.boards.freehand.groups import without_dashes
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.reading import Reading, fresh_shapes, is_newly_dealt
from freecell.formats.boards.freehand.words import DELIMITERS, Line
from freecell.wording import clip

#: For each row, the column of each of its words, from 0.
Places = list[list[int]]

_UNPLACED = "can't tell which columns these cards are in; line them up, or put - in each gap"


def as_rows(draft: Draft, sheet: Sheet) -> list[Reading]:
    """The readings in which each line is a row: one for each way in which they line up."""
    count = draft.rules.columns
    rows = [line for line in sheet.lines if line.filled]
    if not rows:
        return []
    if sheet.playable_first and len(rows[0].filled) < len(rows[-1].filled):  # drawn upside down
        rows, sheet = rows[::-1], replace(sheet, playable_first=False)
    if any(len(row.words) > count for row in rows):  # so a leading dash is a bullet, not a gap
        rows = without_dashes(rows)

    in_fields = _by_fields(rows, sheet.header, count)
    placings = [in_fields] if in_fields else _by_spacing(rows, sheet, count)
    readings = [_stack(rows, places, sheet, count) for places in placings]
    if any(reading.shows_gaps and not reading.faults for reading in readings):
        return readings

    as_dealt = _as_dealt(draft, rows)
    if as_dealt:
        # Its gaps are the deal's, so they say nothing about the text.
        return [replace(_stack(rows, as_dealt, sheet, count), shows_gaps=False)]
    if not readings:
        readings = [_stack(rows, [list(range(len(row.words))) for row in rows], sheet, count)]
        readings[0].doubt = _UNPLACED
    elif not in_fields and _may_have_lost_its_spacing(rows, sheet, count):
        for reading in readings:
            reading.notes.append("read as rows; inferred that each short row starts at column 1")
            if not draft.orientation and not is_newly_dealt(draft, reading.heights):
                reading.doubt = f"{_UNPLACED}, or give --orientation rows if they have none"
    return readings


def _may_have_lost_its_spacing(rows: list[Line], sheet: Sheet, count: int) -> bool:
    """Pasting often shrinks each gap to one space, and the rows then still seem to line up."""
    if sheet.header and _under(sheet.header, rows, count):
        return False
    has_short_row = any(len(row.words) < count for row in rows)
    return has_short_row and not any("  " in row.text.strip() for row in rows)


def _stack(rows: list[Line], places: Places, sheet: Sheet, count: int) -> Reading:
    """The reading that puts each word of the rows in its place."""
    first, last = min(row[0] for row in places), max(row[-1] for row in places)
    reading = Reading(Orientation.ROWS, [[] for _ in range(max(count, last + 1))])
    above = list(range(last + 1))  # the places that the row above has filled
    for row, row_places in zip(rows, places, strict=True):
        filled = []
        for place, word in zip(row_places, row.words, strict=True):
            if word.is_gap:
                continue
            if place not in above:
                problem = f"{clip(word.text, 20)} in column {place + 1} has a gap above it"
                reading.faults.append((problem, row.number))
            reading.columns[place].append(row.entry(word))
            filled.append(place)
        above = filled
    # With no gaps, no column is higher than the one before it, but for empty ones at the left.
    heights = list(dropwhile(lambda height: height == 0, reading.heights))
    reading.shows_gaps = heights != sorted(heights, reverse=True)
    reading.columns = [sheet.buried_first(column) for column in reading.columns]

    if sheet.header and not any(reading.columns[len(sheet.header.words) :]):
        # A spreadsheet may have sorted the columns, numbers and all.
        numbers = [int(word.text) for word in sheet.header.words]
        column_of = dict(zip(numbers, reading.columns, strict=False))
        reading.columns = [column_of.get(number, []) for number in sorted(numbers)]
    elif not _has_every_field(rows, count):
        reading.note_empty_columns([*range(1, first + 1), *range(last + 2, count + 1)])
    return reading


def _as_dealt(draft: Draft, rows: list[Line]) -> Places | None:
    """The places of a fresh deal, if the rows are just as long as its rows."""
    lengths = [len(row.words) for row in rows]
    if any(row.words != row.filled for row in rows):
        return None
    for heights in fresh_shapes(draft, sum(lengths), draft.rules.columns):
        if lengths == row_lengths(heights):
            return [
                [place for place, height in enumerate(heights) if height > depth]
                for depth in range(len(rows))
            ]
    return None


def _by_fields(rows: list[Line], header: Line | None, count: int) -> Places | None:
    """The places in a spreadsheet's rows or a drawn table, where an empty field is a gap."""
    for delimiter in DELIMITERS:
        if delimiter not in rows[0].text:
            continue
        if delimiter == "\t" and any("   " in row.text.strip() for row in rows):
            continue  # an editor's mixture of tabs and spaces
        fields = [found for row in rows if (found := row.fields(delimiter))]
        if len(fields) < len(rows):
            continue
        first, last = min(row[0] for row in fields), max(row[-1] for row in fields)
        sizes = {row.text.count(delimiter) + 1 for row in rows}
        opens_with_extra = _has_border(rows, count) or rows[0].label_number is not None
        header_fields = header.fields(delimiter) if header else None
        # How many fields come before the first column.
        if header_fields:
            skipped = min(first, header_fields[0])
        elif max(sizes) == count and (len(sizes) == 1 or not opens_with_extra):
            skipped = 0  # a field for each column leaves none for a border
        else:
            skipped = min(first, max(1 if opens_with_extra else 0, last + 1 - count))
        return [[field - skipped for field in row] for row in fields]
    return None


def _has_border(rows: list[Line], count: int) -> bool:
    """Whether the bar that opens each row is a border, and not the end of a blank first field."""
    if not all(row.text.lstrip().startswith("|") for row in rows):
        return False
    is_at_the_edge = min(row.text.index("|") for row in rows) < 2
    return is_at_the_edge or max(row.text.count("|") for row in rows) > count


def _has_every_field(rows: list[Line], count: int) -> bool:
    """Whether the delimiters show just `count` fields in each row, so that no edge is supposed."""
    allowed = ({count}, {count + 1}) if _has_border(rows, count) else ({count - 1},)
    return any({row.text.count(mark) for row in rows} in allowed for mark in DELIMITERS)


def _by_spacing(rows: list[Line], sheet: Sheet, count: int) -> list[Places]:
    """Each way in which the rows line up: under the numbers, under a full row, or on a grid."""
    if all(len(row.words) >= count for row in rows):
        return [[list(range(len(row.words))) for row in rows]]
    rows = [_untabbed(row) for row in rows]
    under_header = _under(_untabbed(sheet.header), rows, count) if sheet.header else None
    if under_header:
        return [under_header]

    indent = min(row.words[0].start - _label_width(row, sheet) for row in rows)
    placings = [_under(rows[0], rows, count)]
    for offsets in _offsets(rows):
        placings += _on_grids(offsets, indent, count)
    return [places for places in placings if places]


def _label_width(row: Line, sheet: Sheet) -> int:
    """Where a row's first column could start: past its label and a space, or at the margin."""
    return row.label_end + 1 if row.label_end else sheet.margin


def _untabbed(line: Line) -> Line:
    words = []
    for word in line.words:
        start = len(line.text[: word.start].expandtabs())
        words.append(word._replace(start=start, end=start + word.end - word.start))
    return replace(line, text=line.text.expandtabs(), words=words)


def _under(guide: Line, rows: list[Line], count: int) -> Places | None:
    """The places, if the guide has every column, and each word starts or ends under one of them."""
    if len(guide.words) < count or guide.words[1].start - guide.words[0].start < 3:
        return None
    place_of_start = {word.start: place for place, word in enumerate(guide.words)}
    place_of_end = {word.end: place for place, word in enumerate(guide.words)}
    places = []
    for row in rows:
        found = [place_of_start.get(word.start, place_of_end.get(word.end)) for word in row.words]
        distinct = {place for place in found if place is not None}
        if len(distinct) < len(found):
            return None
        places.append(sorted(distinct))
    return places


def _offsets(rows: list[Line]) -> list[list[list[int]]]:
    """Where each word stands, if they are aligned left, aligned right, or pushed by each `10`."""
    left, right, pushed = [], [], []
    for row in rows:
        left.append([word.start for word in row.words])
        right.append([word.end for word in row.words])
        pushed.append([word.start - row.text.count("10", 0, word.start) for word in row.words])
    return [left, right, pushed]


def _on_grids(offsets: list[list[int]], indent: int, count: int) -> list[Places]:
    """The places on each regular grid that the offsets keep to, and that the table has room for."""
    origin = min(row[0] for row in offsets)
    width = max(row[-1] for row in offsets) - origin
    widest_step = gcd(*(offset - origin for row in offsets for offset in row))
    if widest_step == 0:  # one column, whose place no grid shows
        return [[[0] for _ in offsets]] if indent < 3 else []
    placings = []
    narrowest_step = 2 if widest_step == 2 else 3  # cards run together, or a space apart
    for step in range(narrowest_step, widest_step + 1):
        if widest_step % step:
            continue
        spare_columns = count - (width // step + 1)
        leading = max(0, indent // step) if spare_columns > 0 else 0
        is_too_wide = spare_columns < 0 and step == widest_step  # kept, so its fault can be told
        if leading <= spare_columns or is_too_wide:
            placings.append([[(at - origin) // step + leading for at in row] for row in offsets])
    return placings
