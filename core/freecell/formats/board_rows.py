"""A tableau written as it lies on the table: working out which column each card stands in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import gcd

from freecell.english import clip
from freecell.formats.board_draft import Seen, empty_columns
from freecell.formats.board_lines import Tableau
from freecell.formats.board_words import DELIMITERS, Line, Word, fields_of

#: For each row, the column of each of its words.
Places = list[list[int]]


@dataclass
class Grid:
    """What the lines give when they are read as rows."""

    columns: list[list[Seen]]
    #: How many columns the text itself shows, as opposed to empty ones at its edges.
    width: int
    #: Whether some card plainly stands to the right of a gap, as only happens in rows.
    gaps: bool = False
    #: Whether it has short rows, and none of the spacing that would show their gaps.
    unspaced: bool = False
    faults: list[tuple[str, int]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_rows(tableau: Tableau, count: int) -> Grid:
    rows = [line for line in tableau.lines if line.words]
    header = tableau.header
    places, width = _by_fields(rows, header, count) or (None, None)
    unspaced = False
    if places is None:
        rows, header = [_untabbed(row) for row in rows], header and _untabbed(header)
        short = [row for row in rows if len(row.words) < count]
        unspaced = bool(short) and _is_unspaced(rows, header if tableau.pictured else None)
        places = _by_spacing(rows, header, count, tableau.margin)
    if places is None:
        return replace(_by_eye(rows, header, count), unspaced=unspaced)
    grid = _stack(rows, places, count, len(header.words) if header else width)
    grid.unspaced = unspaced
    if not header and grid.width < count:
        used = {place for row in places for place in row}
        empty = [n + 1 for n in range(count) if not min(used) <= n <= max(used)]
        inferred = f"inferred that {empty_columns(empty)}"
        grid.notes.append(f"the rows show {grid.width} of the {count} columns; {inferred}")
    return grid


def _is_unspaced(rows: list[Line], heads: Line | None) -> bool:
    """Whether the gaps may have been swallowed, as web pages and chat programs do."""
    if heads:  # a picture's cards stand under heads that are indented
        stripped = heads.words[0].start == 0 and all(row.words[0].start == 0 for row in rows)
        return stripped or _under_heads(rows, heads) is None
    spaces = {space for row in rows for space in _spaces(row)}
    return spaces == {1} and len({row.words[0].start for row in rows}) == 1


def _stack(rows: list[Line], places: Places, count: int, width: int | None = None) -> Grid:
    used = [place for row in places for place in row]
    last, first = max(used, default=0), min(used, default=0)
    grid = Grid([[] for _ in range(max(count, last + 1))], width or last - first + 1)
    filled = [
        [(spot, word) for spot, word in zip(spots, row.words, strict=True) if not word.gap]
        for row, spots in zip(rows, places, strict=True)
    ]
    left = min((spot for cards in filled for spot, _ in cards), default=0)
    for depth, (row, cards) in enumerate(zip(rows, filled, strict=True)):
        grid.gaps |= [spot for spot, _ in cards] != list(range(left, left + len(cards)))
        for spot, word in cards:
            pile = grid.columns[spot]
            if len(pile) < depth and (not pile or pile[-1].line != rows[depth - 1].number):
                problem = f"{clip(word.text, 20)} in column {spot + 1} has a gap above it"
                grid.faults.append((problem, row.number))
            pile.append(row.seen(word))
    return grid


def _untabbed(line: Line) -> Line:
    text = line.text.expandtabs()
    moved = [
        word._replace(
            start=len(line.text[: word.start].expandtabs()),
            end=len(line.text[: word.end].expandtabs()),
        )
        for word in line.words
    ]
    return replace(line, text=text, words=moved)


def _by_fields(
    rows: list[Line], header: Line | None, count: int
) -> tuple[Places, int | None] | None:
    """A spreadsheet's rows, where an empty field is a gap; and their width, if all are full."""
    for delimiter in DELIMITERS:
        found = [fields_of(row.text, row.words, delimiter) for row in rows]
        places = [fields for fields in found if fields is not None]
        if not rows or len(places) < len(rows) or delimiter not in rows[0].text:
            continue
        texts = (line.text.strip(" ") for line in (*rows, header) if line)
        if delimiter == "\t" and any(" " * 3 in text for text in texts):
            continue  # an editor's tabs, mixed with spaces
        first, last = min(row[0] for row in places), max(row[-1] for row in places)
        sizes = {row.text.count(delimiter) + 1 for row in rows}
        bordered = _has_border(rows, max(sizes) - count)
        numbered = rows[0].index is not None
        if header and (heads := fields_of(header.text, header.words, delimiter)):
            margin = min(heads[0], first)
        elif max(sizes) == count and (len(sizes) == 1 or not (bordered or numbered)):
            margin = 0  # a field for each column leaves none for a border
        else:
            margin = min(first, max(int(bordered or numbered), last + 1 - count))
        full = sizes in ({count + margin}, {count + margin + bordered}) and last - margin < count
        return [[place - margin for place in row] for row in places], count if full else None
    return None


