"""A position as fc-solve reads it, and prints it with -p.

Foundations: H-5 C-A D-0 S-0
Freecells: KH - - KD
: 6H 9S 8H 7S
:
"""

import re

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.position import SUIT_INDEX, Position
from freecell.engine.tables import RuleTables
from freecell.errors import BoardError
from freecell.formats.boards.draft import Draft, Entry, Orientation, entry
from freecell.formats.boards.piles import Top, is_from_the_ace

ORIENTATION = Orientation.COLUMNS

#: One foundation: its suit, and its top card's rank or 0.
FOUNDATION = r"\b([HCDS])-(10|[0-9ATJQK])\b"
#: How many characters each place takes in fc-solve's output.
PLACE_WIDTH = 4

_SUIT_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
_BOARD = re.compile(
    rf"Foundations:(?P<foundations>(?: ++{FOUNDATION})*+) *+\n"
    r"Freecells:(?P<cells>(?: ++(?:-|\w{2,3})(?!\S))*+) *+"
    r"(?P<columns>(?:\n:(?: \w{2,3})*+ *+)++)\s*+"
)


def write(position: Position, rules: RuleTables | None = None) -> str:
    """The position in this form. Raises `BoardError` for foundations that it cannot state."""
    if not _can_state(position):
        raise BoardError(
            "fc-solve's form cannot state this position: it has four foundations to a deck, "
            "each built up in its suit from the ace; use the screen or JSON form"
        )
    foundations = []
    for first_of_deck in range(0, len(position.foundations), len(Suit)):
        for suit in _SUIT_ORDER:
            height = len(position.foundations[first_of_deck + SUIT_INDEX[suit]])
            foundations.append(f"{suit}-{Rank(height).letter if height else 0}")
    lines = [["Foundations:", *foundations]]
    lines.append(["Freecells:", *(str(card or "-") for card in position.cells)])
    lines += ([":", *map(str, column)] for column in position.columns)
    return "\n".join(" ".join(words) for words in lines)


def _can_state(position: Position) -> bool:
    decks = max(len(list(position.cards())) // len(DECK), 1)
    if len(position.foundations) != len(Suit) * decks:
        return False
    for index, pile in enumerate(position.foundations):
        if pile and not (is_from_the_ace(pile) and SUIT_INDEX[pile[0].suit] == index % len(Suit)):
            return False
    return True


def read(draft: Draft, text: str) -> bool:
    """Fill in the draft and return True, if the text is in this form."""
    match = _BOARD.fullmatch(text)
    if not match:
        return False
    lines = match["columns"].split("\n:")[1:]
    tops = tops_in(match["foundations"])
    if len(lines) != draft.rules.columns or len(tops) > len(Suit) * draft.rules.decks:
        return False
    cells = spaced_cells(match["cells"], 2)
    if cells is None:
        if "   " in match["cells"] and "-" not in match["cells"]:
            return False  # those spaces may be meant for empty cells
        cells = [None if word == "-" else entry(word, 2) for word in match["cells"].split()]

    draft.cells, draft.cells_line = cells, 2
    for number, line in enumerate(lines, 3):
        draft.columns.append([entry(word, number) for word in line.split()])
    draft.set_foundations_by_tops(tops, 1)
    return True


def tops_in(text: str) -> list[Top]:
    """The foundations in a text such as `H-5 C-A D-0`."""
    return [
        Suit(suit) if rank == "0" else Card.parse(rank + suit)
        for suit, rank in re.findall(FOUNDATION, text)
    ]


def spaced_cells(text: str, line: int) -> list[Entry | None] | None:
    """The cells, if the text gives each of them four characters, as fc-solve's output does."""
    if not re.fullmatch(r"(?: {4}|  \w\w| 10\w)*+ *", text):
        return None
    return places_in(text.rstrip(), line)


def places_in(text: str, line: int) -> list[Entry | None]:
    """What stands in each stretch of four characters. None is an empty place."""
    starts = range(0, len(text), PLACE_WIDTH)
    words = (text[start : start + PLACE_WIDTH].strip() for start in starts)
    return [entry(word, line) if word else None for word in words]
