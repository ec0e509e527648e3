"""The rules in force as plain data, for `freecell rules` and the game's help."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from freecell.engine.autoplay import certain_cards
from freecell.engine.cards import DECK, Card, Rank
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.english import listing, plural
from freecell.rules import Rules
from freecell.wording.foundation_text import describe_foundations
from freecell.wording.rule_text import (
    describe_building,
    describe_cells,
    describe_filling,
    describe_limit,
    describe_rank,
    for_every_base,
)

_NOTHING_SAFE = "safe auto-play sends no card home"


def describe_rules(rules: Rules) -> dict[str, Any]:
    """What `freecell rules --json` prints: each rule in words, who answers it, and each setting.

    `text` has all the paragraphs. `rules` has a foundation or cell rule only if a layer states it.
    Whatever is said of the deal holds in each of a few hundred deals.
    """
    openings = rules.sample_deals
    bases = {tables.base: tables for tables in map(rules.at, openings)}
    texts = {
        "can_go_home": "\n".join(_foundations(rules, openings)),
        "can_fill_cell": describe_cells(rules),
        "deal": " ".join(_deal(rules, openings)),
        "can_build": for_every_base(describe_building, bases),
        "can_fill_empty_column": for_every_base(describe_filling, bases),
        "sequence_limit": for_every_base(lambda tables, _: _limit(tables), bases),
    }
    summaries = rules.layer_summaries().items()
    return {
        "variant": rules.name,
        "title": rules.title,
        "text": [text for text in texts.values() if text],
        "layers": [{"name": name, "description": summary} for name, summary in summaries],
        "rules": {
            hook: {"text": text, "answered_by": rules.answered_by(hook)}
            for hook, text in texts.items()
            if hook not in ("can_go_home", "can_fill_cell") or rules.has_hook(hook)
        },
        "settings": rules.settings,
        "setting_help": {
            setting.key: {
                "description": setting.schema.get("description", ""),
                "allowed": setting.allowed,
            }
            for setting in rules.describe_settings()
        },
    }


def _limit(tables: RuleTables) -> str:
    falling = f"\nAnother empty column can lower that limit, so {_NOTHING_SAFE}."
    return describe_limit(tables) + (falling if tables.falling_limit else "")


def _foundations(rules: Rules, openings: Sequence[Position]) -> Iterator[str]:
    cards = rules.decks * len(DECK)
    yield (
        f"Win by moving all {cards} cards ({plural(rules.decks, 'deck')}) to "
        f"{plural(rules.foundations, 'foundation')}. A card never comes back from there."
    )
    if rules.base_is_dealt:
        yield "The first card that the deal puts on a foundation sets the base rank."
    elif rules.base != Rank.ACE:
        yield f"The base rank is {describe_rank(rules.base)}."
    yield describe_foundations(rules, openings)
    some = openings[:30]
    spare = [_spare_room(rules, opening) for opening in some]
    if max(spare) < 0:
        yield "The foundations have too few places for the cards, so no deal can be won."
    elif min(spare) > 0:
        yield f"While the foundations have more places than there are cards, {_NOTHING_SAFE}."
    elif not any(certain_cards(rules, opening) for opening in some):
        yield "While several cards fit one place, safe auto-play sends none of them home."


def _spare_room(rules: Rules, position: Position) -> int:
    futures = rules.at(position).homes.futures(position.foundations)
    places = sum(future.room for future in futures) + sum(map(len, position.foundations))
    return places - rules.decks * len(DECK)


def _deal(rules: Rules, openings: Sequence[Position]) -> Iterator[str]:
    cells = plural(rules.cells, "cell") if rules.cells else "no cells"
    dealt = f", {rules.cards_in_cells} of them dealt a card" if rules.cards_in_cells else ""
    yield f"The table has {rules.columns} columns{_lengths(openings)}, and {cells}{dealt}."
    homes = {tuple(sorted(chain(*opening.foundations))) for opening in openings}
    counts = {len(cards) for cards in homes}
    if len(counts) > 1:
        yield "How many cards start on the foundations varies with the deal."
    elif count := counts.pop():
        cards = _named(homes.pop()) if len(homes) == 1 and count <= 4 else plural(count, "card")
        yield f"The foundations start with {cards}."
    if fixed := set.intersection(*map(_placed, openings)):
        yield f"No deal changes the place of {_named(sorted(card for card, _, _ in fixed))}."


def _lengths(openings: Sequence[Position]) -> str:
    found = {tuple(sorted({*map(len, opening.columns)})) for opening in openings}
    if len(found) > 1:
        return ", whose lengths vary with the deal"
    lengths = found.pop()
    if len(lengths) > 3 and lengths[-1] - lengths[0] < len(lengths):
        return f" of {lengths[0]} to {lengths[-1]} cards"
    return f" of {listing(reversed(lengths))} cards"


def _named(cards: Sequence[Card]) -> str:
    labels = [card.label for card in cards]
    return listing(labels, "and") if len(labels) <= 16 else plural(len(labels), "card")


def _placed(position: Position) -> set[tuple[Card, int, int]]:
    piles = enumerate((*position.columns, position.cells))
    return {(card, pile, row) for pile, cards in piles for row, card in enumerate(cards) if card}