def _has_border(rows: list[Line], spare: int) -> bool:
    """Whether the bar that opens each row is a border, and not the end of a blank first field.

    `spare` is how many more fields there are than columns.
    """
    if not all(row.text.lstrip().startswith("|") for row in rows):
        return False
    closed = all(row.text.rstrip().endswith("|") for row in rows)
    return min(row.text.index("|") for row in rows) < 2 or spare > 1 or (closed and spare != 1)


def _by_spacing(rows: list[Line], header: Line | None, count: int, margin: int) -> Places | None:
    """Rows in which every card keeps to a regular pitch."""
    for edges in _edges(rows):
        marks = sorted({edge for row in edges for edge in row})
        pitch = gcd(*(right - left for left, right in pairwise(marks)))
        span = (marks[-1] - marks[0]) // pitch + 1 if pitch else 1
        if span == count and pitch >= 2:
            return [[(edge - marks[0]) // pitch for edge in row] for row in edges]
        if header or pitch < 3:
            continue
        if span < count and any(
            pitch % n == 0 and (span - 1) * n < count for n in range(2, pitch // 3 + 1)
        ):
            return None  # every other column may be empty
        indent = min(row.words[0].start for row in rows) - margin
        if rows[0].mark or rows[0].index is not None:
            indent = min(row.words[0].start - row.inset for row in rows) - 1
        leading = max(0, min(indent // pitch, count - span))
        return [[(edge - marks[0]) // pitch + leading for edge in row] for row in edges]
    return _under_heads(rows, header) if header else None


def _edges(rows: list[Line]) -> Iterator[Places]:
    """Where each word stands: aligned left, aligned right, or pushed along by each `10`."""
    measures: tuple[Callable[[Line, Word], int], ...] = (
        lambda row, word: word.start,
        lambda row, word: word.end,
        lambda row, word: word.start - row.text.count("10", 0, word.start),
    )
    for measure in measures if rows else ():
        yield [[measure(row, word) for word in row.words] for row in rows]


def _under_heads(rows: list[Line], header: Line) -> Places | None:
    """Each word's column, if every word stands squarely under a column's head."""
    places = [[_under(word, header.words) for word in row.words] for row in rows]
    if any(None in row or len(set(row)) < len(row) for row in places):
        return None
    return [[place for place in row if place is not None] for row in places]


def _under(word: Word, heads: list[Word]) -> int | None:
    below = [n for n, head in enumerate(heads) if head.start < word.end and word.start < head.end]
    return below[0] if len(below) == 1 else None


def _by_eye(rows: list[Line], header: Line | None, count: int) -> Grid:
    """Rows with uneven spacing. A full row needs no measuring, and shows where the columns are."""
    full = [row for row in rows if len(row.words) >= count]
    heads = full[-1].words if full else header.words if header else []
    usual = max((space for row in full or rows[:1] for space in _spaces(row)), default=1)
    margin = max((row.words[0].start for row in full or rows[:1]), default=0)
    places, unsure = [], []
    for row in rows:
        in_order = list(range(len(row.words)))
        packed = row.words[0].start <= margin + 1 and max(_spaces(row), default=0) <= usual + 1
        under = [place for word in row.words if (place := _under(word, heads)) is not None]
        lined_up = len(set(under)) == len(row.words)
        if len(row.words) < count and lined_up and (not packed or usual > 2):
            places.append(under)
        else:
            places.append(in_order)
            if len(row.words) < count and not (packed and full):
                unsure.append(row.number)
    grid = _stack(rows, places, count, len(header.words) if header else None)
    advice = "line the cards up, or put - in each gap"
    grid.faults += ((f"can't tell which columns these cards are in; {advice}", n) for n in unsure)
    return grid


def _spaces(row: Line) -> list[int]:
    return [right.start - left.end for left, right in pairwise(row.words)]


def has_wide_spaces(lines: list[Line]) -> bool:
    """Whether some cards stand so far apart that a gap may be meant."""
    spaces = [space for line in lines for space in _spaces(line)]
    return bool(spaces) and max(spaces) >= min(min(spaces) + 3, 5)
