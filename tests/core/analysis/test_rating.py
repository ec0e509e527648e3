import random
from collections import Counter
from itertools import count

import pytest

import freecell
from freecell import ConfigError
from plugin_support import load
from support import endgame, needs_kernel, rules_of

pytestmark = needs_kernel


def level(rules, deal):
    return freecell.rate(rules, rules.deal(deal), count_cells=False).level


@pytest.fixture
def rough_scales(monkeypatch):
    """Where the level is not what is tested, a few deals do for a scale."""
    monkeypatch.setattr("freecell.analysis.levels._samples", {})
    monkeypatch.setattr("freecell.analysis.levels.SAMPLE_SIZE", 3)


def cells(rules, position, **limits):
    rating = freecell.rate(rules, position, **limits)
    assert rating.level
    return rating.fewest_cells, rating.fewest_cells_proved


def test_the_fewest_cells_are_those_published(reference_data):
    lines = (reference_data / "fewest-cells.txt").read_text().splitlines()
    for deal, fewest in (map(int, line.split()) for line in lines[:4]):
        assert cells(rules_of(), rules_of().deal(deal)) == (fewest, True)


def test_cells_that_hold_a_card_are_never_taken_away():
    assert cells(rules_of(), endgame("QS", cells="- KS - KH")) == (2, True)


def test_a_search_that_is_cut_short_leaves_the_count_unproved():
    assert cells(rules_of(), rules_of().deal(982), max_positions=50_000) == (3, False)


@pytest.mark.parametrize(("variant", "deal"), [("forecell", 2), ("german", 3)])
def test_cells_are_not_counted_where_they_are_dealt_to_or_differ(variant, deal, rough_scales):
    assert cells(rules_of(variant), rules_of(variant).deal(deal)) == (None, None)


def test_cells_are_not_counted_where_a_plugins_deal_depends_on_them(tmp_path, rough_scales):
    body = """
        @hookimpl
        def deal(self, deck, columns, cells):
            cards = deck[::-1] if cells < 4 else deck
            return Position(deal_in_rows(cards, columns), [None] * cells)
        """
    rules = load(tmp_path, body)
    assert cells(rules, rules.deal(3)) == (None, None)


def test_deals_that_need_no_cell_are_easy_and_those_that_need_four_are_hard():
    assert {level(rules_of(), deal) for deal in (164, 892)} == {"easy"}
    assert {level(rules_of(), deal) for deal in (169, 178, 617)} == {"hard"}


@pytest.mark.parametrize("variant", ["freecell", "penguin"])
def test_each_level_holds_a_fair_share_of_a_variants_winnable_deals(variant):
    levels = Counter(filter(None, (level(rules_of(variant), deal) for deal in range(1, 25))))
    assert min(levels[name] for name in freecell.Level) >= 0.15 * levels.total()


def test_a_board_has_a_level_even_where_no_deal_can_be_won(tmp_path, monkeypatch):
    monkeypatch.setattr("freecell.analysis.levels.SAMPLE_DEALS", range(1, 20))
    body = """
        @hookimpl
        def can_build(self, card, onto):
            return False
        """
    rules = load(tmp_path, body, cells=0)
    rating = freecell.rate(rules, endgame("KS QS", cells=""))
    assert (rating.level, rating.player_wins, rating.fewest_cells) == ("easy", 1, 0)


@pytest.mark.parametrize("wanted", freecell.Level)
@pytest.mark.parametrize("variant", ["freecell", "penguin"])
def test_a_deal_of_a_level_is_rated_so(variant, wanted):
    random.seed(1)
    rules = rules_of(variant)
    assert level(rules, freecell.deal_of_level(rules, wanted, time_limit=None)) == wanted


class StopAfter:
    """A stop event that is set once it has been looked at so many times."""

    def __init__(self, looks):
        self.looks_left = looks

    def is_set(self):
        self.looks_left -= 1
        return self.looks_left < 0


def test_a_limit_ends_the_making_of_the_scale_and_spoils_no_later_level(monkeypatch):
    rules = rules_of()
    before = [level(rules, deal) for deal in (2, 3)]
    monkeypatch.setattr("freecell.analysis.levels._samples", {})
    rating = freecell.rate(rules, endgame("KS"), stop=StopAfter(100))
    assert (rating.verdict, rating.level, rating.limit) == ("solved", None, "stop")
    assert "ended before its level was found" in str(rating)
    assert freecell.deal_of_level(rules, "easy", stop=StopAfter(100)) is None
    assert [level(rules, deal) for deal in (2, 3)] == before


def test_the_time_limit_covers_the_simulated_player_too(monkeypatch):
    monkeypatch.setattr("freecell.analysis.levels._samples", {})
    clock = count()  # a second passes at each look
    monkeypatch.setattr("time.monotonic", lambda: next(clock))
    rating = freecell.rate(rules_of(), endgame("KS"), time_limit=50)
    assert (rating.verdict, rating.level, rating.limit) == ("solved", None, "time")
    assert freecell.deal_of_level(rules_of(), "easy", time_limit=50) is None
    assert next(clock) < 120


def test_an_unknown_level_is_refused():
    with pytest.raises(ConfigError, match="easy, medium or hard"):
        freecell.deal_of_level(rules_of(), "tough")
