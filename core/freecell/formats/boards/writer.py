"""Writing a position in one of the exact forms."""

from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.errors import BoardError
from freecell.formats.boards import EXACT_FORMS
from freecell.wording import clip, listing

#: The names of the forms that `format_board` writes.
BOARD_FORMATS = tuple(form.format_name for form in EXACT_FORMS if form.format_name)


def format_board(
    position: Position, form: str = "screen", *, rules: RuleTables | None = None
) -> str:
    """A position as text, in one of `BOARD_FORMATS`. `parse_board` reads each.

    Given the rules, the screen marks each empty place that takes one suit. Raises `BoardError`
    if there is no such form, or it cannot state the position.
    """
    if form not in BOARD_FORMATS:
        raise BoardError(f"a board's format is {listing(BOARD_FORMATS)}, not {clip(repr(form))}")
    exact_form = next(each for each in EXACT_FORMS if each.format_name == form)
    text: str = exact_form.module.write(position, rules)
    return text
