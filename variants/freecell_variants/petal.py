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


class Petal(Variant):
    """The four cards of the first card's rank start the foundations; the cells start full."""

    name = "petal"
    title = "Petal"
    extends = "freecell"
    defaults = {"cards_in_cells": 4, "base_rank": "dealt"}

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        home, cards = deal_to_foundations(deck, settings["foundations"], settings["base_rank"])
        cells, cards = deal_to_cells(cards, settings["cells"], settings["cards_in_cells"])
        return Position(deal_in_rows(cards, settings["columns"]), cells, home)


class DoubleFreeCell(Variant):
    """Four foundations start with an ace, and each runs through its suit twice."""

    name = "double-freecell"
    title = "Double FreeCell"
    extends = "petal"
    defaults = {
        "decks": 2,
        "columns": 10,
        "cells": 6,
        "foundations": 4,
        "cards_in_cells": 0,
        "base_rank": "ace",
    }
