from freecell import Variant, hookimpl


class SingleCards(Variant):
    """One card moves at a time."""

    name = "single-cards"
    title = "Single Cards"
    kind = "Variations and house rules"
    extends = "freecell"

    @hookimpl
    def sequence_limit(self) -> int:
        return 1
