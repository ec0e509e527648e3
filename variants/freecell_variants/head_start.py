from collections.abc import Sequence

from freecell import Card, Position, Settings, Variant, deal_the_rest, deal_to_foundations, hookimpl


class HeadStart(Variant):
    """Each foundation starts with the first card of the deck that it takes."""

    name = "head-start"
    extends = "freecell"

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        home, cards = deal_to_foundations(deck, settings)
        return deal_the_rest(cards, settings, home)


class Petal(Variant):
    """The four cards of the first card's rank start the foundations; the cells start full."""

    name = "petal"
    title = "Petal"
    extends = HeadStart
    defaults = {"cards_in_cells": 4, "base_rank": "dealt"}


class DoubleFreeCell(Variant):
    """Four foundations start with an ace, and each runs through its suit twice."""

    name = "double-freecell"
    title = "Double FreeCell"
    extends = HeadStart
    defaults = {"decks": 2, "columns": 10, "cells": 6, "foundations": 4}
