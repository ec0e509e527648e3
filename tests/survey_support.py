"""A loose plugin that is hard to send to another process."""

_NEIGHBOUR = """
from functools import cache
from freecell import Card

LAST = Card.parse("KS")

@cache
def weight(card):
    return card == LAST
"""

_DEALER = """
import os
import random

import dealers_scales
from freecell import Position, Variant, deal_in_rows, hookimpl

class Dealer(Variant):
    name = "dealer"
    extends = "bakers"

    @hookimpl
    def deal(self, deck, columns, cells):
        print(os.getpid())
        chance = random.Random(str(deck))
        cards = sorted(chance.sample(deck, len(deck)), key=dealers_scales.weight)
        return Position(deal_in_rows(cards, columns), [None] * cells)
"""


def write_dealer(folder):
    """Its `deal` hook uses a neighbouring file, and prints its process's id."""
    (folder / "dealers_scales.py").write_text(_NEIGHBOUR)
    (folder / "dealer.py").write_text(_DEALER)
    return folder / "dealer.py"
