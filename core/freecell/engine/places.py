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

    @classmethod
    def above(cls, pile: int, cards: Sequence[Card]) -> "Place":
        """The place that the pile of that number has open while it holds `cards`."""
        return cls(pile, len(cards), cards[-1] if cards else None)


def places(
    rules: RuleTables, piles: Sequence[Sequence[Card]]
) -> Iterator[tuple[Place, frozenset[Card]]]:
    """Each place that may open above these piles, once, with the cards that it takes.

    It follows one line of play to the top of a pile before it tries another.
    """
    seen: set[Place] = set()
    waiting = [Place.above(pile, cards) for pile, cards in enumerate(piles)]
    waiting.reverse()  # so that the first pile is taken first
    while waiting:
        place = waiting.pop()
        if place in seen or place.height >= rules.decks * len(DECK):
            continue
        seen.add(place)
        takes = rules.homes.takes_on(*place)
        yield place, takes
        waiting += [Place(place.pile, place.height + 1, card) for card in sorted(takes)]
