"""The table in words, for a screen reader."""

from collections.abc import Iterable

from freecell import Card, Position, Rules, Suit
from freecell.engine.cards import DECK
from freecell.engine.position import CELL_NAMES, COLUMN_NAMES, HOME
from freecell.english import listing, plural
from freecell.wording.rule_text import describe_cards, describe_only
from freecell_cli.playing.narration import empty_column_takes, has_usual_foundations


def card_name(card: Card) -> str:
    return f"{card.rank.name} of {card.suit.name}".lower()


def spoken(text: str) -> str:
    """Text with each card spelt out, since screen readers skip or mangle suit symbols."""
    for card in DECK:
        text = text.replace(card.label, card_name(card))
    return text


def places_in_words(rules: Rules, position: Position) -> dict[str, str]:
    """A sentence for each place, by its name in the notation."""
    places = {}
    for cell, card in enumerate(position.cells):
        name, only = CELL_NAMES[cell], ""
        if not card and cell not in rules.at(position).open_cells:
            only = f"; it takes {describe_only(rules.at(position).cell_takes(cell))}"
        places[name] = f"Cell {name}: {card.label if card else 'empty'}{only}."
    places |= _foundations(rules, position)
    for name, column in zip(COLUMN_NAMES, position.columns, strict=False):
        if not column:
            places[name] = f"Column {name}: empty; it takes {empty_column_takes(rules, position)}."
        else:
            covered = f", on {_listed(column[-2::-1])}" if column[1:] else ""
            size = plural(len(column), "card")
            places[name] = f"Column {name}, {size}: {column[-1].label}{covered}."
    return {name: spoken(text) for name, text in places.items()}


def _foundations(rules: Rules, position: Position) -> dict[str, str]:
    """One sentence for the four usual ones, and otherwise one for each."""
    piles = position.foundations
    if len(piles) == len(Suit) and has_usual_foundations(rules, position):
        homes = [
            f"{suit.name} {f'up to the {pile[-1].rank.name}' if pile else 'empty'}".lower()
            for suit, pile in zip(Suit, piles, strict=True)
        ]
        return {HOME: f"Foundations: {listing(homes, 'and')}."}
    places = {}
    for number, pile in enumerate(piles, 1):
        takes = rules.at(position).homes.takes(number - 1, pile)
        held = f", {plural(len(pile), 'card')}: {pile[-1].label}" if pile else ": empty"
        then = f"it takes {describe_cards(takes)}" if takes else "it is full"
        places[f"{HOME}{number}"] = f"Foundation {number}{held}; {then}."
    return places


def _listed(cards: Iterable[Card]) -> str:
    return ", ".join(card.label for card in cards)
