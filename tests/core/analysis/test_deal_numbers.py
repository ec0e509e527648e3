import pytest

from freecell import BoardError, Game, Position, Variant, deal_in_rows, hookimpl, load_rules
from freecell.analysis.deal_numbers import deal_number
from support import rules_of


@pytest.fixture(autouse=True)
def watch_fewer_deals(monkeypatch):
    monkeypatch.setattr("freecell.analysis.deal_numbers._MANY_DEALS", 100)


@pytest.mark.parametrize("number", [1, 11982, 3_000_000_000, 8_589_934_591])
def test_a_deal_of_each_range_is_found_from_its_layout(number):
    assert deal_number(rules_of(), rules_of().deal(number)) == number


@pytest.mark.parametrize("variant", ["forecell", "somerset", "two-deck"])
def test_other_games_deals_are_found(variant):
    assert deal_number(rules_of(variant), rules_of(variant).deal(77_000_001)) == 77_000_001


def test_a_deal_is_found_though_its_aces_come_earlier_than_in_any_deal_that_was_watched():
    assert deal_number(rules_of("bisley"), rules_of("bisley").deal(115)) == 115


@pytest.mark.parametrize("variant", ["freecell", "somerset"])
def test_a_layout_that_no_shuffle_gives_has_no_number(variant):
    deal = rules_of(variant).deal(617)
    *others, last = deal.columns
    swapped = Position([*others, (*last[:-2], last[-1], last[-2])], deal.cells)
    assert deal_number(rules_of(variant), swapped) is None


def test_a_game_under_way_has_no_number():
    game = Game(rules_of(), 617)
    game.play("1a")
    assert deal_number(game.rules, game.position) is None


class RarelyReversed(Variant):
    """Deals as FreeCell does, but for the deck of deal 5,000."""

    name = "rarely-reversed"
    extends = "freecell"

    @hookimpl
    def deal(self, deck, columns, cells):
        first_row = [column[0] for column in rules_of().deal(5000).columns]
        cards = deck[::-1] if list(deck[:8]) == first_row else deck
        return Position(deal_in_rows(cards, columns), [None] * cells)


def test_no_deal_is_ruled_out_where_the_hook_looks_at_the_cards():
    rules = load_rules(RarelyReversed)
    with pytest.raises(BoardError, match="one may have been missed"):
        deal_number(rules, rules.deal(5000))


class Sorted(Variant):
    name = "sorted"
    extends = "freecell"

    @hookimpl
    def deal(self, deck, columns, cells):
        return Position(deal_in_rows([*sorted(deck[:40]), *deck[40:]], columns), [None] * cells)


def test_a_deal_that_hides_the_shuffle_is_said_to():
    rules = load_rules(Sorted)
    with pytest.raises(BoardError, match="show too little of the order of the deck"):
        deal_number(rules, rules.deal(5000))
