from collections.abc import Generator, Sequence

from freecell import (
    Card,
    Position,
    Rank,
    Settings,
    Variant,
    deal_the_rest,
    deal_to_foundations,
    hookimpl,
)


class RoundTheCorner(Variant):
    """Each foundation builds up in any suit, ace on king, until it holds its share."""

    name = "round-the-corner"
    extends = "freecell"

    @hookimpl
    def can_go_home(self, card: Card, onto: Card | None, height: int, settings: Settings) -> bool:
        follows = onto is None or card.rank == onto.rank % 13 + 1
        return follows and height * settings["foundations"] < 52 * settings["decks"]

    @hookimpl(wrapper=True)
    def deal(self, settings: Settings) -> Generator[None, Position, Position]:
        if 4 * settings["decks"] % settings["foundations"]:
            raise ValueError("the foundations cannot share the cards in whole rounds of 13")
        return (yield)


class Stalactites(Variant):
    """The last four cards start foundations that build up in any suit; columns take no card."""

    name = "stalactites"
    title = "Stalactites"
    kind = "No building"
    extends = RoundTheCorner
    defaults = {"cells": 2}

    @hookimpl
    def can_build(self) -> bool:
        return False

    @hookimpl
    def can_fill_empty_column(self) -> bool:
        return False

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        if settings["base_rank"] not in ("ace", "dealt"):
            raise ValueError("the last cards start the foundations, so base_rank cannot be chosen")
        split = len(deck) - settings["foundations"]
        return deal_the_rest(deck[:split], settings, [[card] for card in deck[split:]])


class Clink(Variant):
    """Two foundations build up in alternating colours; a run of any length moves."""

    name = "clink"
    title = "Clink"
    extends = ("relaxed", RoundTheCorner)
    defaults = {"cells": 2, "cards_in_cells": 2, "foundations": 2}

    @hookimpl
    def can_go_home(self, card: Card, onto: Card | None, base: Rank) -> bool | None:
        fits = card.rank == base if onto is None else card.color != onto.color
        return None if fits else False

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        home, cards = deal_to_foundations(deck, settings, suits="CHSD")
        return deal_the_rest(cards, settings, home)
