from collections.abc import Sequence

from freecell import Card, Position, Settings, Variant, deal_the_rest, deal_to_foundations, hookimpl


class BeleagueredCastle(Variant):
    """No cells; build down in any suit; the aces start at home."""

    name = "beleaguered-castle"
    title = "Beleaguered Castle"
    extends = "streets-and-alleys"

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        home, cards = deal_to_foundations(deck, settings)
        return deal_the_rest(cards, settings, home)


class Siegecraft(Variant):
    """Beleaguered Castle with one cell."""

    name = "siegecraft"
    title = "Siegecraft"
    extends = "beleaguered-castle"
    defaults = {"cells": 1}
