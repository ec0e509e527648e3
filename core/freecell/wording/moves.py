"""Places and moves in words."""

from freecell.engine.moves import Move
from freecell.engine.position import COLUMN_INDEX, HOME, Position, is_home
from freecell.wording.cards import labels


def describe_place(place: str) -> str:
    """A place in words: "column 3", "cell a", "the foundation" or "foundation 2"."""
    if place == HOME:
        return "the foundation"
    if is_home(place):
        return f"foundation {place.removeprefix(HOME)}"
    return f"column {place}" if place.isdigit() else f"cell {place}"


def describe_move(position: Position, move: Move) -> str:
    """A legal move as one would say it at a table: "9♠ 8♥ from column 1 onto 10♦ in column 2"."""
    cards = labels(position.cards_at(move.source)[-move.count :])
    if move.target not in COLUMN_INDEX:
        where = f"to {describe_place(move.target)}"
    elif column := position.cards_at(move.target):
        where = f"onto {column[-1].label} in column {move.target}"
    else:
        where = f"to empty column {move.target}"
    return f"{cards} from {describe_place(move.source)} {where}"
