"""The table in words, for a screen reader."""

from freecell import DECK, HOME, Position, Rules, Suit
from freecell.wording import describe_cards, describe_only, listing, plural
from freecell_cli.playing.messages import empty_column_takes


def spoken(text: str) -> str:
    """Text with each card spelt out, since screen readers skip or mangle suit symbols."""
    for card in DECK:
        text = text.replace(card.label, f"{card.rank.name} of {card.suit.name}".lower())
    return text


def places_in_words(rules: Rules, position: Position) -> dict[str, str]:
    """A sentence for each place, by its name in the notation."""
    sentences = {}
    for cell, name in enumerate(position.cell_names):
        sentences[name] = _cell(rules, position, cell)
    if len(position.foundations) == len(Suit) and rules.has_usual_foundations(position):
        sentences[HOME] = _usual_foundations(position)
    else:
        for name in position.foundation_names:
            sentences[name] = _foundation(rules, position, name)
    for name in position.column_names:
        sentences[name] = _column(rules, position, name)
    return {name: spoken(sentence) for name, sentence in sentences.items()}


def _cell(rules: Rules, position: Position, cell: int) -> str:
    tables = rules.at(position)
    card = position.cells[cell]
    kind = "Reserve" if cell in tables.reserve_cells else "Cell"
    title = f"{kind} {position.cell_names[cell]}"
    if card:
        return f"{title}: {card.label}."
    if cell in tables.open_cells or cell in tables.reserve_cells:
        return f"{title}: empty."
    return f"{title}: empty; it takes {describe_only(tables.cell_takes(cell))}."


def _usual_foundations(position: Position) -> str:
    suits = []
    for suit, pile in zip(Suit, position.foundations, strict=True):
        height = f"up to the {pile[-1].rank.name}" if pile else "empty"
        suits.append(f"{suit.name} {height}".lower())
    return f"Foundations: {listing(suits, 'and')}."


def _foundation(rules: Rules, position: Position, name: str) -> str:
    title = f"Foundation {name.removeprefix(HOME)}"
    cards = position.cards_at(name)
    takes = rules.foundation_takes(position)[name]
    outlook = f"it takes {describe_cards(takes)}" if takes else "it is full"
    if not cards:
        return f"{title}: empty; {outlook}."
    return f"{title}, {plural(len(cards), 'card')}: {cards[-1].label}; {outlook}."


def _column(rules: Rules, position: Position, name: str) -> str:
    cards = position.cards_at(name)
    if not cards:
        takes = describe_cards(empty_column_takes(rules, position))
        return f"Column {name}: empty; it takes {takes}."
    free, *covered = [card.label for card in reversed(cards)]
    beneath = f", on {', '.join(covered)}" if covered else ""
    return f"Column {name}, {plural(len(cards), 'card')}: {free}{beneath}."
