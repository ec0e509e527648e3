"""The lines read as rows: working out which column each card stands in."""

from dataclasses import replace
from itertools import dropwhile
from math import gcd

from freecell.formats.boards.draft import Draft, Orientation, row_lengths
from freecell.formats.boards.freehand.dealing import fresh_shapes
from freecell.formats.boards.freehand.groups import without_dashes
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.reading import Reading
from freecell.formats.boards.freehand.words import DELIMITERS, Line
from freecell.wording import clip

#: For each row, the column of each of its words, from 0.
Places = list[list[int]]

_UNPLACED = "can't tell which columns these cards are in; line them up, or put - in each gap"
#: Editors and Markdown indent a block by so many spaces, or a multiple.
_USUAL_INDENT = 4


def as_rows(draft: Draft, sheet: Sheet) -> list[Reading]:
    """The readings in which each line is a row: one for each way in which they line up."""
    count = draft.rules.columns
    rows = [line for line in sheet.lines if line.filled]
    if not rows:
        return []
    if any(len(row.words) > count for row in rows):  # so a leading dash is a bullet, not a gap
        rows = without_dashes(rows)
    from_the_left = [list(range(len(row.words))) for row in rows]
    if all(len(row.words) >= count for row in rows):
        return [_stack(rows, from_the_left, sheet, count)]

    stated = _by_fields(rows, sheet.header, count) or _under(sheet.header, rows, count)
    placings = [stated] if stated else _by_spacing(rows, sheet, count)
    readings = [_stack(rows, places, sheet, count) for places in placings]
    if any(reading.shows_gaps and not reading.faults for reading in readings):
        return readings

    for heights in fresh_shapes(draft, count):
        if list(map(len, from_the_left)) == row_lengths(heights):
            places = [[at for at in range(count) if heights[at] > n] for n in range(len(rows))]
            # Its gaps are the deal's, so they say nothing about the text.
            return [replace(_stack(rows, places, sheet, count), shows_gaps=False)]
    if not readings:
        return [replace(_stack(rows, from_the_left, sheet, count), doubt=_UNPLACED)]
    # Pasting often shrinks each gap to one space, and the rows then still seem to line up.
    if not (stated or draft.orientation or any("  " in row.text.strip() for row in rows)):
        for reading in readings:
            reading.doubt = f"{_UNPLACED}, or give --orientation rows if they have none"
    return readings


def _stack(rows: list[Line], places: Places, sheet: Sheet, count: int) -> Reading:
    """The reading that puts each word of the rows in its place."""
    first, last = min(row[0] for row in places), max(row[-1] for row in places)
    reading = Reading(Orientation.ROWS, [[] for _ in range(max(count, last + 1))])
    for depth, row in enumerate(rows):
        for place, word in zip(places[depth], row.words, strict=True):
            if not word.is_gap:
                if len(reading.columns[place]) < depth and not reading.faults:
                    problem = f"{clip(word.text, 20)} in column {place + 1} has a gap above it"
                    reading.faults.append((problem, row.number))
                reading.columns[place].append(row.entry(word))
    # With no gaps, no column is higher than the one before it, but for empty ones at the left.
    heights = list(dropwhile(lambda height: height == 0, reading.heights))
    reading.shows_gaps = heights != sorted(heights, reverse=True)

    if sheet.header and not any(reading.columns[len(sheet.header.words) :]):
        # A spreadsheet may have sorted the columns, numbers and all.
        numbers = [int(word.text) for word in sheet.header.words]
        column_of = dict(zip(numbers, reading.columns, strict=False))
        reading.columns = [column_of.get(number, []) for number in sorted(numbers)]
    elif not _has_every_field(rows, count):
        reading.unmarked = [*range(1, first + 1), *range(last + 2, count + 1)]
    return reading


def _by_fields(rows: list[Line], header: Line | None, count: int) -> Places | None:
    """The places in a spreadsheet's rows or a drawn table, where an empty field is a gap."""
    for delimiter in DELIMITERS:
        fields = [found for row in rows if (found := row.fields(delimiter))]
        if delimiter not in rows[0].text or len(fields) < len(rows):
            continue
        if delimiter == "\t" and any("   " in row.text.strip() for row in rows):
            continue  # an editor's mixture of tabs and spaces
        first, last = min(row[0] for row in fields), max(row[-1] for row in fields)
        sizes = {row.text.count(delimiter) + 1 for row in rows}
        opens_with_extra = _has_border(rows, count) or rows[0].label_number is not None
        header_fields = header.fields(delimiter) if header else None
        # How many fields come before the first column.
        if header_fields:
            skipped = header_fields[0]
        elif max(sizes) == count and (len(sizes) == 1 or not opens_with_extra):
            skipped = 0  # a field for each column leaves none for a border
        else:
            skipped = max(1 if opens_with_extra else 0, last + 1 - count)
        return [[field - min(first, skipped) for field in row] for row in fields]
    return None


def _has_border(rows: list[Line], count: int) -> bool:
    """Whether the bar that opens each row is a border, and not the end of a blank first field."""
    if not all(row.text.lstrip().startswith("|") for row in rows):
        return False
    return any(row.text.index("|") < 2 or row.text.count("|") > count for row in rows)


def _has_every_field(rows: list[Line], count: int) -> bool:
    """Whether the delimiters show just `count` fields in each row, so that no edge is supposed."""
    allowed = ({count}, {count + 1}) if _has_border(rows, count) else ({count - 1},)
    return any({row.text.count(mark) for row in rows} in allowed for mark in DELIMITERS)


def _under(guide: Line | None, rows: list[Line], count: int) -> Places | None:
    """The places, if the guide has every column, and each word starts or ends under one of them."""
    if not guide or len(guide.words) < count or guide.starts[1] - guide.starts[0] < 3:
        return None
    columns = list(enumerate(zip(guide.starts, guide.ends, strict=True)))
    places = [
        [place for place, (start, end) in columns if start in row.starts or end in row.ends]
        for row in rows
    ]
    return places if list(map(len, places)) == [len(row.words) for row in rows] else None


def _by_spacing(rows: list[Line], sheet: Sheet, count: int) -> list[Places]:
    """Each way in which the rows line up: under a full first row, or on a regular grid."""
    # A row's first column could start just past its label and a space, or else at the margin.
    indent = min(
        row.starts[0] - (row.label_end + 1 if row.label_end else sheet.margin) for row in rows
    )
    aligned_left = [row.starts for row in rows]
    aligned_right = [row.ends for row in rows]
    pushed_by_tens = [[at - row.text.count("10", 0, at) for at in row.starts] for row in rows]
    placings = [_under(rows[0], rows, count)]
    for offsets in (aligned_left, aligned_right, pushed_by_tens):
        placings += _on_grids(offsets, max(indent, 0), count)
    return [places for places in placings if places]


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
        spare_columns = count - (width // step + 1)
        # The widest grid is kept even if it overflows the table, so that its fault can be told.
        if widest_step % step or (spare_columns < 0 and step < widest_step):
            continue
        for leading in _empty_at_left(indent, step, max(spare_columns, 0)):
            placings.append([[(at - origin) // step + leading for at in row] for row in offsets])
    return placings


def _empty_at_left(indent: int, step: int, most: int) -> list[int]:
    """How many empty columns an indent could stand for. The rest of it is a margin."""
    margins = {empty: indent - empty * step for empty in range(min(indent // step, most) + 1)}
    usual = [n for n, margin in margins.items() if margin < step or margin % _USUAL_INDENT == 0]
    return usual or list(margins)
