"""Reading a position from text, in any of the forms that people and programs write."""

import re

from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.english import listing
from freecell.errors import BoardError
from freecell.formats.board_draft import Draft
from freecell.formats.board_json import json_object_in, list_lines, read_json
from freecell.formats.board_layout import Orientation, lay_out
from freecell.formats.board_lines import sort_lines
from freecell.formats.board_words import plain
from freecell.text.faults import Faults
from freecell.text.source import Source, read_text, source_name, tidy

_REVERSED = re.compile(
    r"(?i)\b(?:(?:top|exposed|playable)(?: cards?)? first|bottom[ -]to[ -]top)\b"
)


def read_board(source: Source, rules: RuleTables, *, orientation: str | None = None) -> Position:
    """The position in a file, or on standard input for "-". See `parse_board`."""
    text = read_text(source, BoardError)
    return parse_board(text, rules, name=source_name(source), orientation=orientation)


def parse_board(
    text: str, rules: RuleTables, *, name: str = "board", orientation: str | None = None
) -> Position:
    """The position that a text describes. Raises `BoardError` with every fault.

    `orientation` says whether its lines are "columns" or "rows", for a board that could be
    either. What the reader infers, such as foundations left out, it says in a `FreeCellWarning`.
    """
    if orientation not in (None, *Orientation):
        raise BoardError(f"orientation is {listing(Orientation)}, not {orientation!r}")
    direction = None if orientation is None else Orientation(orientation)
    draft = Draft(rules, Faults(name, BoardError))
    text = plain(tidy(text, name, BoardError))
    if not text.strip():
        raise draft.faults.fatal("it is empty; a board has a line of cards for each column")
    if json_text := json_object_in(text):
        if direction == Orientation.ROWS:
            raise draft.faults.fatal("a JSON board lists columns; leave out --orientation")
        read_json(draft, json_text)
    else:
        lines = list(enumerate(text.removesuffix("\n").split("\n"), 1))
        lay_out(draft, sort_lines(draft, list_lines(text, draft.faults) or lines), direction)
    if said := _REVERSED.search(text):
        reading = "each column is read from its buried card to its playable one"
        draft.note(f"it says '{said[0]}', but {reading}", text.count("\n", 0, said.start()) + 1)
    return draft.finish()
