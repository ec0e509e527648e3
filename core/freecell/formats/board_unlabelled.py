"""Noticing cells or foundations that have no label, and so would pass for part of the columns."""

import re
from dataclasses import replace

from freecell.engine.cards import DECK, Suit
from freecell.formats.board_draft import Draft
from freecell.formats.board_lines import Tableau
from freecell.formats.board_rows import read_rows
from freecell.formats.board_words import DELIMITERS, Line, words_of


def unlabelled_top(draft: Draft, tableau: Tableau) -> Line | None:
    """A line at either end that could be the top of the table, since the rest is a tableau."""
    written = [line for line in tableau.lines if not line.blank]
    for size in (1, 2) if len(written) > 2 else (1,) if written[1:] else ():
        first, below = written[:size], written[size:]
        apart = _set_apart(first[-1], below, tableau)
        narrow = all(len(line.words) < len(below[0].words) for line in first)
        odd = apart or narrow or _is_unlike(first[0], below)
        whole = _is_barred(first[0], below) or _is_whole(draft, tableau, below)
        if odd and whole and _could_be_top(draft, first, apart):
            return first[0]
        last, above = written[-size:], written[:-size]
        odd = _set_apart(last[0], above, tableau) or _is_barred(last[0], above)
        if odd and _could_be_top(draft, last, True) and _is_whole(draft, tableau, above):
            return last[0]
    return None


def undealt_row(draft: Draft, tableau: Tableau) -> Line | None:
    """The last row of a whole deck, if the rules would have dealt just that row to the cells."""
    rows = [line for line in tableau.lines if line.filled]
    if draft.cells is not None or tableau.header or not rows:
        return None
    shape = [len(row.filled) for row in rows]
    dealt = [draft.rules.columns] * (len(rows) - 1) + [draft.dealt_to_cells]
    return rows[-1] if shape == dealt and sum(shape) == len(DECK) else None


def _could_be_top(draft: Draft, lines: list[Line], apart: bool) -> bool:
    cells = draft.rules.cells if draft.cells is None else 0
    homes = len(Suit) if draft.homes is None else 0
    if any(line.mark or line.index is not None or not line.filled for line in lines):
        return False
    if lines[1:]:
        sizes = sorted(len(line.filled) for line in lines)
        return sizes[0] <= min(cells, homes) and sizes[1] <= max(cells, homes)
    line = lines[0]
    in_parts = apart or len(line.filled) < len(line.words) or _halves(line)
    return len(line.filled) <= (cells + homes if in_parts else max(cells, homes))


def _halves(line: Line) -> bool:
    parts = re.split(r"[|/]+|\s{3,}", line.text)
    return sum(bool(words_of(part)) for part in parts) == 2


def _is_barred(line: Line, others: list[Line]) -> bool:
    """Whether it alone has a bar down its middle, as "cells | foundations" has."""
    barred = [bool(re.search(r"[|/]", each.text)) for each in (line, *others)]
    return barred[0] and not any(barred[1:]) and _halves(line) and len(line.words) >= len(Suit)


def _is_unlike(line: Line, below: list[Line]) -> bool:
    """Whether its cards are parted in another way than those below it."""
    if _is_barred(line, below):
        return True
    if any(all(mark in each.text for each in below) for mark in set(DELIMITERS) - set(line.text)):
        return True
    tight = len(below[0].words) > 3 and not re.search(r"\S\s{3,}\S", below[0].text)
    return tight and _halves(line) and len(line.words) >= len(below[0].words)


def _set_apart(line: Line, others: list[Line], tableau: Tableau) -> bool:
    """Whether something parts it from the other lines, which stand together or have labels."""
    first, last = others[0].number, others[-1].number
    if all(other.mark or other.index is not None for other in others):
        return True
    if tableau.header and line.number < tableau.header.number < first:
        return True
    return last - first == len(others) - 1 and not first - 1 <= line.number <= last + 1


def _is_whole(draft: Draft, tableau: Tableau, lines: list[Line]) -> bool:
    """Whether the lines give every column, either as rows or one to a line."""
    count = draft.rules.columns
    if len(lines) == count:
        return True
    grid = read_rows(replace(tableau, lines=lines), count)
    return not grid.faults and len(grid.columns) == count and (grid.width == count or grid.gaps)
