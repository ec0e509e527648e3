"""A position as PySolFC exports it: a line for each column, which is blank for an empty one.

    Founds: C-2 H-A
    FC: KH - - KD
    6C 9D JH

    KS 8H

The first line is left out if nothing is home, and the second if the game has no cells. Games with
one foundation, such as Black Hole, open with `Foundations: 2D` instead.
"""

import re

from freecell.engine.cards import DECK
from freecell.formats.boards.draft import Draft, Orientation, entry, row_lengths
from freecell.formats.boards.fc_solve_form import tops_in
from freecell.formats.boards.piles import Top
from freecell.formats.card_names import card_in

ORIENTATION = Orientation.COLUMNS

_CARD = "[2-9ATJQK][CDHS]"
_BOARD = re.compile(
    rf"(?:Founds:(?P<tops>(?: [CDHS]-[2-9ATJQK])++)\n|Foundations: (?P<top>{_CARD}|-)\n)?"
    rf"(?:FC:(?P<cells>(?: {_CARD}| -)++)\n)?"
    rf"(?P<columns>(?:(?:{_CARD}(?: {_CARD})*+)?\n)*+)"
)


def read(draft: Draft, text: str) -> bool:
    """Fill in the draft and return True, if the text is in this form."""
    text = "".join(f"{line.rstrip()}\n" for line in text.splitlines())
    match = _BOARD.fullmatch(text)
    has_labels = match and any(match.group("tops", "top", "cells"))
    if not match or not has_labels:  # bare lines of cards may be anyone's
        return False
    lines = match["columns"].splitlines()
    cells = (match["cells"] or "").split()
    only_top = card_in(match["top"] or "")
    tops: list[Top] = [only_top] if only_top else tops_in(match["tops"] or "")
    rules = draft.rules
    if (len(lines), len(cells)) != (rules.columns, rules.cells) or len(tops) > rules.foundations:
        return False
    if match["top"] and rules.foundations != 1:
        return False
    if not tops and len(re.findall(_CARD, text)) != rules.decks * len(DECK):
        return False  # an export with nothing home shows every card
    if draft.orientation == Orientation.ROWS or _is_a_deal_in_rows(draft, lines):
        return False  # rows that someone has typed under these labels

    first_column_line = text.count("\n", 0, match.start("columns")) + 1
    draft.cells_line = first_column_line - 1
    draft.cells = [None if word == "-" else entry(word, draft.cells_line) for word in cells]
    for number, line in enumerate(lines, first_column_line):
        draft.columns.append([entry(word, number) for word in line.split()])
    draft.set_foundations_by_tops(tops, 1)
    return True


def _is_a_deal_in_rows(draft: Draft, lines: list[str]) -> bool:
    """Whether the lines are as long as a fresh deal's rows, and not as long as its columns."""
    lengths = [len(line.split()) for line in lines if line]
    return lengths != draft.dealt_heights and lengths == row_lengths(draft.dealt_heights)
