"""Writing a position in one of the exact forms."""

from enum import StrEnum

from freecell.engine.position import Position
from freecell.engine.tables import RuleTables


class BoardFormat(StrEnum):
    SCREEN = "screen"
    FC_SOLVE = "fc-solve"
    JSON = "json"


def format_board(
    position: Position, form: str = "screen", *, rules: RuleTables | None = None
) -> str:
    """A position as text in the form "screen", "fc-solve" or "json". `parse_board` reads each.

    Given the rules, the screen marks each empty place that takes one suit. Raises `BoardError`
    if fc-solve's form cannot state the foundations.
    """
    match BoardFormat(form):  # `freecell deal` starts sooner for importing only one
        case BoardFormat.SCREEN:
            from freecell.formats.boards import screen_form

            return screen_form.write(position, rules)
        case BoardFormat.FC_SOLVE:
            from freecell.formats.boards import fc_solve_form

            return fc_solve_form.write(position)
        case BoardFormat.JSON:
            from freecell.formats.boards import json_form

            return json_form.write(position)
