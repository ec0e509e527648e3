from freecell import Card, Variant, hookimpl


class StreetsAndAlleys(Variant):
    """No cells; build down in any suit."""

    name = "streets-and-alleys"
    title = "Streets and Alleys"
    kind = "Castles"
    extends = "freecell"
    defaults = {"cells": 0}

    @hookimpl
    def can_build(self, card: Card, onto: Card) -> bool:
        return card.rank + 1 == onto.rank


class Stronghold(Variant):
    """Streets and Alleys with one cell."""

    name = "stronghold"
    title = "Stronghold"
    extends = "streets-and-alleys"
    defaults = {"cells": 1}
