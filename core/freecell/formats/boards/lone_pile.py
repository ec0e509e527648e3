"""An order for the cards of a game's only foundation, as in Black Hole.

Such a pile has too many orders to try in turn. So each card is first given a card of its own to lie
on. That leaves a pile from the first card to the top, and perhaps some rings, which are spliced in.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from freecell.engine.cards import Card
from freecell.engine.tables import RuleTables


def lone_pile(
    rules: RuleTables, top: Card, buried: Counter[Card], dealt: Sequence[Card]
) -> list[Card] | None:
    """A pile that the rules could have built of just these cards, or None if none is found."""
    for first in sorted(buried.keys() & (dealt[:1] or rules.homes.takes(0, ()))):
        cards = [first, *(buried - Counter([first])).elements(), top]
        followers = [rules.homes.takes_on(0, 1, card) for card in cards[:-1]]
        may_carry = [{at for at in range(1, len(cards)) if cards[at] in each} for each in followers]
        carries: dict[int, int] = {}
        if all(_lay(card, may_carry, carries, set()) for card in range(1, len(cards))):
            pile = [cards[at] for at in _spliced(may_carry, carries)]
            # A plugin's rule may depend on the height too, which `followers` leaves out.
            if len(pile) == len(cards) and rules.homes.misfit(0, pile, len(dealt)) is None:
                return pile
    return None


def _lay(card: int, may_carry: list[set[int]], carries: dict[int, int], tried: set[int]) -> bool:
    """Lay a card on a free one, or on one whose card can move. Cards go by their indexes."""
    for under, takes in enumerate(may_carry):
        if card in takes and under not in tried:
            tried.add(under)
            if under not in carries or _lay(carries[under], may_carry, carries, tried):
                carries[under] = card
                return True
    return False


def _spliced(may_carry: list[set[int]], carries: dict[int, int]) -> list[int]:
    """The pile from the first card up, with each ring let in where two cards can swap loads."""
    while True:
        pile = [0]
        while pile[-1] in carries:
            pile.append(carries[pile[-1]])
        for one, other in product(pile[:-1], carries.keys() - pile):
            if carries[other] in may_carry[one] and carries[one] in may_carry[other]:
                carries[one], carries[other] = carries[other], carries[one]
                break
        else:
            return pile
