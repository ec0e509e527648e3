"""Cards, ranks and sets of cards in words.

Where a function is given a `base`, it names each rank by its distance from that rank. One text
then fits a game whose deals set different base ranks.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from freecell.engine.cards import DECK, Card, Color, Rank, Suit, rank_from_base
from freecell.wording.english import listing

Facts = TypeVar("Facts")

#: A set that lacks at most so many cards is described by those that it lacks.
_MOST_EXCEPTIONS = 8


def labels(cards: Iterable[Card]) -> str:
    """Cards as they lie: "9♠ 8♥"."""
    return " ".join(card.label for card in cards)


def in_order(cards: Iterable[Card], base: Rank | None) -> list[Card]:
    """The cards by rank from the base, and then by suit."""
    return sorted(cards, key=lambda card: (rank_from_base(card.rank, base), card.suit))


def describe_rank(rank: Rank, base: Rank | None = None) -> str:
    """One rank: "a king", or with a base "the rank 2 above the base"."""
    if base is None:
        article = "an" if rank in (Rank.ACE, Rank.EIGHT) else "a"
        return f"{article} {rank.name.lower()}"
    if rank == base:
        return "the base rank"
    above = (rank - base) % len(Rank)
    below = len(Rank) - above
    steps, way = (above, "above") if above < below else (below, "below")
    return f"the rank {way} the base" if steps == 1 else f"the rank {steps} {way} the base"


def count_of_rank(count: int, rank: Rank) -> str:
    """So many cards of one rank: "an ace", "4 sixes"."""
    return describe_rank(rank) if count == 1 else f"{count} {rank_plural(rank)}"


def rank_plural(rank: Rank) -> str:
    return "sixes" if rank == Rank.SIX else f"{rank.name.lower()}s"


def describe_card(card: Card, base: Rank | None) -> str:
    """One card: "8♣", or with a base "the club of the base rank"."""
    if base is None:
        return card.label
    return f"the {_one_of(card.suit)} of {describe_rank(card.rank, base)}"


def describe_cards(cards: Iterable[Card], base: Rank | None = None) -> str:
    """A set of cards in few words: "8♣ or 8♠", "a king", "any red card", "no card"."""
    chosen = set(cards)
    left_out = set(DECK) - chosen
    if not chosen:
        return "no card"
    if not left_out:
        return "any card"
    if len(left_out) <= _MOST_EXCEPTIONS:
        return f"any card but {describe_cards(left_out, base)}"
    if color := _whole_color(chosen):
        return f"any {color} card"

    whole_suits = [suit for suit in Suit if all(Card(rank, suit) in chosen for rank in Rank)]
    whole_ranks = [rank for rank in Rank if all(Card(rank, suit) in chosen for suit in Suit)]
    whole_ranks.sort(key=lambda rank: rank_from_base(rank, base))
    rest = [c for c in chosen if c.suit not in whole_suits and c.rank not in whole_ranks]
    parts = [f"any {_one_of(suit)}" for suit in whole_suits]
    parts += [describe_rank(rank, base) for rank in whole_ranks]
    parts += [describe_card(card, base) for card in in_order(rest, base)]
    return listing(parts)


def describe_only(cards: Iterable[Card]) -> str:
    """What a choosy place takes: "only spades", "only red cards", "any card but a king"."""
    chosen = set(cards)
    for suit in Suit:
        if chosen == {card for card in DECK if card.suit == suit}:
            return f"only {suit.name.lower()}"
    if color := _whole_color(chosen):
        return f"only {color} cards"
    words = describe_cards(chosen)
    return words if words.startswith(("any card", "no card")) else f"only {words}"


def for_every_base(
    describe: Callable[[Facts, Rank | None], str], facts: Mapping[Rank, Facts]
) -> str:
    """One text that holds whichever base is dealt, if there is one; or else each base's own.

    `facts` has what there is to say for each base rank, and `describe` takes that and a `base`.
    """
    by_rank_names = {base: describe(facts[base], None) for base in sorted(facts)}
    if len(set(by_rank_names.values())) == 1:
        return by_rank_names[min(facts)]
    from_the_base = {describe(facts[base], base) for base in facts}
    if len(from_the_base) == 1:
        return from_the_base.pop()

    bases_by_text: dict[str, list[str]] = {}
    for base, text in by_rank_names.items():
        bases_by_text.setdefault(text, []).append(describe_rank(base))
    return "\n".join(
        f"If the base is {listing(bases)}: {text}" for text, bases in bases_by_text.items()
    )


def _whole_color(cards: set[Card]) -> Color | None:
    """The colour of which these are all the cards, if there is one."""
    for color in Color:
        if cards == {card for card in DECK if card.color == color}:
            return color
    return None


def _one_of(suit: Suit) -> str:
    return suit.name.lower().removesuffix("s")
