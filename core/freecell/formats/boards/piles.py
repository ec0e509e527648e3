"""Working out the foundations where a board does not list their cards."""

from collections import Counter
from collections.abc import Sequence

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.position import SUIT_INDEX, foundations_at
from freecell.engine.tables import RuleTables


def from_the_ace(top: Card) -> tuple[Card, ...]:
    """The usual pile with that card on top."""
    return DECK[SUIT_INDEX[top.suit] : len(Suit) * top.rank : len(Suit)]


def is_from_the_ace(pile: Sequence[Card]) -> bool:
    return not pile or tuple(pile) == from_the_ace(pile[-1])


def has_usual_foundations(rules: RuleTables) -> bool:
    """Whether there is one deck, and a pile for each suit that builds up from the ace."""
    if rules.base_is_dealt or (rules.decks, rules.foundations) != (1, len(Suit)):
        return False
    return all(
        rules.homes.takes(index, pile[:height]) == {card}
        for index, pile in enumerate(foundations_at([len(Rank)] * len(Suit)))
        for height, card in enumerate(pile)
    )


def piles_of(rules: RuleTables, cards: Counter[Card]) -> list[list[Card]]:
    """The foundations with as many of the cards as leave no choice, the first piles first."""
    bases = sorted({card.rank for card in cards}) if rules.base_is_dealt else []
    built = (_build(rules.for_base(base), cards.copy()) for base in bases or [rules.base])
    best, *others = sorted(built, key=lambda piles: -sum(map(len, piles)))
    tied = others and sum(map(len, others[0])) == sum(map(len, best))
    return [[] for _ in best] if tied else best


def _build(rules: RuleTables, cards: Counter[Card]) -> list[list[Card]]:
    piles: list[list[Card]] = [[] for _ in range(rules.foundations)]
    for index, pile in enumerate(piles):
        while len(takes := list(rules.homes.takes(index, pile))) == 1 and cards[takes[0]]:
            pile.append(takes[0])
            cards[takes[0]] -= 1
    return piles
