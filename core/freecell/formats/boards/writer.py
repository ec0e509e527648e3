"""Writing a position: for the screen, for fc-solve, or as JSON."""

import json
from enum import StrEnum
from itertools import zip_longest

from freecell.engine.cards import Rank, Suit
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES, Position
from freecell.formats.boards.json_form import to_data


class BoardFormat(StrEnum):
    SCREEN = "screen"
    FC_SOLVE = "fc-solve"
    JSON = "json"


def format_board(position: Position, form: str = "screen") -> str:
    """A position as text in the form "screen", "fc-solve" or "json". `parse_board` reads each."""
    match BoardFormat(form):
        case BoardFormat.SCREEN:
            return _screen(position)
        case BoardFormat.FC_SOLVE:
            return _fc_solve(position)
        case BoardFormat.JSON:
            return json.dumps(board_data(position))


board_data = to_data


def _fc_solve(position: Position) -> str:
    suits = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
    heights = ((suit, position.height(suit)) for suit in suits)
    lines = [
        ["Foundations:", *(f"{suit}-{Rank(n).letter if n else 0}" for suit, n in heights)],
        ["Freecells:", *(str(card or "-") for card in position.cells)],
        *([":", *map(str, column)] for column in position.columns),
    ]
    return "\n".join(" ".join(line) for line in lines)


def _screen(position: Position) -> str:
    def boxes(labels: list[str]) -> str:
        return "".join(f"[{label:>3}]" for label in labels)

    cells = boxes([card.label if card else "" for card in position.cells])
    piles = zip(Suit, position.foundations, strict=True)
    homes = boxes([pile[-1].label if pile else suit.symbol for suit, pile in piles])
    gap = " " * max(2 * bool(cells), 5 * len(position.columns) - len(cells) - len(homes))
    names = "".join(f"{name:>4} " for name in CELL_NAMES[: len(position.cells)])
    lines = [
        f"{names}{gap}{'foundations (h)':^20}",
        f"{cells}{gap}{homes}",
        "",
        "".join(f"{name:>4} " for name in COLUMN_NAMES[: len(position.columns)]),
        *(
            "".join(f"{card.label if card else '':>4} " for card in row)
            for row in zip_longest(*position.columns)
        ),
    ]
    return "\n".join(line.rstrip() for line in lines)
