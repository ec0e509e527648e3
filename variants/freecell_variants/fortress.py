from freecell import Card, Variant, hookimpl


class Fortress(Variant):
    """Ten columns and no cells; build up or down in suit, one card at a time."""

    name = "fortress"
    title = "Fortress"
    kind = "Castles"
    extends = "single-cards"
    defaults = {"columns": 10, "cells": 0}

    @hookimpl
    def can_build(self, card: Card, onto: Card) -> bool:
        return card.suit == onto.suit and abs(card.rank - onto.rank) == 1


class Bastion(Variant):
    """Fortress with two cells, each dealt a card."""

    name = "bastion"
    title = "Bastion"
    extends = "fortress"
    defaults = {"cells": 2, "cards_in_cells": 2}
