from collections.abc import Sequence

from freecell import (
    Card,
    Position,
    Rank,
    Settings,
    Variant,
    deal_the_rest,
    deal_to_foundations,
    hookimpl,
    last_to_front,
)


class Penguin(Variant):
    """The first card sets the base rank; build down in suit, king on ace, and move any run."""

    name = "penguin"
    title = "Penguin"
    extends = "bakers+relaxed"
    defaults = {"columns": 7, "cells": 7, "base_rank": "dealt", "wrap": True}

    @hookimpl
    def can_fill_empty_column(self, card: Card, base: Rank) -> bool:
        next_rank = card.rank % 13 + 1  # an ace follows a king
        return next_rank == base

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        base = deck[0].rank if settings["base_rank"] == "dealt" else Rank(settings["base_rank"])
        beak, *cards = last_to_front(deck, base)
        home, cards = deal_to_foundations(cards, settings, base)
        return deal_the_rest([beak, *cards], settings, home)


class Opus(Variant):
    """Penguin with five cells."""

    name = "opus"
    title = "Opus"
    extends = "penguin"
    defaults = {"cells": 5}
