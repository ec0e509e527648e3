import pytest

from freecell import Card, Rank, RuleDifference, Variant, compare_rules, hookimpl, load_rules
from freecell.rulebook import differences
from support import rules_of


def rules_that_differ(ours, theirs):
    found = compare_rules(ours, theirs)
    assert all(difference.ours != difference.theirs for difference in found)
    return [difference.rule for difference in found]


def test_another_cell_is_the_only_difference_that_it_makes():
    found = compare_rules(rules_of("bakers", cells=5), rules_of("bakers"))
    assert found == [RuleDifference("cells", 5, 4)]


@pytest.mark.parametrize(
    ("ours", "settings", "theirs"),
    [
        ("custom", {"build": "same-suit"}, "bakers"),
        ("freecell", {"supermoves": False}, "single-cards"),
        ("relaxed", {"longest_run": 13}, "relaxed"),  # no run is longer
    ],
)
def test_rules_that_play_alike_do_not_differ_however_they_are_stated(ours, settings, theirs):
    assert compare_rules(rules_of(ours, **settings), rules_of(theirs)) == []


@pytest.mark.parametrize(
    ("ours", "settings", "theirs", "differing"),
    [
        ("bakers", {}, "freecell", ["can_build"]),
        ("relaxed", {"longest_run": 12}, "relaxed", ["sequence_limit"]),
        ("kings-only", {}, "freecell", ["can_fill_empty_column", "sequence_limit"]),
        ("german", {"columns": 8}, "relaxed", ["can_fill_cell"]),
        ("beleaguered-castle", {}, "streets-and-alleys", ["deal"]),
        ("footling", {}, "relaxed", ["foundations", "can_go_home"]),
        ("freecell", {"base_rank": 5}, "freecell", ["base_rank", "can_go_home"]),
        ("petal", {}, "freecell", ["cards_in_cells", "base_rank", "can_go_home", "deal"]),
        ("two-deck", {}, "freecell", ["decks", "columns", "cells", "foundations"]),
    ],
)
def test_each_rule_that_differs_is_named(ours, settings, theirs, differing):
    assert rules_that_differ(rules_of(ours, **settings), rules_of(theirs)) == differing


def test_where_nothing_is_built_the_limit_on_runs_is_no_difference():
    relaxed, plain = (rules_of(name, build="none") for name in ("custom+relaxed", "custom"))
    assert compare_rules(relaxed, plain) == []


class SuitsBackwards(Variant):
    name = "suits-backwards"
    extends = "freecell"

    @hookimpl
    def can_go_home(self, card, height, pile):
        return card.rank == height + 1 and card.suit == "SHDC"[pile]


class SeldomTurned(Variant):
    name = "seldom-turned"
    extends = "freecell"

    @hookimpl(wrapper=True)
    def deal(self, deck):
        position = yield
        columns = position.columns[::-1] if deck[0] == Card.parse("4H") else position.columns
        return type(position)(columns, position.cells)


class KingsUnderAKing(Variant):
    name = "kings-under-a-king"
    extends = "petal"

    @hookimpl
    def can_build(self, card, onto, base):
        return True if card.rank == onto.rank == base == Rank.KING else None


@pytest.mark.parametrize(
    ("variant", "other", "rule"),
    [
        (SuitsBackwards, "freecell", "can_go_home"),
        (SeldomTurned, "freecell", "deal"),
        (KingsUnderAKing, "petal", "can_build"),
    ],
)
def test_a_difference_is_found_that_the_words_or_the_first_deals_hide(variant, other, rule):
    assert rules_that_differ(load_rules(variant), rules_of(other)) == [rule]


def test_a_hook_that_has_no_words_is_compared_answer_by_answer(monkeypatch):
    monkeypatch.delitem(differences._IN_WORDS, "can_fill_cell")
    [found] = compare_rules(rules_of("german", columns=8), rules_of("relaxed"))
    assert (found.heading, found.ours) == (
        "can_fill_cell",
        "can_fill_cell(card=AD, cell=0) is False.",
    )
    assert compare_rules(rules_of("relaxed", cells=5), rules_of("relaxed"))[1:] == []
