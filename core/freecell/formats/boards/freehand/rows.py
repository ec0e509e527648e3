"""The lines read as rows: working out which column each card stands in."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import gcd

from freecell.english import clip
from freecell.formats.boards.freehand.groups import without_marks
from freecell.formats.boards.freehand.reading import Reading, empty_columns
from freecell.formats.boards.freehand.words import DELIMITERS, Line, Word, fields_of

#: For each row, the column of each of its words.
Places = list[list[int]]


def as_rows(lines: list[Line], header: Line | None, count: int) -> Reading:
    rows = [line for line in lines if line.words]
    if any(len(row.words) > count for row in rows):  # so it has no room for a bullet as a gap
        rows = without_marks(rows)
    places, whole = _by_fields(rows, header, count)
    in_fields = bool(places)
    if not in_fields:
        rows, header = [_untabbed(row) for row in rows], header and _untabbed(header)
        places = _by_spacing(rows, header, count)
    reading = _stack(rows, places or [list(range(len(row.words))) for row in rows], count)
    short = [row.number for row in rows if len(row.words) < count]
    spaces = {space for row in rows for space in _spaces(row)}
    unspaced = spaces == {1} and len({row.words[0].start for row in rows}) == 1
    if short and unspaced and not in_fields:
        reading.notes.append("read as rows; inferred that each short row starts at column 1")
    elif not places:
        problem = "can't tell which columns these cards are in; line them up, or put - in each gap"
        reading.faults += ((problem, number) for number in short)
    used = [place for row in places or () for place in row]
    if used and not (whole or header) and max(used) - min(used) + 1 < count:
        empty = [n + 1 for n in range(count) if not min(used) <= n <= max(used)]
        shown = f"the rows show {count - len(empty)} of the {count} columns"
        reading.notes.append(f"{shown}; inferred that {empty_columns(empty)}")
        reading.whole = False
    if header and not any(reading.columns[len(header.words) :]):
        # A spreadsheet may have sorted the columns, numbers and all.
        numbers = [int(word.text) for word in header.words]
        columns = dict(zip(numbers, reading.columns, strict=False))
        reading.columns = [columns.get(number, []) for number in sorted(numbers)]
        reading.line = header.number
    return reading


def has_wide_spaces(lines: list[Line]) -> bool:
    """Whether some cards stand so far apart that a gap may be meant."""
    spaces = [space for line in lines for space in _spaces(line)]
    return bool(spaces) and max(spaces) >= min(min(spaces) + 3, 5)


def _spaces(row: Line) -> list[int]:
    return [right.start - left.end for left, right in pairwise(row.words)]


def _stack(rows: list[Line], places: Places, count: int) -> Reading:
    reading = Reading([[] for _ in range(max([count, *(max(row) + 1 for row in places)]))])
    filled = [
        {place: word for place, word in zip(spots, row.words, strict=True) if not word.gap}
        for row, spots in zip(rows, places, strict=True)
    ]
    left = min((place for words in filled for place in words), default=0)
    for depth, (row, words) in enumerate(zip(rows, filled, strict=True)):
        reading.gaps |= list(words) != list(range(left, left + len(words)))
        for place, word in words.items():
            if depth and place not in filled[depth - 1]:
                problem = f"{clip(word.text, 20)} in column {place + 1} has a gap above it"
                reading.faults.append((problem, row.number))
            reading.columns[place].append(row.seen(word))
    return reading


def _by_fields(rows: list[Line], header: Line | None, count: int) -> tuple[Places | None, bool]:
    """A spreadsheet's rows, where an empty field is a gap; and whether all have every field."""
    for delimiter in DELIMITERS:
        if not rows or delimiter not in rows[0].text:
            continue
        places = [fields for row in rows if (fields := fields_of(row, delimiter))]
        an_editors_tabs = delimiter == "\t" and any("   " in row.text.strip() for row in rows)
        if len(places) < len(rows) or an_editors_tabs:
            continue
        first, last = min(row[0] for row in places), max(row[-1] for row in places)
        sizes = {row.text.count(delimiter) + 1 for row in rows}
        bordered = _has_border(rows, max(sizes) - count)
        set_in = bordered or rows[0].index is not None
        if header and (heads := fields_of(header, delimiter)):
            margin = min(heads[0], first)
        elif max(sizes) == count and (len(sizes) == 1 or not set_in):
            margin = 0  # a field for each column leaves none for a border
        else:
            margin = min(first, max(int(set_in), last + 1 - count))
        whole = sizes in ({count + margin}, {count + margin + bordered})
        return [[place - margin for place in row] for row in places], whole
    return None, False


def _has_border(rows: list[Line], spare_fields: int) -> bool:
    """Whether the bar that opens each row is a border, and not the end of a blank first field."""
    if not all(row.text.lstrip().startswith("|") for row in rows):
        return False
    return min(row.text.index("|") for row in rows) < 2 or spare_fields > 1


def _untabbed(line: Line) -> Line:
    if "\t" not in line.text:
        return line

    def moved(word: Word) -> Word:
        start = len(line.text[: word.start].expandtabs())
        return word._replace(start=start, end=start + word.end - word.start)

    return replace(line, text=line.text.expandtabs(), words=list(map(moved, line.words)))


def _by_spacing(rows: list[Line], header: Line | None, count: int) -> Places | None:
    """Rows that keep to a regular pitch, or else line up under the numbers or a full row."""
    by_pitch = None
    for edges in _edges(rows):
        marks = sorted({edge for row in edges for edge in row})
        pitch = gcd(*(right - left for left, right in pairwise(marks)))
        span = (marks[-1] - marks[0]) // pitch + 1 if pitch >= 2 else 0
        if span >= count and (span == count or pitch > 2):
            return [[(edge - marks[0]) // pitch for edge in row] for row in edges]
        # At twice the usual pitch, every other column may be empty.
        if pitch > 2 and not by_pitch and not (pitch >= 6 and 2 * span <= count + 1):
            indent = min(row.words[0].start - row.inset - bool(row.inset) for row in rows)
            leading = max(0, min(indent // pitch, count - span))
            by_pitch = [[(edge - marks[0]) // pitch + leading for edge in row] for row in edges]
    guides = [row for row in (header, *rows[:1]) if row and len(row.words) >= count]
    lined_up = (_under(guide.words, rows) for guide in guides)
    return next(filter(None, lined_up), by_pitch)


def _edges(rows: list[Line]) -> Iterator[Places]:
    """Where each word stands: aligned left, aligned right, or pushed along by each `10`."""
    if rows:
        yield [[word.start for word in row.words] for row in rows]
        yield [[word.end for word in row.words] for row in rows]
        yield [[w.start - row.text.count("10", 0, w.start) for w in row.words] for row in rows]


def _under(heads: list[Word], rows: list[Line]) -> Places | None:
    """Each word's column, if every word starts or ends just under one of the heads."""
    starts = {head.start: index for index, head in enumerate(heads)}
    ends = {head.end: index for index, head in enumerate(heads)}
    places = [[starts.get(w.start, ends.get(w.end, -1)) for w in row.words] for row in rows]
    return places if all(-1 not in row and len(set(row)) == len(row) for row in places) else None
