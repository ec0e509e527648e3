from collections.abc import Sequence

from freecell import Card, Position, Variant, deal_in_rows, deal_to_cells, hookimpl


class Somerset(Variant):
    """Ten columns, each dealt a card more than the last, and no cells."""

    name = "somerset"
    title = "Somerset"
    kind = "Somerset and its kin"
    extends = "freecell"
    defaults = {"columns": 10, "cells": 0}

    @hookimpl
    def deal(self, deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int) -> Position:
        in_cells, cards = deal_to_cells(deck, cells, cards_in_cells)
        return Position(deal_in_rows(cards, columns, heights=range(1, columns + 1)), in_cells)
