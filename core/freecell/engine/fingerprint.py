"""A short digest of how some rules play and deal.

Saved games and survey files store it, so the parts and their order must stay the same. A new kind
of rule may add a part only where it differs from the engine's own answer. A test fails until
each hook has a part.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.foundations import Foundations, usual_home_rule
from freecell.engine.position import Position, foundations_at
from freecell.engine.tables import RuleTables, spaces

#: Deals that stand for all of a plugin's deals.
SAMPLE_DEALS = (1, 2, 617)


def fingerprint(rules: RuleTables, samples: Sequence[Position]) -> str:
    """The digest of the rule tables, and of `samples`: the openings of `SAMPLE_DEALS`."""
    rules = rules.for_base(Rank.ACE)  # where the deal sets the base, the other ranks follow below
    parts = [f"{rules.columns} {rules.cells}"]
    parts += _column_rules(rules)
    for opening in samples:
        parts += [_text(column) for column in opening.columns]
        parts.append(_text(opening.cells))

    if rules.decks != 1 or rules.foundations != len(Suit) or rules.base != Rank.ACE:
        parts.append(f"table {rules.decks} {rules.foundations} {rules.base:d}")
    if len(rules.open_cells) < rules.cells:
        parts += [f"cell {_text(sorted(rules.cell_takes(cell)))}" for cell in range(rules.cells)]
    if rules.base_is_dealt:
        for base in Rank:
            parts += _column_rules(rules.for_base(base))
    for opening in samples:
        parts += _unusual_cards_at_home(opening)
        parts += _unusual_foundation_rules(rules.at(opening), opening)
    return sha256("|".join(parts).encode()).hexdigest()[:16]


def _column_rules(rules: RuleTables) -> list[str]:
    """What each card takes, what fills an empty column, and each sequence limit."""
    parts = [_text(sorted(rules.takes(onto))) for onto in DECK]
    parts.append(_text(card for card in DECK if rules.can_fill_empty_column(card)))
    every_card = rules.decks * len(DECK)
    for space in sorted(spaces(rules.columns, rules.cells)):
        parts.append(str(min(rules.sequence_limit(*space), every_card)))
    return parts


def _unusual_cards_at_home(opening: Position) -> list[str]:
    """What each foundation is dealt, unless each has the first cards of its own suit."""
    piles = opening.foundations
    if piles == foundations_at(len(pile) for pile in piles):
        return []
    return [f"dealt {_text(pile)}" for pile in piles]


def _unusual_foundation_rules(rules: RuleTables, opening: Position) -> list[str]:
    """A digest of all the ways in which each foundation may grow, unless they are the usual."""
    usual_rule = usual_home_rule(rules.foundations, rules.decks, rules.base)
    usual_homes = Foundations(usual_rule, rules.decks * len(DECK))
    usual = [future.digest for future in usual_homes.futures(opening.foundations)]
    ours = [future.digest for future in rules.homes.futures(opening.foundations)]
    return [] if ours == usual else ours


def _text(cards: Iterable[Card | None]) -> str:
    return "".join(map(str, cards))
