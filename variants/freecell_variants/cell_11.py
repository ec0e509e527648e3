from collections.abc import Sequence

from freecell import Card, Position, Variant, deal_in_rows, deal_to_cells, hookimpl


class Cell11(Variant):
    """Three decks and eleven cells, with a card in the first and the last."""

    name = "cell-11"
    title = "Cell 11"
    extends = "freecell"
    defaults = {"decks": 3, "columns": 12, "cells": 11, "cards_in_cells": 2}

    @hookimpl
    def deal(self, deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int) -> Position:
        """Centre the short last row, and share the cells' cards between the two ends."""
        in_cells, cards = deal_to_cells(deck, cells, cards_in_cells)
        rows, short = divmod(len(cards), columns)
        left = (columns - short) // 2
        heights = [rows] * left + [rows + 1] * short + [rows] * (columns - left - short)
        half = (cards_in_cells + 1) // 2
        dealt, free = in_cells[:cards_in_cells], in_cells[cards_in_cells:]
        return Position(deal_in_rows(cards, columns, heights), dealt[:half] + free + dealt[half:])
