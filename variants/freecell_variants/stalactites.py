from collections.abc import Sequence

from freecell import Card, Position, Settings, Variant, deal_in_rows, deal_to_cells, hookimpl


class Stalactites(Variant):
    """The last four cards start foundations that build up in any suit; columns take no card."""

    name = "stalactites"
    title = "Stalactites"
    extends = "freecell"
    defaults = {"cells": 2}

    @hookimpl
    def can_build(self) -> bool:
        return False

    @hookimpl
    def can_fill_empty_column(self) -> bool:
        return False

    @hookimpl
    def can_go_home(self, card: Card, onto: Card | None, height: int, settings: Settings) -> bool:
        follows = onto is None or card.rank == onto.rank % 13 + 1
        return follows and height * settings["foundations"] < 52 * settings["decks"]

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        if 4 * settings["decks"] % settings["foundations"]:
            raise ValueError("the foundations cannot share the cards in whole rounds of 13")
        cards, home = deck[: -settings["foundations"]], deck[-settings["foundations"] :]
        cells, cards = deal_to_cells(cards, settings["cells"], settings["cards_in_cells"])
        return Position(deal_in_rows(cards, settings["columns"]), cells, [[card] for card in home])
