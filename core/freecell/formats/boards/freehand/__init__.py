"""All the guessing about boards that are in none of the exact forms.

`lines` sorts the text into cells, foundations and lines of cards. `groups` gives each column or
row a line. `columns`, `rows` and `dealing` each read those lines one way, and `choice` takes the
reading that stands.
"""

import re

from freecell.formats.boards.draft import Draft
from freecell.formats.boards.freehand.absent import account_for_absent, refuse_if_foreign
from freecell.formats.boards.freehand.choice import lay_out
from freecell.formats.boards.freehand.lines import Sheet, sort_lines
from freecell.formats.boards.freehand.loose_json import read_json
from freecell.formats.boards.freehand.words import plain

__all__ = ["guess_board"]

_REVERSED = re.compile(
    r"(?i)\b(?:(?:top|exposed|playable)(?: cards?)? first|bottom[ -]to[ -]top)\b"
)


def guess_board(draft: Draft, text: str, orientation: str | None) -> None:
    """Fill in the draft with what the text most likely means, and a note of each inference."""
    text = plain(text)
    sheet = Sheet()
    if not read_json(draft, text, orientation):
        sheet = sort_lines(draft, text)
        refuse_if_foreign(draft, sheet)
        lay_out(draft, sheet, orientation)
    account_for_absent(draft, sheet)
    if said := _REVERSED.search(text):
        reading = "each column is read from its buried card to its playable one"
        draft.note(f"it says '{said[0]}', but {reading}", text.count("\n", 0, said.start()) + 1)
