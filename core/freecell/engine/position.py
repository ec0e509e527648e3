"""Where every card lies, and the names of the places."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from freecell.engine.cards import DECK, Card, Suit
from freecell.english import clip, listing, plural

MAX_COLUMNS = 13
MAX_CELLS = 10

COLUMN_NAMES = tuple(str(number) for number in range(1, MAX_COLUMNS + 1))
CELL_NAMES = tuple("abcdefgklm")  # fc-solve's letters: h is taken, and i and j look like 1
HOME = "h"
COLUMN_INDEX = {name: index for index, name in enumerate(COLUMN_NAMES)}
CELL_INDEX = {name: index for index, name in enumerate(CELL_NAMES)}
SUIT_INDEX = {suit: index for index, suit in enumerate(Suit)}

_WHOLE_DECK = frozenset(DECK)


@dataclass(frozen=True, slots=True, init=False)
class Position:
    """An immutable layout. Columns and foundations list the buried card first.

    The foundations come in the order of `Suit`, and start empty unless they are given.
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

    def height(self, suit: Suit) -> int:
        """How many cards of a suit are home."""
        return len(self.foundations[SUIT_INDEX[suit]])

    def cards(self) -> Iterator[Card]:
        """Every card, wherever it lies."""
        for pile in (*self.columns, *self.foundations):
            yield from pile
        yield from (card for card in self.cells if card is not None)


def foundations_at(heights: Iterable[int]) -> tuple[tuple[Card, ...], ...]:
    """The foundations that hold so many clubs, diamonds, hearts and spades."""
    return tuple(DECK[suit : 4 * height : 4] for suit, height in enumerate(heights))


def place_name(place: str) -> str:
    """A place in words: "column 3", "cell a" or "the foundation"."""
    if place == HOME:
        return "the foundation"
    return f"{'column' if place.isdigit() else 'cell'} {place}"


def position_faults(position: Position, columns: int, cells: int) -> list[str]:
    """All that keeps a position from being played on a table of the given size."""
    return table_faults(position, columns, cells) + card_faults(position)


def table_faults(position: Position, columns: int, cells: int) -> list[str]:
    sizes = (("column", len(position.columns), columns), ("cell", len(position.cells), cells))
    return [
        f"it has {plural(found, noun)}, but the rules have {wanted}"
        for noun, found, wanted in sizes
        if found != wanted
    ]


def card_faults(position: Position) -> list[str]:
    cards = list(position.cards())
    if strangers := [card for card in cards if not isinstance(card, Card)]:
        return [f"it holds {clip(repr(strangers[0]))}, which is not a Card"]
    faults = []
    if len(cards) != len(DECK) or set(cards) != _WHOLE_DECK:
        counts = Counter(cards)
        for card in DECK:
            if counts[card] > 1:
                times = "twice" if counts[card] == 2 else f"{counts[card]} times"
                faults.append(f"{card} appears {times}")
        if missing := [card for card in DECK if not counts[card]]:
            faults.append(f"{listing(missing, 'and')} {'are' if missing[1:] else 'is'} missing")
    heights = [len(pile) for pile in position.foundations]
    if len(heights) != len(Suit) or position.foundations != foundations_at(heights):
        faults.append("the foundations are not clubs, diamonds, hearts and spades from the ace up")
    return faults
