"""Tuxedo and Tails, two FreeCell variants."""

from collections.abc import Sequence

from pydantic import Field

from freecell import Card, Position, Rank, Suit, Variant, deal_in_rows, hookimpl


class Tuxedo(Variant):
    """Seven columns and seven cells; build down in suit, and a king may lie on an ace."""

    name = "tuxedo"
    title = "Tuxedo"
    extends = "relaxed"
    defaults = {"columns": 7, "cells": 7}

    wrap: bool = Field(True, description="Let a king lie on an ace.")

    @hookimpl
    def can_build(self, card: Card, onto: Card) -> bool:
        wraps = self.wrap and (card.rank, onto.rank) == (Rank.KING, Rank.ACE)
        return card.suit == onto.suit and (wraps or card.rank + 1 == onto.rank)

    @hookimpl
    def deal(self, deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int) -> Position:
        if columns != 7 or cards_in_cells:
            raise ValueError("Tuxedo deals every card to 7 columns")
        piles = [list(pile) for pile in deal_in_rows(deck[:49], columns)]
        for column, card in zip((0, 3, 6), deck[49:], strict=True):
            piles[column].append(card)
        return Position(columns=piles, cells=[None] * cells)


class Tails(Variant):
    """Tuxedo with foundations that build down, from king to ace."""

    name = "tails"
    title = "Tails"
    extends = Tuxedo

    @hookimpl
    def can_go_home(self, card: Card, height: int, pile: int) -> bool:
        return card.suit == list(Suit)[pile % 4] and card.rank == Rank.KING - height
