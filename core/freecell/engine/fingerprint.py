"""A short digest of how some rules play and deal.

Saved games and survey files store it, so what goes into it must stay the same. A rule that was
added later adds a part only where it differs from the engine's own answer.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from hashlib import sha256

from freecell.engine.cards import DECK, Card, Rank, Suit
from freecell.engine.foundations import Foundations, Future, usual_home_rule
from freecell.engine.position import Position, foundations_at
from freecell.engine.tables import RuleTables, spaces

#: Deals that stand for all of a plugin's deals.
SAMPLE_DEALS = (1, 2, 617)


def fingerprint(rules: RuleTables, samples: Sequence[Position]) -> str:
    rules = rules.for_base(Rank.ACE)
    parts = [f"{rules.columns} {rules.cells}", *_column_rules(rules)]
    for position in samples:
        parts += map(_text, (*position.columns, position.cells))
    if (rules.decks, rules.foundations, rules.base) != (1, len(Suit), Rank.ACE):
        parts.append(f"table {rules.decks} {rules.foundations} {rules.base:d}")
    if len(rules.open_cells) < rules.cells:
        parts += (f"cell {_text(sorted(rules.cell_takes(n)))}" for n in range(rules.cells))
    if rules.base_is_dealt:
        parts += (part for base in Rank for part in _column_rules(rules.for_base(base)))
    for position in samples:
        parts += _foundation_rules(rules.at(position), position)
    return _digest("|".join(parts))


def _column_rules(rules: RuleTables) -> Iterator[str]:
    yield from (_text(sorted(rules.takes(onto))) for onto in DECK)
    yield _text(card for card in DECK if rules.can_fill_empty_column(card))
    for space in sorted(spaces(rules.columns, rules.cells)):
        yield str(min(rules.sequence_limit(*space), rules.decks * len(DECK)))


def _foundation_rules(rules: RuleTables, position: Position) -> Iterator[str]:
    @cache
    def shape(future: Future) -> str:
        return _digest(" ".join(f"{card}{shape(later)}" for card, later in future.after.items()))

    piles = position.foundations
    if piles != foundations_at(map(len, piles)):
        yield from (f"dealt {_text(pile)}" for pile in piles)
    rule = usual_home_rule(rules.foundations, rules.decks, rules.base)
    usual = Foundations(rule, rules.decks * len(DECK))
    shapes = list(map(shape, rules.homes.futures(piles)))
    if shapes != list(map(shape, usual.futures(piles))):
        yield from shapes


def _text(cards: Iterable[Card | None]) -> str:
    return "".join(map(str, cards))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
