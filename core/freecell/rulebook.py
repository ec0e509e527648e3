"""The rules in force as plain data, for `freecell rules` and the game's help."""

from typing import Any

from freecell.engine.cards import Card
from freecell.engine.position import Position
from freecell.engine.rule_text import describe_building, describe_filling, describe_limit
from freecell.english import listing, plural
from freecell.plugins.provenance import answered_by
from freecell.plugins.settings.allowed import allowed, field_schemas
from freecell.plugins.settings.routing import stored_key, with_table
from freecell.plugins.variant import summary_of
from freecell.rules import Rules

_FALLING = "\nAnother empty column can lower that limit, so safe auto-play sends no card home."
#: Enough deals that no card lies in one place in all of them by chance.
_SAMPLE_DEALS = range(1, 9)


def describe_rules(rules: Rules) -> dict[str, Any]:
    """What `freecell rules --json` prints: each rule in words, who answers it, and each setting."""
    stack = rules._stack
    layers = [type(layer) for layer in stack.layers]
    texts = {
        "deal": _describe_deal(rules),
        "can_build": describe_building(rules),
        "can_fill_empty_column": describe_filling(rules),
        "sequence_limit": describe_limit(rules) + (_FALLING if rules.falling_limit else ""),
    }
    return {
        "variant": rules.name,
        "title": rules.title,
        "layers": [{"name": layer.name, "description": summary_of(layer)} for layer in layers],
        "rules": {
            hook: {"text": text, "answered_by": answered_by(stack, rules, hook)}
            for hook, text in texts.items()
        },
        "settings": rules.settings,
        "setting_help": {
            stored_key((model, field), layers): {
                "description": schema.get("description", ""),
                "allowed": allowed(schema),
            }
            for model in with_table(layers)
            for field, schema in field_schemas(model).items()
        },
    }


def _describe_deal(rules: Rules) -> str:
    position = rules.deal(1)
    sizes = sorted({len(column) for column in position.columns}, reverse=True)
    cells = plural(rules.cells, "cell") if rules.cells else "no cells"
    dealt = rules.cells - position.free_cells
    text = (
        f"The table has {rules.columns} columns of {listing(sizes)} cards, and {cells}"
        f"{f', {dealt} of them dealt a card' if dealt else ''}."
    )
    if home := sum(map(len, position.foundations)):
        text += f" The foundations start with {plural(home, 'card')}."
    if fixed := set.intersection(*(_placed(rules.deal(number)) for number in _SAMPLE_DEALS)):
        labels = [card.label for card, _, _ in sorted(fixed)]
        cards = listing(labels, "and") if len(labels) <= 16 else plural(len(labels), "card")
        text += f" No deal changes the place of {cards}."
    return text


def _placed(position: Position) -> set[tuple[Card, int, int]]:
    piles = enumerate((*position.columns, position.cells))
    return {(card, pile, row) for pile, cards in piles for row, card in enumerate(cards) if card}
