"""Rules and positions as the searches see them: numbers and bit masks.

A card is its index in some order of the deck, and a set of cards is a bit mask. Places are
numbered too: the columns from 0, the cells from `FIRST_CELL` and the foundations from `FIRST_PILE`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from freecell.engine.autoplay import Autoplay
from freecell.engine.cards import DECK, Card
from freecell.engine.foundations import Future
from freecell.engine.position import MAX_CELLS, MAX_COLUMNS, Position
from freecell.engine.tables import RuleTables

FIRST_CELL = MAX_COLUMNS
FIRST_PILE = FIRST_CELL + MAX_CELLS
NO_CARD = len(DECK)
EVERY_CARD = (1 << len(DECK)) - 1

#: One move: the place that it leaves, how many cards it takes, and the place that it goes to.
Step = tuple[int, int, int]

_INDEX = {card: index for index, card in enumerate(DECK)}
_NEVER_HOME = 1 << 63


@dataclass(frozen=True)
class EncodedRules:
    columns: int
    decks: int
    foundations: int
    #: For each cell, the cards that may lie in it.
    cells: tuple[int, ...]
    #: For each card, the cards that may lie on it.
    takes: tuple[int, ...]
    fills: int
    #: The sequence limit, by [to an empty column][free cells][empty columns].
    limits: tuple[tuple[tuple[int, ...], ...], ...]
    #: For each card, the cards that must be home, or going there, before it goes unasked.
    waits_for: tuple[int, ...]
    #: Whether more free space is never a drawback, and no card has a choice between unlike cells.
    #: The kernels then put off cell moves.
    roomier_is_better: bool

    @property
    def longest_move(self) -> int:
        return max(max(by_empty) for by_free in self.limits for by_empty in by_free)


@lru_cache(32)
def encode_rules(
    rules: RuleTables, autoplay: Autoplay = Autoplay.OFF, order: tuple[Card, ...] = DECK
) -> EncodedRules:
    """`autoplay` matters only where it sends home aces that are still of use."""
    bits = {card: 1 << index for index, card in enumerate(order)}

    def mask(cards: Iterable[Card]) -> int:
        return sum(map(bits.__getitem__, cards))

    takes = tuple(mask(rules.takes(card)) for card in order)
    forced = [card for card in DECK if card.rank == rules.base and autoplay == Autoplay.ACES]
    # Where an ace that is forced home could still be built on, freeing it early can lose the game.
    prunable = rules.falling_limit is None and not any(map(rules.takes, forced))
    waits_for = takes if prunable else tuple(0 if c in forced else _NEVER_HOME for c in order)
    limits = tuple(
        tuple(
            tuple(
                min(rules.sequence_limit(free, empty, to_empty), rules.decks * len(DECK))
                for empty in range(rules.columns + 1)
            )
            for free in range(rules.cells + 1)
        )
        for to_empty in (False, True)
    )
    fills = mask(filter(rules.can_fill_empty_column, DECK))
    cells = tuple(mask(rules.cell_takes(cell)) for cell in range(rules.cells))
    choice_of_cells = any(one & other for one, other in combinations(set(cells), 2))
    roomier = prunable and not choice_of_cells and not rules.limit_falls_with(cells=1, columns=0)
    table = rules.columns, rules.decks, rules.foundations
    return EncodedRules(*table, cells, takes, fills, limits, waits_for, roomier)


class EncodedFuture(NamedTuple):
    """A `Future`, with numbers for the cards and for the futures that follow."""

    after: dict[int, int]
    takes: int
    room: int
    places: int


class Start(NamedTuple):
    """A position to search from, with the cards numbered as in `DECK`."""

    columns: tuple[bytes, ...]
    #: A card or `NO_CARD` for each cell.
    cells: bytes
    #: Each foundation's index in `futures`.
    piles: tuple[int, ...]
    #: Each comes after those that it leads to. The list may grow, but never changes otherwise.
    futures: Sequence[EncodedFuture]


class PositionEncoder:
    """Numbers the futures of the foundations as it meets them."""

    def __init__(self, rules: RuleTables) -> None:
        self._homes = rules.homes
        self._numbers: dict[Future, int] = {}
        self._futures: list[EncodedFuture] = []

    def __call__(self, position: Position) -> Start:
        return Start(
            tuple(bytes(map(_INDEX.__getitem__, column)) for column in position.columns),
            bytes(NO_CARD if card is None else _INDEX[card] for card in position.cells),
            tuple(map(self._number, self._homes.futures(position.foundations))),
            self._futures,
        )

    def _number(self, future: Future) -> int:
        if future not in self._numbers:
            after = {_INDEX[card]: self._number(later) for card, later in future.after.items()}
            takes = sum(1 << card for card in after)
            self._numbers[future] = len(self._futures)
            self._futures.append(EncodedFuture(after, takes, future.room, future.places))
        return self._numbers[future]
