from pydantic import Field

from freecell import Card, Rank, Variant, hookimpl


class Bakers(Variant):
    """Build down in the same suit."""

    name = "bakers"
    title = "Baker's Game"
    kind = "Baker's Game and its kin"
    extends = "freecell"

    wrap: bool = Field(False, description="Let a king lie on an ace.")

    @hookimpl
    def can_build(self, card: Card, onto: Card) -> bool:
        wraps = self.wrap and card.rank == Rank.KING and onto.rank == Rank.ACE
        return card.suit == onto.suit and (card.rank + 1 == onto.rank or wraps)
