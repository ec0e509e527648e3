from collections.abc import Sequence

from freecell import Card, Position, Variant, deal_in_rows, deal_to_cells, hookimpl


class Fan(Variant):
    """Eighteen columns; build down in suit, one card at a time; only a king fills a column."""

    name = "fan"
    title = "Fan"
    kind = "Dozens and fans"
    extends = "kings-only+single-cards"
    defaults = {"columns": 18, "cells": 0}

    @hookimpl
    def can_build(self, card: Card, onto: Card) -> bool:
        return card.suit == onto.suit and card.rank + 1 == onto.rank

    @hookimpl
    def deal(self, deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int) -> Position:
        in_cells, cards = deal_to_cells(deck, cells, cards_in_cells)
        return Position([*deal_in_rows(cards[:-1], columns - 1), cards[-1:]], in_cells)


class ScotchPatience(Variant):
    """Foundations build up in alternating colours, columns down in any suit; nothing fills one."""

    name = "scotch-patience"
    title = "Scotch Patience"
    kind = "Dozens and fans"
    extends = "fan+streets-and-alleys+closed-columns"

    @hookimpl
    def can_go_home(self, card: Card, onto: Card | None) -> bool | None:
        if onto is None:
            return None  # the usual rule: each foundation starts with its own suit's ace
        return card.rank == onto.rank + 1 and card.color != onto.color
