from freecell import Card, Variant, hookimpl


class KingCell(Variant):
    """Build down in any suit; only a king fills an empty column."""

    name = "kingcell"
    title = "KingCell"
    extends = "kings-only"

    @hookimpl
    def can_build(self, card: Card, onto: Card) -> bool:
        return card.rank + 1 == onto.rank
