"""The rules in plain words, worked out from the hooks' answers so that they agree with play."""

from collections.abc import Callable, Iterable
from itertools import product

from freecell.engine.cards import DECK, Card, Color, Rank, Suit
from freecell.engine.tables import RuleTables, Space, spaces
from freecell.english import listing, plural


def _a(rank: Rank) -> str:
    return f"{'an' if rank in (Rank.ACE, Rank.EIGHT) else 'a'} {rank.name.lower()}"


def describe_cards(cards: Iterable[Card]) -> str:
    """A set of cards in few words: "8♣ or 8♠", "a king", "any red card"."""
    chosen = set(cards)
    if not chosen or len(chosen) == len(DECK):
        return "any card" if chosen else "no card"
    if 0 < len(left_out := set(DECK) - chosen) <= 8:
        return f"any card but {describe_cards(left_out)}"
    for color in Color:
        if chosen == {card for card in DECK if card.color == color}:
            return f"any {color} card"
    suits = [suit for suit in Suit if all(Card(rank, suit) in chosen for rank in Rank)]
    ranks = [rank for rank in Rank if all(Card(rank, suit) in chosen for suit in Suit)]
    rest = sorted(card for card in chosen if card.suit not in suits and card.rank not in ranks)
    return listing(
        [f"any {suit.name.lower()[:-1]}" for suit in suits]
        + [_a(rank) for rank in ranks]
        + [card.label for card in rest]
    )


def describe_only(cards: Iterable[Card]) -> str:
    """What a choosy place takes: "only spades", "only red cards", "any card but a king"."""
    chosen = set(cards)
    for suit in Suit:
        if chosen == {card for card in DECK if card.suit == suit}:
            return f"only {suit.name.lower()}"
    for color in Color:
        if chosen == {card for card in DECK if card.color == color}:
            return f"only {color} cards"
    words = describe_cards(chosen)
    return words if words.startswith(("any card", "no card")) else f"only {words}"


# Each test takes the card's rank or suit, then that of the card it lies on.
_RANK_RULES: dict[str, Callable[[int, int], bool]] = {
    "down {}": lambda card, onto: onto - card == 1,
    "down {}, and a king may lie on an ace": lambda card, onto: (onto - card) % 13 == 1,
    "up {}": lambda card, onto: card - onto == 1,
    "up {}, and an ace may lie on a king": lambda card, onto: (card - onto) % 13 == 1,
    "up or down {}": lambda card, onto: abs(onto - card) == 1,
    "up or down {}, and a king and an ace may lie on each other": (
        lambda card, onto: (onto - card) % 13 in (1, 12)
    ),
    "down by twos {}": lambda card, onto: onto - card == 2,
    "down by one or two ranks {}": lambda card, onto: onto - card in (1, 2),
    "down by any number of ranks {}": lambda card, onto: card < onto,
    "up by any number of ranks {}": lambda card, onto: card > onto,
    "{}, whatever the rank": lambda card, onto: True,
}
_SUIT_RULES: dict[str, Callable[[Suit, Suit], bool]] = {
    "in alternating colours": lambda card, onto: card.color != onto.color,
    "in the same suit": lambda card, onto: card == onto,
    "in the same colour": lambda card, onto: card.color == onto.color,
    "in any suit but the same": lambda card, onto: card != onto,
    "in any suit": lambda card, onto: True,
}


def describe_building(rules: RuleTables) -> str:
    """A sentence where one fits every answer, and otherwise what each card takes."""
    if not any(rules.takes(onto) for onto in DECK):
        return "No card may be built on another."
    for (ranks, rank_fits), (suits, suit_fits) in product(_RANK_RULES.items(), _SUIT_RULES.items()):
        if all(
            rules.can_build(card, onto)
            == (rank_fits(card.rank, onto.rank) and suit_fits(card.suit, onto.suit))
            for card, onto in product(DECK, DECK)
            if card != onto
        ):
            return f"Columns build {ranks.format(suits)}."
    rows = [f"  {onto.label:>3} takes {describe_cards(rules.takes(onto))}" for onto in DECK]
    return "\n".join(["Columns build card by card:", *rows])


def describe_filling(rules: RuleTables) -> str:
    cards = describe_cards(filter(rules.can_fill_empty_column, DECK))
    only = "" if cards.startswith(("any ", "no card")) else "only "
    return f"An empty column takes {only}{cards}."


_LIMIT_RULES: dict[str, Callable[[int, int], int]] = {
    "up to (free cells + 1) cards": lambda free, spare: free + 1,
    "up to (free cells + 1) cards, doubled for each empty column other than the destination": (
        lambda free, spare: (free + 1) << spare
    ),
}


def describe_limit(rules: RuleTables) -> str:
    """A formula where one fits every answer, and otherwise the answers as a grid."""
    limits = {
        space: min(rules.sequence_limit(*space), len(DECK))
        for space in spaces(rules.columns, rules.cells)
    }
    most = max(limits.values())
    if min(limits.values()) == most:
        if most == 1:
            return "Cards move one at a time."
        length = "any length" if most == len(DECK) else f"up to {most} cards"
        return f"A run of {length} moves as a unit, whatever the free space."
    for words, formula in _LIMIT_RULES.items():
        uncapped = [formula(free, empty - to_empty) for free, empty, to_empty in limits]
        if [min(limit, most) for limit in uncapped] == list(limits.values()):
            cap = f", and never more than {most}" if most < min(max(uncapped), len(DECK)) else ""
            return f"A run moves as a unit: {words}{cap}."
    return "\n".join(["A run moves as a unit, up to this many cards:", *_limit_grid(rules, limits)])


def _limit_grid(rules: RuleTables, limits: dict[Space, int]) -> Iterable[str]:
    for to_empty, heading in ((False, "Onto a card"), (True, "To an empty column")):
        empties = range(to_empty, rules.columns - 1 + to_empty)
        yield f"  {heading + '; empty columns:':<35}" + "".join(f"{n:>4}" for n in empties)
        for free in range(rules.cells + 1):
            row = (limits[Space(free, empty, to_empty)] for empty in empties)
            cells = "".join(f"{'any' if limit == len(DECK) else limit:>4}" for limit in row)
            yield f"    {plural(free, 'free cell'):<33}{cells}"
