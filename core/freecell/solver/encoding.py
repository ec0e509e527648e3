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
from freecell.solver.table_limits import TableLimits

FIRST_CELL = MAX_COLUMNS
FIRST_PILE = FIRST_CELL + MAX_CELLS
NO_CARD = len(DECK)
EVERY_CARD = (1 << len(DECK)) - 1

#: One move: the place that it leaves, how many cards it takes, and the place that it goes to.
Step = tuple[int, int, int]
#: The most cards in a move, by [to an empty column][free cells][empty columns].
SequenceLimits = tuple[tuple[tuple[int, ...], ...], ...]

_NUMBER = {card: number for number, card in enumerate(DECK)}
#: The bit of a card that does not exist. Whatever waits for it never goes home unasked.
_NEVER_HOME = 1 << 63


@dataclass(frozen=True)
class EncodedRules:
    """The rule tables, with a number for each card and a mask for each set of cards."""

    columns: int
    decks: int
    foundations: int
    #: For each cell, the cards that may lie in it.
    cells: tuple[int, ...]
    #: For each card, the cards that may lie on it.
    takes: tuple[int, ...]
    #: The cards that may start an empty column.
    fills: int
    limits: SequenceLimits
    #: The cards that auto-play sends home whether that is safe or not.
    forced: int
    #: For each card, the cards that must be home, or going there, before it goes unasked.
    waits_for: tuple[int, ...]
    #: Whether more free space is never a drawback, and no card has a choice between unlike cells.
    #: The kernels' reductions rest on that.
    roomier_is_better: bool

    @property
    def longest_move(self) -> int:
        """The most cards that move as one, with any free space."""
        longest = 0
        for by_free_cells in self.limits:
            for by_empty_columns in by_free_cells:
                longest = max(longest, *by_empty_columns)
        return longest


@lru_cache(32)
def encode_rules(
    rules: RuleTables, autoplay: Autoplay = Autoplay.OFF, order: tuple[Card, ...] = DECK
) -> EncodedRules:
    """Encode the rules, numbering the cards as in `order`.

    `autoplay` matters only where it sends home aces that could still be built on.
    """
    bits = {card: 1 << number for number, card in enumerate(order)}

    def mask(cards: Iterable[Card]) -> int:
        return sum(bits[card] for card in cards)

    takes = tuple(mask(rules.takes(card)) for card in order)
    cells = tuple(mask(rules.cell_takes(cell)) for cell in range(rules.cells))

    forced_home = []
    if autoplay == Autoplay.ACES:
        forced_home = [card for card in DECK if card.rank == rules.base]
    # If a card that is forced home could be built on, uncovering it early can lose the game.
    forcing_can_lose = any(rules.takes(card) for card in forced_home)
    has_safe_cards = rules.falling_limit is None and not forcing_can_lose
    if has_safe_cards:
        waits_for = takes
    else:
        waits_for = tuple(0 if card in forced_home else _NEVER_HOME for card in order)

    choice_of_cells = any(one & other for one, other in combinations(set(cells), 2))
    free_cell_can_hurt = rules.limit_falls_with(cells=1, columns=0) is not None
    return EncodedRules(
        columns=rules.columns,
        decks=rules.decks,
        foundations=rules.foundations,
        cells=cells,
        takes=takes,
        fills=mask(card for card in DECK if rules.can_fill_empty_column(card)),
        limits=(_limits(rules, to_empty_column=False), _limits(rules, to_empty_column=True)),
        forced=mask(forced_home),
        waits_for=waits_for,
        roomier_is_better=has_safe_cards and not choice_of_cells and not free_cell_can_hurt,
    )


def _limits(rules: RuleTables, to_empty_column: bool) -> tuple[tuple[int, ...], ...]:
    """The sequence limit by [free cells][empty columns], capped so that it fits in a byte."""
    all_cards = rules.decks * len(DECK)
    table = []
    for free_cells in range(rules.cells + 1):
        row = [
            min(rules.sequence_limit(free_cells, empty_columns, to_empty_column), all_cards)
            for empty_columns in range(rules.columns + 1)
        ]
        table.append(tuple(row))
    return tuple(table)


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
    """Encodes positions, and numbers the futures of their foundations as it meets them."""

    def __init__(self, rules: RuleTables) -> None:
        self._homes = rules.homes
        self._numbers: dict[Future, int] = {}
        self._futures: list[EncodedFuture] = []

    def encode(self, position: Position, limits: TableLimits) -> Start:
        """Raises `LimitReached` if the foundations' tables take more than `limits` allow."""
        futures = self._homes.futures(position.foundations, limits.check)
        return Start(
            columns=tuple(_card_numbers(column) for column in position.columns),
            cells=bytes(NO_CARD if card is None else _NUMBER[card] for card in position.cells),
            piles=tuple(self._number(future, limits) for future in futures),
            futures=self._futures,
        )

    def _number(self, future: Future, limits: TableLimits) -> int:
        if future not in self._numbers:
            after = {}
            for card, later in future.after.items():
                after[_NUMBER[card]] = self._number(later, limits)
            limits.check(len(self._futures))
            takes = sum(1 << card for card in after)
            self._numbers[future] = len(self._futures)
            self._futures.append(EncodedFuture(after, takes, future.room, future.places))
        return self._numbers[future]


def _card_numbers(cards: Iterable[Card]) -> bytes:
    return bytes([_NUMBER[card] for card in cards])
