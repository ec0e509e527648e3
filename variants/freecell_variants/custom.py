from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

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

SUITS: dict[str, Callable[[Card, Card], bool]] = {
    "alternate-color": lambda card, onto: card.color != onto.color,
    "same-suit": lambda card, onto: card.suit == onto.suit,
    "same-color": lambda card, onto: card.color == onto.color,
    "other-suit": lambda card, onto: card.suit != onto.suit,
    "any-suit": lambda card, onto: True,
    "none": lambda card, onto: False,
}
STEPS = {"down": (-1,), "up": (1,), "both": (-1, 1)}
#: In order, so that one game has one spelling in saved games and statistics.
Ranks = Annotated[list[Rank], AfterValidator(lambda ranks: sorted(set(ranks)))]


class Custom(Variant):
    """A game of your own, stated by settings alone."""

    name = "custom"
    title = "Custom"
    extends = "freecell"

    build: Literal[
        "alternate-color", "same-suit", "same-color", "other-suit", "any-suit", "none"
    ] = Field("alternate-color", description="Which suits may lie on a card in a column.")
    direction: Literal["down", "up", "both"] = Field(
        "down", description="Which way the ranks run in a column."
    )
    wrap: bool = Field(False, description="Make kings and aces neighbours in a column.")
    fill: Literal["any", "none"] | Ranks = Field(
        "any", description="The ranks that fill an empty column."
    )
    aces_home: bool = Field(False, description="Deal the aces to the foundations.")

    @hookimpl
    def can_build(self, card: Card, onto: Card) -> bool:
        step = card.rank - onto.rank
        if self.wrap and abs(step) == 12:
            step = -1 if card.rank == Rank.KING else 1
        return step in STEPS[self.direction] and SUITS[self.build](card, onto)

    @hookimpl
    def can_fill_empty_column(self, card: Card) -> bool:
        return card.rank in self.fill if isinstance(self.fill, list) else self.fill == "any"

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position | None:
        if not self.aces_home:
            return None
        if settings["base_rank"] not in ("ace", "dealt"):
            raise ValueError("aces_home starts the foundations with aces, so base_rank must be ace")
        home, cards = deal_to_foundations(deck, settings, Rank.ACE)
        return deal_the_rest(cards, settings, home)
