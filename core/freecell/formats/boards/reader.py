"""Reading a position from text: in an exact form if it is in one, and otherwise as freehand."""

from freecell.engine.position import Position
from freecell.errors import BoardError
from freecell.formats.boards import EXACT_FORMS
from freecell.formats.boards.draft import Draft, Orientation
from freecell.rules import Rules, check_rules
from freecell.text.faults import Faults
from freecell.text.source import Source, read_text, source_name, tidy
from freecell.wording import listing

MAX_LINES = 2000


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
    faults = Faults(name, BoardError)
    text = tidy(text, name, BoardError)
    if not text.strip():
        raise faults.fatal("it is empty; a board has a line of cards for each column")
    if text.count("\n") > MAX_LINES:
        raise faults.fatal(f"too many lines for a board; the limit is {MAX_LINES:,}")

    draft = Draft(rules, faults, Orientation(orientation) if orientation else None)
    for form in EXACT_FORMS:
        if form.module.read(draft, text):
            if orientation not in (None, form.module.ORIENTATION):
                problem = f"this form is always in {form.module.ORIENTATION}"
                raise faults.fatal(f"{problem}; omit --orientation")
            return draft.finish()

    from freecell.formats.boards.freehand import read_freehand

    read_freehand(draft, text)
    return draft.finish()
