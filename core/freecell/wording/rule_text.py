"""The rules in plain words, worked out from the hooks' answers so that they agree with play.

Where a function is given a `base`, it names each rank by its distance from that.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from typing import TypeVar

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.position import CELL_NAMES
from freecell.engine.tables import RuleTables, Space, spaces
from freecell.wording.cards import describe_card, in_order, rank_from_base
from freecell.wording.cards import describe_cards as describe_cards
from freecell.wording.cards import describe_only as describe_only
from freecell.wording.cards import describe_rank as describe_rank
from freecell.wording.english import listing, plural
from freecell.wording.faults import describe_fault as describe_fault
from freecell.wording.refusals import require_legal as require_legal

Facts = TypeVar("Facts")


def for_every_base(
    describe: Callable[[Facts, Rank | None], str], facts: Mapping[Rank, Facts]
) -> str:
    """One text that holds whichever base is dealt, if there is one; or else each base's own."""
    for relative in (False, True):
        texts = {describe(each, base if relative else None) for base, each in facts.items()}
        if len(texts) == 1:
            return texts.pop()
    bases: dict[str, list[str]] = {}
    for base in sorted(facts):
        bases.setdefault(describe(facts[base], None), []).append(describe_rank(base))
    return "\n".join(f"If the base is {listing(ranks)}: {text}" for text, ranks in bases.items())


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
SUIT_RULES: dict[str, Callable[[Suit, Suit], bool]] = {
    "in alternating colours": lambda card, onto: card.color != onto.color,
    "in the same suit": lambda card, onto: card == onto,
    "in the same colour": lambda card, onto: card.color == onto.color,
    "in any suit but the same": lambda card, onto: card != onto,
    "in any suit": lambda card, onto: True,
}


def describe_building(rules: RuleTables, base: Rank | None = None) -> str:
    """A sentence where one fits every answer, and otherwise what each card takes."""
    if not any(rules.takes(onto) for onto in DECK):
        return "No card may be built on another."
    pairs = [(card, onto) for card, onto in product(DECK, DECK) if card != onto or rules.decks > 1]
    for (ranks, rank_fits), (suits, suit_fits) in product(_RANK_RULES.items(), SUIT_RULES.items()):
        if all(
            rules.can_build(card, onto)
            == (
                rank_fits(rank_from_base(card.rank, base), rank_from_base(onto.rank, base))
                and suit_fits(card.suit, onto.suit)
            )
            for card, onto in pairs
        ):
            order = " The base is the lowest rank, and an ace follows a king." if base else ""
            return f"Columns build {ranks.format(suits)}.{order}"
    rows = [
        f"  {describe_card(onto, base):>3} takes {describe_cards(rules.takes(onto), base)}"
        for onto in in_order(DECK, base)
    ]
    return "\n".join(["Columns build card by card:", *rows])


def describe_filling(rules: RuleTables, base: Rank | None = None) -> str:
    cards = describe_cards(filter(rules.can_fill_empty_column, DECK), base)
    only = "" if cards.startswith(("any ", "no card")) else "only "
    return f"An empty column takes {only}{cards}."


def describe_cells(rules: RuleTables) -> str:
    if len(rules.open_cells) == rules.cells:
        return "A cell holds one card." if rules.cells else ""
    cells: dict[frozenset[Card], list[str]] = {}
    for cell in range(rules.cells):
        cells.setdefault(rules.cell_takes(cell), []).append(CELL_NAMES[cell])
    parts = (
        f"cells {listing(names, 'and')} take {describe_only(cards)}"
        if names[1:]
        else f"cell {names[0]} takes {describe_only(cards)}"
        for cards, names in cells.items()
    )
    return f"A cell holds one card: {'; '.join(parts)}."


_LIMIT_RULES: dict[str, Callable[[int, int], int]] = {
    "up to (free cells + 1) cards": lambda free, spare: free + 1,
    "up to (free cells + 1) cards, doubled for each empty column other than the destination": (
        lambda free, spare: (free + 1) << spare
    ),
}


def describe_limit(rules: RuleTables) -> str:
    """A formula where one fits every answer, and otherwise the answers as a grid."""
    every_card = rules.decks * len(DECK)
    limits = {
        space: min(rules.sequence_limit(*space), every_card)
        for space in spaces(rules.columns, len(rules.open_cells))
    }
    most = max(limits.values()) if any(map(rules.takes, DECK)) else 1
    if most == 1:
        return "Cards move one at a time."
    if min(limits.values()) == most:
        length = "any length" if most == every_card else f"up to {most} cards"
        return f"A run of {length} moves as a unit, whatever the free space."
    choosy = len(rules.open_cells) < rules.cells
    note = ["A cell counts as free only if it takes every card."] * choosy
    for words, formula in _LIMIT_RULES.items():
        uncapped = [formula(free, empty - to_empty) for free, empty, to_empty in limits]
        if [min(limit, most) for limit in uncapped] == list(limits.values()):
            cap = f", and never more than {most}" if most < min(max(uncapped), every_card) else ""
            return " ".join([f"A run moves as a unit: {words}{cap}.", *note])
    grid = _limit_grid(rules, {at: "any" if n == every_card else n for at, n in limits.items()})
    return "\n".join(["A run moves as a unit, up to this many cards:", *grid, *note])


def _limit_grid(rules: RuleTables, limits: Mapping[Space, object]) -> Iterable[str]:
    for to_empty, heading in ((False, "Onto a card"), (True, "To an empty column")):
        empties = range(to_empty, rules.columns - 1 + to_empty)
        yield f"  {heading + '; empty columns:':<35}" + "".join(f"{n:>4}" for n in empties)
        for free in range(len(rules.open_cells) + 1):
            row = "".join(f"{limits[Space(free, empty, to_empty)]:>4}" for empty in empties)
            yield f"    {plural(free, 'free cell'):<33}{row}"
