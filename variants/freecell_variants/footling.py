from math import ceil

from freecell import Card, Rank, Settings, Variant, hookimpl


class Footling(Variant):
    """One foundation takes all the aces, then all the twos, and so on; any run moves."""

    name = "footling"
    title = "Footling"
    extends = "relaxed"
    defaults = {"foundations": 1}

    @hookimpl
    def can_go_home(self, card: Card, height: int, base: Rank, settings: Settings) -> bool:
        of_each_rank: int = ceil(4 * settings["decks"] / settings["foundations"])
        return (card.rank - base) % 13 == height // of_each_rank


class DoubleFootling(Variant):
    """Footling with eight cards of each rank."""

    name = "double-footling"
    title = "Double Footling"
    extends = "footling"
    defaults = {"decks": 2, "columns": 10, "cells": 5}
