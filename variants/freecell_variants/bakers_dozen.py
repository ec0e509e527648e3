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


class BakersDozen(Variant):
    """Thirteen columns with the kings deepest; build down in any suit; nothing fills a column."""

    name = "bakers-dozen"
    title = "Baker's Dozen"
    kind = "Dozens and fans"
    extends = "streets-and-alleys+single-cards+closed-columns"
    defaults = {"columns": 13}

    @hookimpl
    def deal(self, deck: Sequence[Card], columns: int, cells: int, cards_in_cells: int) -> Position:
        in_cells, cards = deal_to_cells(deck[::-1], cells, cards_in_cells)
        return Position(deal_in_rows(sink_kings(cards, columns), columns), in_cells)


class GoodMeasure(Variant):
    """Baker's Dozen in ten columns, with two aces at home."""

    name = "good-measure"
    title = "Good Measure"
    extends = "bakers-dozen"
    defaults = {"columns": 10}

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        cells, cards = deal_to_cells(deck[::-1], settings["cells"], settings["cards_in_cells"])
        cards = sink_kings(cards, settings["columns"])
        aces = [card for card in cards if card.rank == Rank.ACE]
        home, _ = deal_to_foundations(aces[-2:], settings)
        for pile in filter(None, home):
            cards.remove(pile[0])
        return Position(deal_in_rows(cards, settings["columns"]), cells, home)


def sink_kings(cards: Sequence[Card], columns: int) -> list[Card]:
    """Swap each king with the deepest other card that a deal in rows would put below it."""
    sunk = list(cards)
    for at, card in enumerate(cards):
        others_below = [n for n in range(at % columns, at, columns) if sunk[n].rank != Rank.KING]
        if card.rank == Rank.KING and others_below:
            deepest = others_below[0]
            sunk[at], sunk[deepest] = sunk[deepest], card
    return sunk
