"""Reading a board that is in none of the exact forms.

One rule decides it. Every reading of the text is listed, less those that the text itself rules
out. If just one position fits the table, that is the board. If several do, the board is refused.

`lines` sorts the text into cells, foundations and lines of cards, and `groups` gives each column or
row a line. `columns` and `rows` list the readings of those lines. `statements` says
what the text rules out, and `choice` applies the rule.
"""

from freecell.formats.boards.draft import Draft, Orientation
from freecell.formats.boards.freehand.absent import account_for_absent, refuse_if_not_a_board
from freecell.formats.boards.freehand.choice import choose_columns
from freecell.formats.boards.freehand.dealing import deal_out
from freecell.formats.boards.freehand.groups import MOST_IN_A_LINE, regroup
from freecell.formats.boards.freehand.labels import read_cells, read_foundations
from freecell.formats.boards.freehand.lines import Sheet, sort_lines
from freecell.formats.boards.freehand.loose_json import read_json
from freecell.formats.boards.freehand.statements import says_playable_first
from freecell.formats.boards.freehand.unlabelled import take_dealt_cells
from freecell.formats.boards.freehand.words import plain


def read_freehand(draft: Draft, text: str) -> None:
    """Fill in the draft, with a note of each inference and a fault for each doubt."""
    text = plain(text)
    if read_json(draft, text):
        if says_playable_first(draft, text):
            draft.columns = [column[::-1] for column in draft.columns]
        account_for_absent(draft, Sheet())
        return

    sheet = sort_lines(draft, text)
    refuse_if_not_a_board(draft, sheet)
    if not (sheet.header or sheet.is_solvitaire):
        sheet.lines = regroup(draft, sheet.lines)

    # Every reading has the same cards, so the cells and foundations can be settled first.
    read_cells(draft, sheet.labelled)
    if sheet.written and draft.orientation != Orientation.ROWS:
        take_dealt_cells(draft, sheet)
    draft.columns = [line.entries for line in sheet.written]
    draft.columns_line = sheet.header.number if sheet.header else None
    read_foundations(draft, sheet.labelled)
    if len(draft.columns) == 1 and len(draft.columns[0]) > MOST_IN_A_LINE:
        deal_out(draft, draft.columns[0])
    elif not draft.columns:  # a game that is all but won needs none
        draft.columns = [[] for _ in range(draft.rules.columns)]
        account_for_absent(draft, sheet)
    else:
        account_for_absent(draft, sheet)
        draft.check_decks()
        sheet.playable_first = says_playable_first(draft, text)
        choose_columns(draft, sheet)
