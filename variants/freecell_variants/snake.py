from collections.abc import Sequence

from pydantic import Field

from freecell import (
    Card,
    Position,
    Rank,
    Settings,
    Variant,
    deal_to_cells,
    deal_to_foundations,
    hookimpl,
    last_to_front,
)


class Snake(Variant):
    """The aces start at home and each king starts a column; nothing fills an empty one."""

    name = "snake"
    title = "Snake"
    extends = "freecell"
    defaults = {"decks": 2, "columns": 9, "cells": 7}

    aces_home: bool = Field(True, description="Start the foundations in the deal.")
    king_first: bool = Field(False, description="Move the deck's last king to its front.")

    @hookimpl
    def can_fill_empty_column(self) -> bool:
        return False

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        kings = 4 * settings["decks"]
        needed = kings if self.king_first else kings + 1
        if settings["columns"] < needed:
            raise ValueError(f"each king starts a column, so it needs at least {needed} columns")
        cards = last_to_front(deck, Rank.KING) if self.king_first else deck
        home, cards = deal_to_foundations(cards, settings) if self.aces_home else ([], cards)
        cells, cards = deal_to_cells(cards, settings["cells"], settings["cards_in_cells"])
        piles: list[list[Card]] = []
        for card in cards:
            if card.rank == Rank.KING or not piles:
                piles.append([])
            piles[-1].append(card)
        return Position(piles + [[]] * (settings["columns"] - len(piles)), cells, home)
