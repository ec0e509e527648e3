from collections.abc import Sequence

from freecell import Card, Position, Variant, deal_in_rows, deal_to_cells, hookimpl

BURIED = [Card.parse(card) for card in ("2C", "2S", "2H", "2D", "AC", "AS", "AH", "AD")]


class Challenge(Variant):
    """FreeCell with the twos and aces at the bottom of the columns."""

    name = "challenge"
    title = "Challenge FreeCell"
    extends = "freecell"

    @hookimpl
    def deal(self, deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int) -> Position:
        if columns < len(BURIED):
            raise ValueError("the twos and aces need at least 8 columns to lie in")
        cards = BURIED * (len(deck) // 52) + [card for card in deck if card.rank > 2]
        in_cells, cards = deal_to_cells(cards, cells, cards_in_cells)
        return Position(deal_in_rows(cards, columns), in_cells)
