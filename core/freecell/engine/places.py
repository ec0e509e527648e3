"""The places that the foundations can come to have open."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from freecell.engine.cards import DECK, Card
from freecell.engine.tables import RuleTables


class Place(NamedTuple):
    """A foundation as its rule sees it."""

    pile: int
    height: int
    onto: Card | None


def places(
    rules: RuleTables, piles: Sequence[Sequence[Card]]
) -> Iterator[tuple[Place, frozenset[Card]]]:
    """Each place that may open above these piles, once, with the cards that it takes.

    It follows one line of play to the top of a pile before it tries another.
    """
    seen: set[Place] = set()
    waiting = [(pile, tuple(cards)) for pile, cards in enumerate(piles)][::-1]
    while waiting:
        pile, cards = waiting.pop()
        place = Place(pile, len(cards), cards[-1] if cards else None)
        if place not in seen and place.height < rules.decks * len(DECK):
            seen.add(place)
            takes = rules.homes.takes(pile, cards)
            yield place, takes
            waiting += ((pile, (*cards, card)) for card in sorted(takes))
