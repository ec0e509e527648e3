"""The referee answers with data."""

import pytest

from freecell import Card, Move
from freecell.engine import refusals
from freecell.engine.referee import judge
from support import cards, endgame, rules_of


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("h1", "1", refusals.FromFoundation()),
        ("1", "9", refusals.NoSuchPlace("9", columns=8, cells=4, foundations=4)),
        ("b", "1", refusals.EmptySource("b")),
        ("1", "h", refusals.NotYetHome(Card.parse("QH"), 1, frozenset(cards("JH")))),
        ("1", "2", refusals.DoesNotFit(*cards("QH KD"), frozenset(cards("QC QS")), False, None)),
        ("1", "b", Move(Card.parse("QH"), 1, "1", "b")),
    ],
)
def test_a_ruling_is_the_move_or_the_facts_of_its_refusal(source, target, expected):
    ruling = judge(rules_of(), endgame("JH KH QH / KD", cells="KC - - -"), source, target)
    assert (type(ruling), ruling) == (type(expected), expected)
