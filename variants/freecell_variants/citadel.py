from collections.abc import Sequence

from freecell import Card, Position, Settings, Variant, deal_to_cells, deal_to_foundations, hookimpl


class Citadel(Variant):
    """Beleaguered Castle where a card that can go home as it is dealt does so."""

    name = "citadel"
    title = "Citadel"
    extends = "beleaguered-castle"

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        home, cards = deal_to_foundations(deck, settings)
        cells, cards = deal_to_cells(cards, settings["cells"], settings["cards_in_cells"])
        columns: list[list[Card]] = [[] for _ in range(settings["columns"])]
        for turn, card in enumerate(cards):
            taking = [pile for pile in home if pile and follows(card, pile[-1])]
            place = taking[0] if taking else columns[turn % len(columns)]
            place.append(card)
        return Position(columns, cells, home)


def follows(card: Card, onto: Card) -> bool:
    return card.suit == onto.suit and card.rank == onto.rank + 1
