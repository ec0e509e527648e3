from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from freecell import (
    UNLIMITED,
    Card,
    Position,
    Rank,
    Settings,
    Suit,
    Variant,
    deal_in_rows,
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
Build = Literal["alternate-color", "same-suit", "same-color", "other-suit", "any-suit", "none"]
STEPS = {"down": {-1}, "up": {1}, "both": {-1, 1}}
#: In order, so that one game has one spelling in saved games and statistics.
Ranks = Annotated[list[Rank], AfterValidator(lambda ranks: sorted(set(ranks)))]
Heights = list[Annotated[int, Field(ge=0, le=156)]]
#: The cards that the layers below let lie on a card.
Takes = Callable[[Card], frozenset[Card]]


class Custom(Variant):
    """A game of your own, stated by settings alone."""

    name = "custom"
    title = "Custom"
    kind = "Variations and house rules"
    extends = "freecell"

    # A setting that is None leaves its rule to the layers below.
    build: Build | None = Field(None, description="Which suits may lie on a card in a column.")
    direction: Literal["down", "up", "both"] | None = Field(
        None, description="Which way the ranks run in a column."
    )
    wrap: bool | None = Field(None, description="Make kings and aces neighbours in a column.")
    fill: Literal["any", "none"] | Ranks | None = Field(
        None, description="The ranks that fill an empty column."
    )
    runs: Literal["free-space", "any", "single"] | None = Field(
        None, description="How many cards move at once."
    )
    reserve: bool | None = Field(None, description="Let the cells only give up their dealt cards.")
    aces_home: bool = Field(False, description="Deal the aces to the foundations.")
    heights: Heights | None = Field(None, description="How many cards each column is dealt.")

    @hookimpl
    def can_build(
        self, card: Card, onto: Card, base: Rank, below: Callable[..., frozenset[Card]]
    ) -> bool | None:
        if self.build is None and self.direction is None and self.wrap is None:
            return None

        def takes_below(top: Card) -> frozenset[Card]:
            return below(self, top, base)

        return self.ranks_fit(card, onto, takes_below) and self.suits_fit(card, onto, takes_below)

    def suits_fit(self, card: Card, onto: Card, takes_below: Takes) -> bool:
        if self.build:
            return SUITS[self.build](card, onto)
        suits_below = {each.suit for each, _ in sample_builds(takes_below, onto.suit)}
        if not suits_below:  # the layers below build nothing, so the rule is FreeCell's
            return card.color != onto.color
        return card.suit in suits_below

    def ranks_fit(self, card: Card, onto: Card, takes_below: Takes) -> bool:
        steps_below = {each.rank - top.rank for each, top in sample_builds(takes_below, onto.suit)}
        if self.direction:
            steps = STEPS[self.direction]
        elif not steps_below:
            steps = STEPS["down"]
        elif self.wrap is None:  # the ranks are wholly left to the layers below
            return any(each.rank == card.rank for each in takes_below(onto))
        else:
            steps = steps_below

        step = card.rank - onto.rank
        wrap = wraps_round(takes_below) if self.wrap is None else self.wrap
        if wrap and abs(step) == 12:
            step = -1 if card.rank == Rank.KING else 1
        return step in steps

    @hookimpl
    def can_fill_empty_column(self, card: Card) -> bool | None:
        if isinstance(self.fill, list):
            return card.rank in self.fill
        return None if self.fill is None else self.fill == "any"

    @hookimpl
    def sequence_limit(self, free_cells: int, spare_columns: int) -> int | None:
        limits = {"free-space": (free_cells + 1) << spare_columns, "any": UNLIMITED, "single": 1}
        return None if self.runs is None else limits[self.runs]

    @hookimpl
    def can_fill_cell(self) -> bool | None:
        return None if self.reserve is None else not self.reserve

    @hookimpl
    def deal(self, deck: Sequence[Card], settings: Settings) -> Position | None:
        if not self.aces_home:
            return None
        if settings["base_rank"] not in ("ace", "dealt"):
            raise ValueError("aces_home starts the foundations with aces, so base_rank must be ace")
        home, cards = deal_to_foundations(deck, settings, Rank.ACE)
        return deal_the_rest(cards, settings, home)

    # A wrapper, so that the cells and the foundations keep whatever they were dealt.
    @hookimpl(wrapper=True, specname="deal")
    def deal_to_heights(self, columns: int) -> Generator[None, Position, Position]:
        position = yield
        if self.heights is None:
            return position
        cards = [card for row in zip_longest(*position.columns) for card in row if card]
        if len(self.heights) != columns:
            raise ValueError(f"there are {len(self.heights)} heights, but columns is {columns}")
        if sum(self.heights) != len(cards):
            total = sum(self.heights)
            raise ValueError(f"the heights add up to {total}, not to the {len(cards)} cards left")
        return replace(position, columns=deal_in_rows(cards, columns, self.heights))


def sample_builds(takes: Takes, suit: Suit) -> list[tuple[Card, Card]]:
    """Each card that may lie on the seven or the eight of a suit, with that card.

    These show how a rule builds: they are far from ace and king, and only one can be the base.
    """
    tops = [Card(Rank.SEVEN, suit), Card(Rank.EIGHT, suit)]
    return [(card, top) for top in tops for card in takes(top)]


def wraps_round(takes: Takes) -> bool:
    """Whether a king may lie on an ace, or an ace on a king."""
    on_an_ace = {card.rank for card in takes(Card(Rank.ACE, Suit.SPADES))}
    on_a_king = {card.rank for card in takes(Card(Rank.KING, Suit.SPADES))}
    return Rank.KING in on_an_ace or Rank.ACE in on_a_king
