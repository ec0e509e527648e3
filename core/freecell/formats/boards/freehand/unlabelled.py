"""Cells or foundations that have no label, and so would pass for part of the columns."""

import re

from freecell.engine.cards import DECK, Suit
from freecell.formats.boards.draft import Draft
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.rows import as_rows
from freecell.formats.boards.freehand.words import Line, words_of


def take_dealt_cells(draft: Draft, sheet: Sheet) -> None:
    """A line too many is the cells, if it leaves the columns just as these rules deal them."""
    lines, dealt = sheet.written, draft.dealt_to_cells
    if draft.cells is not None or not dealt:
        return
    for line, rest in ((lines[-1], lines[:-1]), (lines[0], lines[1:])):
        if len(line.filled) == dealt and draft.is_as_dealt([each.filled for each in rest]):
            cards, marked = iter(line.pile), [not word.gap for word in line.words]
            places = draft.opening.cells if all(marked) else marked
            draft.cells = [next(cards) if filled else None for filled in places]
            draft.note(f"inferred that '{line.text.strip()}' is the cells", line.number)
            sheet.lines = rest
            return


def dealt_row(draft: Draft, sheet: Sheet) -> Line | None:
    """The last row of a whole deck, if these rules would have dealt just that row to the cells."""
    lengths = [len(line.filled) for line in sheet.written]
    shape = [draft.rules.columns] * (len(lengths) - 1) + [draft.dealt_to_cells]
    found = lengths == shape and sum(shape) == len(DECK)
    return sheet.written[-1] if found and draft.cells is None and not sheet.header else None


def possible_top(draft: Draft, sheet: Sheet, nothing_fits: bool) -> Line | None:
    """A line at either end that could be the top, since the rest is a whole tableau."""
    lines, count = sheet.written, draft.rules.columns
    for size in range(1, min(3, len(lines))):
        for top, rest in ((lines[:size], lines[size:]), (lines[-size:], lines[:-size])):
            odd = _stands_apart(top, rest, sheet.header) or _is_halved(top[0], rest)
            narrow = top[0] is lines[0] and len(top[-1].words) < len(rest[0].words)
            if not ((odd or narrow or nothing_fits) and _has_room(draft, top, odd)):
                continue
            rows = as_rows(rest, sheet.header, count)
            if len(rest) == count or (rows.fits(count) and (rows.whole or rows.gaps)):
                return top[0]
    return None


def _has_room(draft: Draft, top: list[Line], both: bool) -> bool:
    """Whether the cells and foundations that are not given could hold these lines' cards."""
    room = [draft.rules.cells * (draft.cells is None), len(Suit) * (draft.foundations is None)]
    sizes = sorted(len(line.filled) for line in top)
    if not sizes[0] or any(line.label for line in top):
        return False
    if sizes[1:]:
        return sizes[0] <= min(room) and sizes[1] <= max(room)
    return sizes[0] <= (sum(room) if both else max(room))


def _stands_apart(top: list[Line], rest: list[Line], header: Line | None) -> bool:
    """Whether something parts these lines from the others, which stand together or have labels."""
    first, last = rest[0].number, rest[-1].number
    if all(line.label for line in rest) or (header and top[-1].number < header.number < first):
        return True
    touching = any(first - 1 <= line.number <= last + 1 for line in top)
    return last - first == len(rest) - 1 and not touching


def _is_halved(line: Line, rest: list[Line]) -> bool:
    """Whether it falls in two, as "cells | foundations" does, by a mark that the others lack."""
    for mark in (r"[|/]+", r"\s{3,}"):
        halves = [part for part in re.split(mark, line.text) if words_of(part)]
        if len(halves) == 2 and len(line.words) >= len(Suit):
            return not re.search(mark, rest[0].text.strip())
    return False
