"""Readings in which a line with no label is the cells or the foundations."""

import re
from dataclasses import replace

from freecell.engine.cards import Suit
from freecell.formats.boards.draft import Draft, Orientation, row_lengths
from freecell.formats.boards.freehand.columns import as_columns
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.reading import Reading, dealt_heights
from freecell.formats.boards.freehand.rows import as_rows
from freecell.formats.boards.freehand.words import Line, words_of
from freecell.wording import clip


def with_unlabelled_lines(draft: Draft, sheet: Sheet) -> list[Reading]:
    """The readings that leave out one or two lines at either end, and still show a whole table."""
    lines, count = sheet.written, draft.rules.columns
    readings = []
    for size in range(1, min(3, len(lines))):
        for odd, rest in ((lines[:size], lines[size:]), (lines[-size:], lines[:-size])):
            if not _may_be_cells_or_foundations(draft, sheet, odd, rest):
                continue
            table = replace(sheet, lines=rest)
            found = [as_columns(draft, table)] if len(rest) == count else []
            if len(rest[0].words) == count or len(rest) != count:
                found += (rows for rows in as_rows(draft, table) if _shows_every_column(rows))
            for reading in found:
                if size == 1 and _is_fresh_deal(draft, reading, odd[0]):
                    return [_with_cells(draft, reading, odd[0])]
                if not draft.orientation:
                    readings.append(_with_doubt(reading, odd[0]))
    return readings


def _shows_every_column(rows: Reading) -> bool:
    return rows.shows_gaps or all(rows.columns)


def _may_be_cells_or_foundations(
    draft: Draft, sheet: Sheet, odd: list[Line], rest: list[Line]
) -> bool:
    """Whether the odd lines would fit there, and something sets them off from the rest."""
    room = [
        draft.rules.cells if draft.cells is None else 0,
        0 if sheet.gives_foundations else len(Suit),
    ]
    sizes = sorted(len(line.filled) for line in odd)
    if sizes[0] == 0 or any(line.label for line in odd):
        return False
    is_apart = _stands_apart(odd, rest, sheet.header) or _is_halved(odd[0], rest[0])
    if len(odd) == 2:
        fits = sizes[0] <= min(room) and sizes[1] <= max(room)
    else:
        fits = sizes[0] <= (sum(room) if is_apart else max(room))

    is_short_top = odd[0].number < rest[0].number and len(odd[-1].words) < len(rest[0].words)
    lengths, dealt = [len(line.filled) for line in rest], dealt_heights(draft)
    completes_deal = sizes == [draft.dealt_to_cells] and lengths in (dealt, row_lengths(dealt))
    is_surplus = len(rest) == draft.rules.columns and not sheet.tapers
    return fits and (
        is_apart or is_short_top or is_surplus or (completes_deal and not sheet.header)
    )


def _stands_apart(odd: list[Line], rest: list[Line], header: Line | None) -> bool:
    """Whether something parts the odd lines from the rest, which stand together or have labels."""
    first, last = rest[0].number, rest[-1].number
    if all(line.label for line in rest) or (header and odd[-1].number < header.number < first):
        return True
    touches = any(first - 1 <= line.number <= last + 1 for line in odd)
    return last - first + 1 == len(rest) and not touches


def _is_halved(line: Line, other: Line) -> bool:
    """Whether it falls in two, as "cells | foundations" does, by a mark that the other lacks."""
    for mark in (r"[|/]+", r"\s{3,}"):
        halves = [part for part in re.split(mark, line.text) if words_of(part)]
        if len(halves) == 2 and len(line.words) >= len(Suit):
            return not re.search(mark, other.text.strip())
    return False


def _is_fresh_deal(draft: Draft, reading: Reading, cells: Line) -> bool:
    """Whether it is a list of the columns as dealt, and the line has the cards for the cells."""
    as_dealt = reading.orientation == Orientation.COLUMNS and reading.heights == dealt_heights(
        draft
    )
    return as_dealt and draft.cells is None and len(cells.filled) == draft.dealt_to_cells


def _with_cells(draft: Draft, reading: Reading, line: Line) -> Reading:
    cells = [None if word.is_gap else line.entry(word) for word in line.words]
    if None not in cells:
        cards = iter(cells)
        cells = [next(cards) if dealt else None for dealt in draft.opening.cells]
    note = f"inferred that '{line.text.strip()}' is the cells"
    return replace(reading, cells=cells, notes=[note])


def _with_doubt(reading: Reading, line: Line) -> Reading:
    problem = (
        f"'{clip(line.text.strip())}' could be the cells or the foundations; "
        "label the cells line 'Freecells:' and the foundations 'Foundations:'; "
        "if it is neither, give --orientation columns or --orientation rows"
    )
    return replace(reading, cells=[*line.entries], doubt=(problem, line.number))
