"""The shipped games in words. A stranger's plugin is read in the tests of `freecell rules`."""

from functools import cache

import pytest

from freecell import Variant, describe_rules, hookimpl
from support import rules_of


@cache
def text_of(name, **settings):
    return "\n".join(describe_rules(rules_of(name, **settings))["text"])


@pytest.mark.parametrize(
    ("name", "settings", "sentence"),
    [
        ("freecell", {}, "The table has 8 columns of 7 or 6 cards, and 4 cells."),
        ("freecell", {}, "Columns build down in alternating colours."),
        ("freecell", {}, "doubled for each empty column other than the destination."),
        ("freecell", {"supermoves": False}, "Cards move one at a time."),
        ("bakers", {"wrap": True}, "down in the same suit, and a king may lie on an ace."),
        ("relaxed", {}, "A run of any length moves"),
        ("relaxed", {"longest_run": 5}, "A run of up to 5 cards moves"),
        ("forecell", {}, "A run moves as a unit: up to (free cells + 1) cards."),
        ("forecell", {"fill_rank": 8}, "An empty column takes only an eight."),
        ("seahaven", {}, "10 columns of 5 cards, and 4 cells, 2 of them dealt a card."),
        ("challenge", {}, "No deal changes the place of A♣, A♦, A♥, A♠, 2♣, 2♦, 2♥ and 2♠."),
        (
            "freecell",
            {},
            "Build each foundation up by suit, from ace to king.\nA cell holds one card.",
        ),
        ("freecell", {}, "A card never comes back"),
        ("freecell", {"decks": 3}, "all 156 cards (3 decks) to 12 foundations."),
        ("freecell", {"base_rank": 5}, "up by suit, from five, ace on king, to 13 cards."),
        ("penguin", {}, "An empty column takes only the rank below the base."),
        ("penguin", {}, "from the base rank, ace on king, to 13 cards."),
        ("double-freecell", {}, "by suit, from ace, ace on king, to 26 cards."),
        ("stalactites", {}, "up in any suit, from its dealt card"),
        ("stalactites", {}, "safe auto-play sends none of them home."),
        ("double-footling", {}, "takes 8 aces in any order, then 8 twos, and so on to 8 kings."),
        ("german", {}, "cell b takes only spades"),
        ("snake", {}, "9 columns, whose lengths vary with the deal"),
    ],
)
def test_a_game_of_freecells_family_is_told(name, settings, sentence):
    assert sentence in text_of(name, **settings)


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


def test_rules_that_refuse_some_deals_are_still_told():
    class JackFirst(Variant):
        name = "jack-first"
        extends = "freecell"

        @hookimpl
        def deal(self, deck):
            if deck[0].suit != "D" or deck[0].rank != 11:  # deal 1 starts with J♦
                raise ValueError("the jack of diamonds must come first")

    book = describe_rules(rules_of(JackFirst))
    assert book["fingerprint"] is None
    assert "Columns build down in alternating colours." in book["text"]
