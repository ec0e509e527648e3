from freecell import Card, Rank, Variant, hookimpl


class KingsOnly(Variant):
    """Only a king fills an empty column."""

    name = "kings-only"
    title = "Kings-Only FreeCell"
    extends = "freecell"

    @hookimpl
    def can_fill_empty_column(self, card: Card) -> bool:
        return card.rank == Rank.KING


class KingsOnlyBakers(Variant):
    """Build down in suit; only a king fills an empty column."""

    name = "kings-only-bakers"
    title = "Kings-Only Baker's Game"
    extends = "bakers+kings-only"


class SuperChallenge(Variant):
    """Challenge FreeCell where only a king fills an empty column."""

    name = "super-challenge"
    title = "Super Challenge FreeCell"
    extends = "challenge+kings-only"
