from collections.abc import Sequence

from freecell import Card, Position, Settings, Variant, deal_the_rest, deal_to_foundations, hookimpl


class AllInARow(Variant):
    """One foundation starts with any card, and takes one a rank higher or lower; no building."""

    name = "all-in-a-row"
    title = "All in a Row"
    kind = "No building"
    extends = "closed-columns"
    defaults = {"columns": 13, "cells": 0, "foundations": 1}

    @hookimpl
    def can_build(self) -> bool:
        return False

    @hookimpl
    def can_go_home(self, card: Card, onto: Card | None) -> bool:
        return onto is None or (card.rank - onto.rank) % 13 in (1, 12)


class BlackHole(Variant):
    """One foundation starts with the ace of spades, and takes a card a rank higher or lower."""

    name = "black-hole"
    title = "Black Hole"
    extends = "all-in-a-row"
    defaults = {"columns": 17}

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        home, cards = deal_to_foundations(deck, settings, suits="S")
        return deal_the_rest(cards, settings, home)


class WormHole(Variant):
    """Black Hole with one cell."""

    name = "worm-hole"
    title = "Worm Hole"
    extends = "black-hole"
    defaults = {"cells": 1}
