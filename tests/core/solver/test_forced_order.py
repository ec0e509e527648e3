"""Where auto-play of aces makes the order of the columns matter, the solver keeps to it."""

from collections import Counter
from dataclasses import replace

import pytest

from freecell import DECK, Autoplay, Position
from freecell.engine.foundations import Foundations
from freecell.solver.lines import follow
from freecell.solver.outcome import NO_LIMIT, SearchStatus
from freecell.solver.searchers import Searchers
from random_rules import never, one, tables
from support import cards


def two_piles_that_take_aces_in_a_row():
    """Once one A♣ is forced home, the piles differ and both take the other, so that one stays."""
    piles = [["AD", "AC", "AC 2C"], ["AD", "AC", "AC 2C"], ["5C", "3C", "6C"], []]

    def takes(pile, height, _onto):
        return frozenset(cards(piles[pile][height]) if height < len(piles[pile]) else ())

    def builds(card, onto):
        return [card, onto] == cards("6C AC")

    rules = tables(builds, never, one, cells=0, decks=2, homes="twice round")
    return replace(rules, homes=Foundations(takes, 104))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        # The 6♣ must leave the 3♣, and has a place only if the ace of the other column stays.
        ("3C 6C AC", "2C 2C AC", SearchStatus.WON),
        ("2C 2C AC", "3C 6C AC", SearchStatus.EXHAUSTED),
    ],
)
def test_the_ace_in_the_first_column_is_the_one_that_goes(first, second, expected):
    rules = two_piles_that_take_aces_in_a_row()
    columns = [cards(first), cards(second), cards("AD AD 5C"), []]
    home = Counter(DECK * 2) - Counter(cards(f"{first} {second} AD AD 5C"))
    position = Position(columns, [], [[], [], [], list(home.elements())])
    searcher = Searchers(rules, Autoplay.ACES).at(position)
    assert searcher.decide(position, NO_LIMIT, NO_LIMIT, never)[0] == expected
    if expected == SearchStatus.WON:
        assert list(follow(rules, position, searcher.line(position), Autoplay.ACES))
