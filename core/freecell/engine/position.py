"""Where every card lies, and the names of the places."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from freecell.engine.cards import DECK, Card, Suit
from freecell.public import public

MAX_COLUMNS = 18
MAX_CELLS = 12
MAX_DECKS = 3
MAX_FOUNDATIONS = 12

COLUMN_NAMES = tuple(str(number) for number in range(1, MAX_COLUMNS + 1))
CELL_NAMES = tuple("abcdefgklmno")  # fc-solve's letters: h is taken, and i and j look like 1
#: The first foundation that takes the card. "h2" is the second foundation.
HOME = "h"
FOUNDATION_NAMES = tuple(f"{HOME}{number}" for number in range(1, MAX_FOUNDATIONS + 1))
COLUMN_INDEX = {name: index for index, name in enumerate(COLUMN_NAMES)}
CELL_INDEX = {name: index for index, name in enumerate(CELL_NAMES)}
FOUNDATION_INDEX = {name: index for index, name in enumerate(FOUNDATION_NAMES)}
SUIT_INDEX = {suit: index for index, suit in enumerate(Suit)}


@public("freecell")
@dataclass(frozen=True, slots=True, init=False)
class Position:
    """An immutable layout. Columns and foundations list the buried card first.

    The foundations start empty unless they are given. The usual ones come in the order of `Suit`.
    """

    columns: tuple[tuple[Card, ...], ...]
    cells: tuple[Card | None, ...]
    foundations: tuple[tuple[Card, ...], ...]

    def __init__(
        self,
        columns: Iterable[Iterable[Card]],
        cells: Iterable[Card | None] = (),
        foundations: Iterable[Iterable[Card]] = ((), (), (), ()),
    ) -> None:
        object.__setattr__(self, "columns", tuple(map(tuple, columns)))
        object.__setattr__(self, "cells", tuple(cells))
        object.__setattr__(self, "foundations", tuple(map(tuple, foundations)))

    @property
    def free_cells(self) -> int:
        return sum(card is None for card in self.cells)

    @property
    def empty_columns(self) -> int:
        return self.columns.count(())

    @property
    def won(self) -> bool:
        return not any(self.columns) and not any(self.cells)

    @property
    def column_names(self) -> tuple[str, ...]:
        """The columns as the notation names them: "1", "2" and so on."""
        return COLUMN_NAMES[: len(self.columns)]

    @property
    def cell_names(self) -> tuple[str, ...]:
        """The cells as the notation names them: "a", "b" and so on."""
        return CELL_NAMES[: len(self.cells)]

    @property
    def foundation_names(self) -> tuple[str, ...]:
        """The foundations as the notation names them: "h1", "h2" and so on."""
        return FOUNDATION_NAMES[: len(self.foundations)]

    def cards_at(self, place: str) -> tuple[Card, ...]:
        """What a column, a cell or a numbered foundation holds, the buried card first.

        Raises `LookupError` if the table has no such place.
        """
        if place in COLUMN_INDEX:
            return self.columns[COLUMN_INDEX[place]]
        if place in FOUNDATION_INDEX:
            return self.foundations[FOUNDATION_INDEX[place]]
        card = self.cells[CELL_INDEX[place]]
        return () if card is None else (card,)

    def height(self, suit: Suit) -> int:
        """How many cards of a suit are home."""
        return sum(card.suit == suit for pile in self.foundations for card in pile)

    def cards(self) -> Iterator[Card]:
        """Every card, wherever it lies."""
        for pile in (*self.columns, *self.foundations):
            yield from pile
        yield from (card for card in self.cells if card is not None)


def foundations_at(heights: Iterable[int]) -> tuple[tuple[Card, ...], ...]:
    """The usual foundations, holding so many clubs, diamonds, hearts and spades."""
    return tuple(DECK[suit : 4 * height : 4] for suit, height in enumerate(heights))


def is_home(place: str) -> bool:
    """Whether a place is a foundation: "h", or one with a number."""
    return place.startswith(HOME)


def with_piles(position: Position, foundations: int) -> Position:
    """The position with so many empty foundations if no card is home; otherwise as it is."""
    if len(position.foundations) == foundations or any(position.foundations):
        return position
    return Position(position.columns, position.cells, [()] * foundations)
