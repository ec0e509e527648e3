from collections.abc import Sequence

from freecell import Card, Position, Variant, deal_in_rows, deal_to_cells, hookimpl


class AmericanCanister(Variant):
    """No cells; build down in alternating colours; a run of any length moves."""

    name = "american-canister"
    title = "American Canister"
    kind = "Somerset and its kin"
    extends = "relaxed"
    defaults = {"cells": 0}

    @hookimpl
    def deal(self, deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int) -> Position:
        """Centre the short last row."""
        in_cells, cards = deal_to_cells(deck, cells, cards_in_cells)
        rows, short = divmod(len(cards), columns)
        left = (columns - short) // 2
        heights = [rows] * left + [rows + 1] * short + [rows] * (columns - left - short)
        return Position(deal_in_rows(cards, columns, heights), in_cells)


class Canister(Variant):
    """No cells; build down in any suit; a run of any length moves."""

    name = "canister"
    title = "Canister"
    extends = "american-canister"

    @hookimpl
    def can_build(self, card: Card, onto: Card) -> bool:
        return card.rank + 1 == onto.rank
