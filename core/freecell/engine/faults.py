"""What keeps a position from being played, as data. `wording/faults.py` turns each into English."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

from freecell.engine.cards import DECK, Card
from freecell.engine.position import SUIT_INDEX, Position
from freecell.engine.tables import RuleTables, base_of


class WrongTable(NamedTuple):
    """The position has more or fewer places of one kind than the rules."""

    kind: Literal["column", "cell", "foundation"]
    found: int
    wanted: int


class NotACard(NamedTuple):
    value: object


class WrongCopies(NamedTuple):
    """A card is there, but not once for each deck."""

    card: Card
    copies: int
    decks: int


class MissingCards(NamedTuple):
    cards: tuple[Card, ...]


class NoBase(NamedTuple):
    """The deal sets the base rank, but no card is home to show it."""


class BaseMayChange(NamedTuple):
    """An empty foundation lies before the one that shows the base, and takes another rank."""

    pile: int


class WrongCardHome(NamedTuple):
    """A foundation holds `card` on `onto`, or at the bottom, where it takes only `takes`."""

    pile: int
    card: Card
    onto: Card | None
    takes: frozenset[Card]


class WrongCardInCell(NamedTuple):
    """A deal put `card` in a cell that takes only `takes`."""

    cell: int
    card: Card
    takes: frozenset[Card]


Fault = (
    WrongTable
    | NotACard
    | WrongCopies
    | MissingCards
    | NoBase
    | BaseMayChange
    | WrongCardHome
    | WrongCardInCell
)


def position_faults(
    rules: RuleTables, position: Position, openings: Callable[[], Iterable[Position]] = tuple
) -> list[Fault]:
    """All that keeps a position from being played.

    A deal may put any card home, so `openings` gives some deals to show what it does put there.
    """
    faults = table_faults(position, rules.columns, rules.cells, rules.foundations)
    faults += card_faults(position, rules.decks)
    only_cards_at_home = all(isinstance(c, Card) for pile in position.foundations for c in pile)
    if len(position.foundations) != rules.foundations or not only_cards_at_home:
        return faults
    return faults + (base_faults(rules, position) or _home_faults(rules, position, openings))


def table_faults(position: Position, columns: int, cells: int, foundations: int) -> list[Fault]:
    """Each kind of place of which the position has another number than the one given."""
    counts = (
        WrongTable("column", len(position.columns), columns),
        WrongTable("cell", len(position.cells), cells),
        WrongTable("foundation", len(position.foundations), foundations),
    )
    return [count for count in counts if count.found != count.wanted]


def card_faults(position: Position, decks: int = 1) -> list[Fault]:
    """How the position's cards differ from so many whole decks."""
    cards = list(position.cards())
    for card in cards:
        if not isinstance(card, Card):
            return [NotACard(card)]
    # Surveys come here for each deal, and numbers sort much faster than cards are counted.
    if _sorted_numbers(cards) == _numbers_of_whole_decks(decks):
        return []

    copies = Counter(cards)
    faults: list[Fault] = [
        WrongCopies(card, copies[card], decks) for card in DECK if copies[card] not in (0, decks)
    ]
    missing = tuple(card for card in DECK if not copies[card])
    if missing:
        faults.append(MissingCards(missing))
    return faults


def base_faults(rules: RuleTables, position: Position) -> list[Fault]:
    """Where the deal sets the base rank, the first card at home must show it, now and later."""
    if not rules.base_is_dealt:
        return []
    base = base_of(position)
    if base is None:
        return [NoBase()]
    for pile, cards in enumerate(position.foundations):
        if cards:
            break
        if any(card.rank != base for card in rules.at(position).homes.takes(pile, ())):
            return [BaseMayChange(pile)]
    return []


def dealt_cell_faults(rules: RuleTables, opening: Position) -> list[Fault]:
    """Each card that a deal put in a cell that refuses it. A reserve may be dealt any card."""
    faults: list[Fault] = []
    for cell, card in enumerate(opening.cells):
        takes = rules.cell_takes(cell)
        if card is not None and takes and card not in takes:
            faults.append(WrongCardInCell(cell, card, takes))
    return faults


def _home_faults(
    rules: RuleTables, position: Position, openings: Callable[[], Iterable[Position]]
) -> list[Fault]:
    """The first card of each foundation that neither the rules nor a deal could have put there."""
    homes = rules.at(position).homes
    faults: list[Fault] = []
    for pile, cards in enumerate(position.foundations):
        if homes.misfit(pile, cards) is None:
            continue  # so `openings`, which is slow, is seldom called
        height = homes.misfit(pile, cards, _dealt_height(rules, pile, cards, openings()))
        if height is not None:
            onto = cards[height - 1] if height else None
            takes = homes.takes(pile, cards[:height])
            faults.append(WrongCardHome(pile, cards[height], onto, takes))
    return faults


def _dealt_height(
    rules: RuleTables, pile: int, cards: Sequence[Card], openings: Iterable[Position]
) -> int:
    """How many of a pile's cards may have been dealt there against the rule."""
    dealt = set()
    for opening in openings:
        if rules.at(opening).homes.misfit(pile, opening.foundations[pile]) is not None:
            dealt.add(opening.foundations[pile])
    if len(dealt) == 1:  # every deal starts the pile with the same cards
        always = dealt.pop()
        return len(always) if tuple(cards[: len(always)]) == always else 0
    return max(map(len, dealt), default=0)


def _sorted_numbers(cards: Iterable[Card]) -> list[int]:
    return sorted([4 * card.rank + SUIT_INDEX[card.suit] for card in cards])


@cache
def _numbers_of_whole_decks(decks: int) -> list[int]:
    return _sorted_numbers(DECK * decks)
