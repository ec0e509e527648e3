"""Reading a board that is in none of the exact forms.

One rule decides it. Every reading of the text is listed, less those that the text itself rules
out. If just one position fits the table, that is the board. If several do, the board is refused.

`lines` or `loose_json` sorts the text into a `Sheet` of cells, foundations and lines of cards, and
`groups` gives each column or row a line. `columns` and `rows` list the readings of those lines, and
`choice` applies the rule.
"""

from freecell.formats.boards.draft import Draft, Orientation
from freecell.formats.boards.freehand.card_order import says_playable_first
from freecell.formats.boards.freehand.choice import choose_columns
from freecell.formats.boards.freehand.dealing import deal_out
from freecell.formats.boards.freehand.groups import MOST_IN_A_LINE, regroup
from freecell.formats.boards.freehand.labels import read_cells, read_foundations
from freecell.formats.boards.freehand.lines import sort_lines
from freecell.formats.boards.freehand.loose_json import sort_json
from freecell.formats.boards.freehand.unlabelled import take_dealt_cells
from freecell.formats.boards.freehand.words import Line, plain
from freecell.formats.boards.json_form import apply_counts
from freecell.wording import clip


def read_freehand(draft: Draft, text: str) -> None:
    """Fill in the draft, with a note of each inference and a fault for each doubt."""
    text = plain(text)
    sheet = sort_json(draft, text) or sort_lines(draft, text)
    if not (sheet.header or sheet.orientation):
        sheet.lines = regroup(draft, sheet.lines)

    # Every reading has the same cards, so the cells and foundations can be settled first.
    read_cells(draft, sheet.labelled)
    if sheet.written and draft.orientation != Orientation.ROWS:
        take_dealt_cells(draft, sheet)
    draft.columns = [line.entries for line in sheet.written]
    draft.columns_line = sheet.header.number if sheet.header else None
    read_foundations(draft, sheet.labelled)
    if sheet.home_counts is not None:
        apply_counts(draft, sheet.home_counts, None)
    if len(draft.columns) == 1 and len(draft.columns[0]) > MOST_IN_A_LINE:
        deal_out(draft, draft.columns[0])
        return

    _trace_missing_cards(draft, sheet.remarks, "a title")
    draft.infer_foundations()  # after the titles, which may be cells under some unknown label
    _trace_missing_cards(draft, sheet.comments, "a comment")
    draft.check_decks()
    if sheet.written:
        choose_columns(draft, sheet, says_playable_first(draft, text))
    else:  # a game that is all but won needs no columns
        draft.columns = [[] for _ in range(draft.rules.columns)]


def _trace_missing_cards(draft: Draft, skipped: list[Line], taken_for: str) -> None:
    """Add a fault for each skipped line that holds cards which the board lacks."""
    missing = set(draft.missing() if skipped else ())
    for line in skipped:
        held = clip(" ".join(word.text for word in line.words if word.card in missing))
        if held:
            problem = f"'{clip(line.text.strip(), 24)}' is read as {taken_for}, but holds {held}"
            advice = "put them with the columns, or after 'Freecells:' or 'Foundations:'"
            draft.faults.add(f"{problem}; {advice}", line.number)
