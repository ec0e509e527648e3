"""Paths and builders that many tests share."""

import os
import tomllib
from functools import cache
from pathlib import Path

import pytest

import freecell
from freecell import Card, Position
from freecell.engine.position import foundations_at
from freecell.solver.searchers import HAS_KERNEL

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
COURTLY = FIXTURES / "courtly.py"

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
#: The name of every variant that ships.
SHIPPED = sorted(_PROJECT["entry-points"]["freecell.variants"])
#: FreeCell and its nearest kin: one deck and the usual foundations.
NEAR_FREECELL = ["bakers", "challenge", "eight-off", "forecell", "freecell", "relaxed", "seahaven"]

#: `load_rules`, remembered: rules are immutable.
rules_of = cache(freecell.load_rules)


def cards(text):
    return [None if word == "-" else Card.parse(word) for word in text.split()]


def endgame(columns, cells="- - - -", width=8):
    """A position from columns such as "KS QH / KH"; every card below those shown is home."""
    piles = [cards(column) for column in columns.split("/")]
    shown = [card for pile in (*piles, cards(cells)) for card in pile if card]
    heights = [13 - sum(card.suit == suit for card in shown) for suit in freecell.Suit]
    return Position(piles + [[]] * (width - len(piles)), cards(cells), foundations_at(heights))


def board(name, rules):
    return freecell.read_board(FIXTURES / "boards" / name, rules)


needs_kernel = pytest.mark.skipif(
    not HAS_KERNEL and not os.environ.get("FREECELL_TEST_EVERYTHING"),
    reason="needs the compiled kernel: install a C compiler",
)


def wins(rules, position, moves):
    """Whether the moves, read back from their notation, are all legal and win."""
    game = freecell.Game(rules, position=position)
    for move in moves:
        game.play(str(move))
    return game.won
