from collections.abc import Sequence

from freecell import (
    Card,
    Position,
    Rank,
    Settings,
    Suit,
    Variant,
    deal_the_rest,
    deal_to_foundations,
    hookimpl,
)


class Bisley(Variant):
    """Each suit goes home up from its ace and down from its king; nothing fills a column."""

    name = "bisley"
    title = "Bisley"
    kind = "Dozens and fans"
    extends = "fortress+closed-columns"
    defaults = {"columns": 12, "foundations": 8}

    @hookimpl
    def can_go_home(self, card: Card, height: int, pile: int) -> bool:
        rank = Rank.ACE + height if pile < 4 else Rank.KING - height
        return card.rank == rank and card.suit == list(Suit)[pile % 4]

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position:
        if (settings["decks"], settings["foundations"], settings["base_rank"]) != (1, 8, "ace"):
            raise ValueError("it needs one deck and 8 foundations, and base_rank must be ace")
        home, cards = deal_to_foundations(deck, settings)
        return deal_the_rest(cards, settings, home)
