"""Reading a position from text: in an exact form if it is in one, and otherwise as freehand."""

from freecell.engine.position import Position
from freecell.english import listing
from freecell.errors import BoardError
from freecell.formats.boards import fc_solve_form, json_form, screen_form
from freecell.formats.boards.draft import Draft, Orientation
from freecell.rules import Rules, check_rules
from freecell.text.faults import Faults
from freecell.text.source import Source, read_text, source_name, tidy

MAX_LINES = 2000
_EXACT_FORMS = (
    (json_form.read, Orientation.COLUMNS),
    (fc_solve_form.read, Orientation.COLUMNS),
    (fc_solve_form.read_picture, Orientation.ROWS),
    (screen_form.read, Orientation.ROWS),
)


def read_board(source: Source, rules: Rules, *, orientation: str | None = None) -> Position:
    """The position in a file, or on standard input for "-". See `parse_board`."""
    text = read_text(source, BoardError)
    return parse_board(text, rules, name=source_name(source), orientation=orientation)


def parse_board(
    text: str, rules: Rules, *, name: str = "board", orientation: str | None = None
) -> Position:
    """The position that a text describes. Raises `BoardError` with every fault.

    `orientation` says whether its lines are "columns" or "rows", for a board that could be
    either. What the reader infers, such as foundations left out, it says in a `FreeCellWarning`.
    """
    check_rules(rules)
    if orientation not in (None, *Orientation):
        raise BoardError(f"orientation is {listing(Orientation)}, not {orientation!r}")
    draft = Draft(rules, Faults(name, BoardError))
    text = tidy(text, name, BoardError)
    if not text.strip():
        raise draft.faults.fatal("it is empty; a board has a line of cards for each column")
    if text.count("\n") > MAX_LINES:
        raise draft.faults.fatal(f"too many lines for a board; the limit is {MAX_LINES:,}")
    for read, runs_by in _EXACT_FORMS:
        if read(draft, text):
            if orientation not in (None, runs_by):
                raise draft.faults.fatal(f"this form is always in {runs_by}; omit --orientation")
            return draft.finish()
    from freecell.formats.boards.freehand import guess_board

    guess_board(draft, text, orientation)
    return draft.finish()
