from collections.abc import Sequence

from freecell import (
    Card,
    Position,
    Settings,
    Variant,
    deal_in_rows,
    deal_to_cells,
    deal_to_foundations,
    hookimpl,
)


class KingAlbert(Variant):
    """Columns of one to nine cards and a reserve of seven; one card moves at a time."""

    name = "king-albert"
    title = "King Albert"
    kind = "Somerset and its kin"
    extends = "single-cards"
    defaults = {"columns": 9, "cells": 7, "cards_in_cells": 7}

    @hookimpl
    def can_fill_cell(self) -> bool:
        return False

    @hookimpl
    def deal(self, deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int) -> Position:
        in_cells, cards = deal_to_cells(deck, cells, cards_in_cells)
        piles = deal_in_rows(cards[:-columns], columns, heights=range(columns))
        last_row = cards[-columns:]
        return Position([(*pile, last_row[n]) for n, pile in enumerate(piles)], in_cells)


class Raglan(Variant):
    """King Albert with the aces at home and a reserve of six."""

    name = "raglan"
    title = "Raglan"
    extends = "king-albert"
    defaults = {"cells": 6, "cards_in_cells": 6}

    @hookimpl
    def deal(self, deck: Sequence[Card], columns: int, settings: Settings) -> Position:
        home, cards = deal_to_foundations(deck, settings)
        cells, cards = deal_to_cells(cards, settings["cells"], settings["cards_in_cells"])
        return Position(deal_in_rows(cards, columns, heights=range(1, columns + 1)), cells, home)
