"""Cells or foundations that have no label, and so would pass for part of the columns."""

import re

from freecell.engine.cards import Suit
from freecell.formats.boards.draft import Draft, row_lengths
from freecell.formats.boards.freehand.lines import Sheet
from freecell.formats.boards.freehand.words import Line
from freecell.wording import clip


def take_dealt_cells(draft: Draft, sheet: Sheet) -> None:
    """A line too many is the cells, if the others are the columns just as these rules deal them."""
    lines = sheet.written
    for line, rest in ((lines[-1], lines[:-1]), (lines[0], lines[1:])):
        is_a_deal = [len(each.filled) for each in rest] == draft.dealt_heights
        if is_a_deal and draft.cells is None and len(line.filled) == draft.dealt_to_cells > 0:
            is_filled = [not word.is_gap for word in line.words]
            places = draft.opening.cells if all(is_filled) else is_filled
            cards = iter(line.entries)
            draft.cells = [next(cards) if place else None for place in places]
            draft.note(f"inferred that '{line.text.strip()}' is the cells", line.number)
            sheet.lines = rest
            return


def refuse_unlabelled_lines(draft: Draft, sheet: Sheet) -> None:
    """Raise `BoardError` if a line or two at either end may not belong to the columns."""
    lines, count = sheet.written, draft.rules.columns
    room = draft.rules.cells if draft.cells is None else 0
    room += 0 if sheet.gives_foundations else len(Suit)
    for size in range(1, min(3, len(lines))):
        for odd, rest in ((lines[:size], lines[size:]), (lines[-size:], lines[:-size])):
            lengths = [len(line.filled) for line in rest]
            are_rows = lengths == sorted(lengths, reverse=True) and len(rest[0].words) == count
            cards = sum(len(line.filled) for line in odd)
            fits = cards <= room and all(line.filled and not line.label for line in odd)
            is_dealt = cards == draft.dealt_to_cells and lengths == row_lengths(draft.dealt_heights)
            if fits and (are_rows or len(rest) == count) and (is_dealt or _is_set_off(odd, rest)):
                raise draft.faults.fatal(
                    f"'{clip(odd[0].text.strip())}' could be the cells or the foundations; "
                    "label the cells line 'Freecells:' and the foundations 'Foundations:'; "
                    "if it is neither, give --orientation columns or --orientation rows",
                    odd[0].number,
                )


def _is_set_off(odd: list[Line], rest: list[Line]) -> bool:
    """Whether the odd lines stand apart, or stand on top and look unlike the first row."""
    first, last = rest[0].number, rest[-1].number
    touches = any(first - 1 <= line.number <= last + 1 for line in odd)
    if not touches and last - first + 1 == len(rest):
        return True
    top, first_row = odd[-1], rest[0]
    divider = re.compile(r"\S *[|/] *\S|\S {3,}\S")  # as in "cells | foundations"
    is_divided = bool(divider.search(top.text)) and not divider.search(first_row.text)
    return top.number < first and (len(top.words) < len(first_row.words) or is_divided)
