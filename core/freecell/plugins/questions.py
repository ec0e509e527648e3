"""The questions that the rule hooks are asked."""

from collections.abc import Iterable, Iterator
from itertools import islice, permutations, product

from freecell.engine.cards import DECK, Card, Rank
from freecell.engine.places import places
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables, Space, spaces
from freecell.plugins.dealing import deal_question
from freecell.plugins.hooks import Hooks
from freecell.plugins.hookspecs import Question

#: More places on the foundations than any game of suits and ranks has. A rule may have 100,000.
_MOST_PLACES = 1000


def building_questions(hooks: Hooks, base: Rank) -> list[Question]:
    settings = hooks.settings
    pairs = permutations(DECK, 2) if hooks.table.decks == 1 else product(DECK, DECK)
    return [{"card": c, "onto": onto, "base": base, "settings": settings} for c, onto in pairs]


def card_questions(hooks: Hooks, cards: Iterable[Card], **rest: object) -> list[Question]:
    return [{"card": card, "settings": hooks.settings, **rest} for card in cards]


def limit_question(hooks: Hooks, space: Space, any_card_fills: bool) -> Question:
    spare = space.empty_columns - space.to_empty_column if any_card_fills else 0
    return {**space._asdict(), "spare_columns": spare, "settings": hooks.settings}


def questions_in_play(
    hooks: Hooks, tables: RuleTables, opening: Position, hook: str
) -> Iterator[Question]:
    """All that a hook may be asked in a game from this opening; for `deal`, a sample."""
    tables = tables.at(opening)
    match hook:
        case "can_build":
            yield from building_questions(hooks, tables.base)
        case "can_fill_empty_column":
            yield from card_questions(hooks, DECK, base=tables.base)
        case "sequence_limit":
            fills = all(map(tables.can_fill_empty_column, DECK))
            for space in spaces(tables.columns, tables.cells):
                yield limit_question(hooks, space, fills)
        case "can_fill_cell":
            for cell in range(tables.cells):
                yield from card_questions(hooks, DECK, cell=cell)
        case "can_go_home":
            for place, _ in islice(places(tables, opening.foundations), _MOST_PLACES):
                yield from card_questions(hooks, DECK, base=tables.base, **place._asdict())
        case "deal":
            yield from (deal_question(hooks, number) for number in range(1, 21))
