"""What the tests of surveys and of their workers share."""

import csv

import freecell

BAKERS_LOST = (10, 14, 22, 23, 26, 28, 37)  # of deals 1 to 40, by fc-solve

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

_SHUFFLER = """
import random
import time

from freecell import Position, Variant, deal_in_rows, hookimpl

class Shuffler(Variant):
    name = "shuffler"
    extends = "bakers"

    @hookimpl
    def deal(self, deck, columns, cells):
        random.seed(str(deck))
        time.sleep(0)  # which lets other threads, such as Dask's, draw from the generator
        return Position(deal_in_rows(random.sample(deck, len(deck)), columns), [None] * cells)
"""


def write_dealer(folder):
    """A loose plugin that is hard to send to another process.

    Its `deal` hook uses a neighbouring file, and prints its process's id.
    """
    (folder / "dealers_scales.py").write_text(_NEIGHBOUR)
    (folder / "dealer.py").write_text(_DEALER)
    return folder / "dealer.py"


def write_shuffler(folder):
    """A loose plugin whose `deal` hook seeds and uses the generator that all of Python shares."""
    (folder / "shuffler.py").write_text(_SHUFFLER)
    return folder / "shuffler.py"


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def resumed_from(*args, **options):
    """How many deals a survey found done when it began."""
    reports = []
    freecell.survey(*args, progress=reports.append, **options)
    return sum(result.deals for result in reports[0])


def always_use_processes(monkeypatch):
    """However little there is to do, provided that there are two jobs or more."""
    monkeypatch.setattr("freecell.workers.local._START_SECONDS", float("-inf"))
