from collections.abc import Sequence

from freecell import Card, Position, Suit, Variant, deal_to_cells, hookimpl

SUITS = (Suit.CLUBS, Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS)


class German(Variant):
    """Each cell takes one suit; a run of any length moves."""

    name = "german"
    title = "German FreeCell"
    extends = "relaxed"
    defaults = {"columns": 7}

    @hookimpl
    def can_fill_cell(self, card: Card, cell: int) -> bool:
        return card.suit == SUITS[cell % 4]


class FourColours(Variant):
    """German FreeCell with each suit dealt to a column of its own."""

    name = "four-colours"
    title = "Four Colours"
    extends = "german"

    @hookimpl
    def deal(self, deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int) -> Position:
        in_cells, cards = deal_to_cells(deck, cells, cards_in_cells)
        piles = [[card for card in cards if card.suit == suit] for suit in SUITS]
        return Position(piles + [[]] * (columns - len(piles)), in_cells)
