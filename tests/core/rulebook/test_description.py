"""The rules in words. Those of the games near FreeCell are read through `freecell rules`."""

import pytest

from freecell import describe_rules
from support import rules_of


def text_of(name, **settings):
    return "\n".join(describe_rules(rules_of(name, **settings))["text"])


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("king-albert", "9 columns of 1 to 9 cards, and a reserve of 7 cards."),
        ("raglan", "Any card of the reserve can be played, but no card can be put there."),
        ("streets-and-alleys", "one at a time, but each empty column other than the destination"),
        ("fortress", "Columns build up or down in the same suit."),
        ("bakers-dozen", "The kings are dealt to the bottom of their columns."),
        ("good-measure", "The foundations start with 2 aces."),
        ("citadel", "How many cards start on the foundations varies with the deal."),
        ("fan", "18 columns (17 of 3 cards, 1 of 1 card)"),
        ("four-colours", "7 columns (4 of 13 cards, 3 empty)"),
        ("scotch-patience", "each foundation up in alternating colours, from its own suit's ace"),
        ("bisley", "foundations 5, 6, 7 and 8 down by suit, from king to ace."),
        ("black-hole", "The foundation starts with A♠."),
        ("all-in-a-row", "up or down in any suit, from any card, with king and ace as neighbours."),
    ],
)
def test_a_classic_is_told_in_its_own_terms(name, sentence):
    assert sentence in text_of(name)


@pytest.mark.parametrize("name", ["raglan", "somerset"])
def test_a_game_with_no_free_cells_does_not_count_them(name):
    assert "free cell" not in text_of(name)


def test_kings_that_may_be_dealt_anywhere_are_not_said_to_lie_deepest():
    assert "bottom" not in text_of("portuguese") + text_of("good-measure")


def test_the_fingerprint_is_given():
    assert describe_rules(rules_of("bakers"))["fingerprint"] == rules_of("bakers").fingerprint
