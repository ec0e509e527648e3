"""The Microsoft shuffle, and the steps of which a deal is made."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.errors import BoardError, clip

FIRST_DEAL = 1
LAST_DEAL = 2**33 - 1
#: Random deals come from the range that Windows XP offered: short enough to tell a friend.
RANDOM_DEALS = range(FIRST_DEAL, 1_000_001)


def check_deal(number: object) -> int:
    """The number, if a deal has it. Raises `BoardError` otherwise."""
    if isinstance(number, int) and not isinstance(number, bool):
        if FIRST_DEAL <= number <= LAST_DEAL:
            return number
        shown = str(number) if abs(number) < 10**30 else "of that size"
    else:
        shown = clip(repr(number))
    raise BoardError(f"there is no deal {shown}: deals run from {FIRST_DEAL} to {LAST_DEAL:,}")


def parse_deal(text: str) -> int:
    """Read a deal number as people write it: `617`, `#617` or `1,000,000`.

    Raises `BoardError` if there is no such deal.
    """
    try:
        number: object = int(text.strip().removeprefix("#").replace(",", "_"))
    except ValueError:
        number = text
    return check_deal(number)


def random_deal() -> int:
    """One of `RANDOM_DEALS`."""
    import random  # a command that is given its deal need not import it

    return random.choice(RANDOM_DEALS)


def unshuffled(decks: int) -> tuple[Card, ...]:
    """The order from which a shuffle starts. With more than one deck it is PySolFC's."""
    if decks == 1:
        return DECK
    clubs, diamonds, hearts, spades = (DECK[suit::4] for suit in range(4))
    return (clubs + spades + hearts + diamonds) * decks


def shuffled_deck(number: int, decks: int = 1) -> tuple[Card, ...]:
    """The cards of a Microsoft deal, in dealing order."""
    state = check_deal(number) % 2**32
    # Past 2**31 the deals are FreeCell Pro's extension, which draws from more of the state.
    keep = 0x7FFF if number < 2**31 else 0xFFFF
    force = 0x8000 if 2**31 <= number < 2**32 else 0
    extra = 1 if number >= 2**32 else 0
    left = list(unshuffled(decks))
    dealt = []
    for size in range(len(left), 0, -1):
        state = (state * 214013 + 2531011) & 0xFFFFFFFF
        index = (((state >> 16) & keep | force) + extra) % size
        dealt.append(left[index])
        left[index] = left[size - 1]
    return tuple(dealt)


def deck_to_suit_cells(
    deck: Sequence[Card], rules: RuleTables, opening: Position
) -> tuple[Card, ...]:
    """The deck with a card at its back for each cell that `opening` fills, and that it takes.

    A deal gives the cells the last cards. From this deck, each gets the last one that it takes.
    """
    cards = list(deck)
    for_cells: dict[int, Card] = {}
    filled = [cell for cell, card in enumerate(opening.cells) if card is not None]
    # A reserve takes no card in play, but may be dealt any.
    takes = {cell: rules.cell_takes(cell) or frozenset(DECK) for cell in filled}
    # The choosiest cell picks first, so that another does not take the only card that suits it.
    for cell in sorted(filled, key=lambda cell: (len(takes[cell]), -cell)):
        suitable = [index for index, card in enumerate(cards) if card in takes[cell]]
        for_cells[cell] = cards.pop(suitable[-1] if suitable else -1)
    return (*cards, *(for_cells[cell] for cell in filled))


def deal_in_rows(
    cards: Iterable[Card], columns: int, heights: Sequence[int] | None = None
) -> tuple[tuple[Card, ...], ...]:
    """Deal cards left to right, row by row. Each column lists its buried card first.

    `heights` gives the most cards for each column: a row skips those that are full. Raises
    `ValueError` if they cannot hold the cards.
    """
    dealt = tuple(cards)
    if heights is None:
        return tuple(dealt[column::columns] for column in range(columns))
    if len(heights) != columns:
        raise ValueError(f"there are {len(heights)} heights for {columns} columns")
    if sum(heights) < len(dealt):
        raise ValueError(f"the columns hold only {sum(heights)} of the {len(dealt)} cards")
    piles: list[list[Card]] = [[] for _ in heights]
    turns: list[int] = []
    for row in range(len(dealt)):
        turns += [column for column in range(columns) if row < heights[column]]
        if len(turns) >= len(dealt):
            break
    for card, column in zip(dealt, turns, strict=False):
        piles[column].append(card)
    return tuple(map(tuple, piles))


def deal_to_cells(
    cards: Sequence[Card], cells: int, cards_in_cells: int
) -> tuple[list[Card | None], list[Card]]:
    """The cells, with the last cards in the first of them; and the cards that are left."""
    split = len(cards) - cards_in_cells
    in_cells: list[Card | None] = list(cards[split:])
    in_cells += [None] * (cells - cards_in_cells)
    return in_cells, list(cards[:split])


def deal_to_foundations(
    cards: Sequence[Card],
    settings: Mapping[str, Any],
    base: Rank | None = None,
    suits: Iterable[str] = Suit,
) -> tuple[list[list[Card]], list[Card]]:
    """The table's foundations, each started with one card; and the cards that are left.

    The piles take `suits` in turn. Each gets the first card of its suit and of rank `base`, or
    stays empty if there is none. `base` is `base_rank` unless given, and "dealt" is then the rank
    of the first card.
    """
    chosen = base or settings["base_rank"]
    rank = cards[0].rank if chosen == "dealt" else Rank(chosen)
    left = list(cards)
    piles: list[list[Card]] = [[] for _ in range(settings["foundations"])]
    for pile, suit in zip(piles, cycle(map(Suit, suits))):
        for index, card in enumerate(left):
            if card.rank == rank and card.suit == suit:
                pile.append(left.pop(index))
                break
    return piles, left


def deal_the_rest(
    cards: Sequence[Card], settings: Mapping[str, Any], foundations: Iterable[Iterable[Card]]
) -> Position:
    """The position with these foundations, and with `cards` dealt as the engine deals them."""
    table = deal_table(cards, settings["columns"], settings["cells"], settings["cards_in_cells"])
    return Position(table.columns, table.cells, foundations)


def last_to_front(cards: Sequence[Card], rank: Rank) -> list[Card]:
    """The cards, with the last one of a rank moved to the front."""
    for index in reversed(range(len(cards))):
        if cards[index].rank == rank:
            return [cards[index], *cards[:index], *cards[index + 1 :]]
    return list(cards)


def deal_table(deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int) -> Position:
    """The engine's own deal: in rows, with the last cards in the first cells."""
    in_cells, cards = deal_to_cells(deck, cells, cards_in_cells)
    return Position(deal_in_rows(cards, columns), in_cells)
