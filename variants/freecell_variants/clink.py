from collections.abc import Sequence

from freecell import (
    Card,
    Position,
    Rank,
    Settings,
    Variant,
    deal_in_rows,
    deal_to_cells,
    deal_to_foundations,
    hookimpl,
)


class Clink(Variant):
    """Two foundations build up in alternating colours; a run of any length moves."""

    name = "clink"
    title = "Clink"
    extends = "relaxed"
    defaults = {"cells": 2, "cards_in_cells": 2, "foundations": 2}

    @hookimpl
    def can_go_home(
        self, card: Card, onto: Card | None, height: int, base: Rank, settings: Settings
    ) -> bool:
        if onto is None:
            return card.rank == base
        follows = card.rank == onto.rank % 13 + 1 and card.color != onto.color
        return follows and height * settings["foundations"] < 52 * settings["decks"]

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        if 4 * settings["decks"] % settings["foundations"]:
            raise ValueError("the foundations cannot share the cards in whole rounds of 13")
        home, cards = deal_to_foundations(
            deck, settings["foundations"], settings["base_rank"], "CHSD"
        )
        cells, cards = deal_to_cells(cards, settings["cells"], settings["cards_in_cells"])
        return Position(deal_in_rows(cards, settings["columns"]), cells, home)
