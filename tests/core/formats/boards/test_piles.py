"""Foundations other than one deck's four suits from the ace."""

import json
import random
from collections import Counter
from itertools import zip_longest

import pytest

from board_support import pysolfc, refusal, scattered, words
from freecell import DECK, BoardError, FreeCellWarning, Position, format_board, parse_board
from freecell.formats.boards.json_form import board_data, from_data
from support import cards, endgame, rules_of

pytestmark = pytest.mark.filterwarnings("error::freecell.FreeCellWarning")

TWO_DECK = rules_of("two-deck")


def plain_list(position, way):
    lines = position.columns if way == "columns" else zip_longest(*position.columns)
    return "\n".join(" ".join(f"{card or ''!s:2}" for card in line) for line in lines)


@pytest.mark.parametrize("variant", ["penguin", "stalactites", "clink", "double-freecell"])
def test_fc_solves_form_is_refused_where_it_cannot_state_the_foundations(variant):
    with pytest.raises(BoardError, match=r"cannot state this position.*use the screen or JSON"):
        format_board(rules_of(variant).deal(1), "fc-solve")


def test_the_screen_lists_a_pile_that_its_top_card_does_not_tell():
    piles = [cards("JC QC KC AC"), cards("JD"), [], cards("JS QS")]
    screen = format_board(Position([[]] * 7, [None] * 7, piles))
    assert "h1: J♣..K♣ A♣  h2: J♦  h4: J♠..Q♠" in screen.splitlines()


def test_given_the_rules_an_empty_place_shows_a_suit_just_where_it_takes_no_other():
    german, footling = rules_of("german"), rules_of("footling")
    assert "[  ♣][  ♠][  ♥][  ♦]  [  ♣][  ♦]" in format_board(german.deal(1), rules=german)
    assert format_board(footling.deal(1), rules=footling).splitlines()[1].endswith(" [   ]")


def test_fc_solve_gives_each_deck_its_own_four_foundations():
    text = "Foundations: H-K C-K D-Q S-K H-J C-K D-K S-K\nFreecells: KD\n: KH QH\n" + ":\n" * 9
    heights = list(map(len, parse_board(text, TWO_DECK).foundations))
    assert heights == [13, 12, 13, 13, 13, 13, 11, 13]
    assert parse_board(f"# mine\n{text.lower()}", TWO_DECK) == parse_board(text, TWO_DECK)


@pytest.mark.parametrize("way", ["columns", "rows"])
@pytest.mark.parametrize("variant", ["two-deck", "triple-freecell", "cats-tail", "bath"])
def test_a_plain_list_is_read_for_any_game(variant, way):
    deal = rules_of(variant).deal(1)
    assert parse_board(plain_list(deal, way), rules_of(variant)) == deal


def test_a_square_deal_needs_its_orientation_and_shows_its_base_by_what_it_lacks():
    penguin = rules_of("penguin")
    text = plain_list(penguin.deal(1), "rows")
    assert "--orientation columns or --orientation rows" in refusal(text, penguin)
    with pytest.warns(FreeCellWarning, match="JC, JD and JS to be home"):
        assert parse_board(text, penguin, orientation="rows") == penguin.deal(1)


@pytest.mark.parametrize(
    ("variant", "form", "cause"),
    [
        ("two-deck", "{deck}", "a dealing order is read only for one deck"),
        ("two-deck", "Home: 5H 5H 5H\n{columns}", "too many top cards of one suit"),
        ("stalactites", "{columns}", "add a line with their top cards"),
        ("penguin", "Home: JC JD QS\n{columns}", "no foundations with JC, JD and QS on top"),
    ],
)
def test_a_board_that_does_not_show_its_foundations_is_refused(variant, form, cause):
    columns = plain_list(rules_of(variant).deal(1), "columns")
    text = form.format(deck=" ".join(columns.split()), columns=columns)
    assert cause in refusal(text, rules_of(variant))


def with_home(variant, home, *piles):
    """A board with these foundations, written as `home`, and all other cards in column 1."""
    rules = rules_of(variant)
    left = Counter(DECK * rules.decks) - Counter(cards(" ".join(piles)))
    text = f"Home: {home}\n: {words(left.elements())}\n" + ":\n" * (rules.columns - 1)
    return text, rules


@pytest.mark.parametrize(
    "home",
    ["AC QD QH KS", "S-K C-A D-Q H-Q", "QC..AC, QD, QH, QS-KS", "♣A ♦Q ♥Q ♠K"],
)
def test_top_cards_count_from_the_base_that_the_absent_cards_show(home):
    piles = ["QC KC AC", "QD", "QH", "QS KS"]
    position = parse_board(*with_home("penguin", home, *piles))
    assert list(map(words, position.foundations)) == piles


def test_the_absent_cards_show_that_a_pile_has_been_round_its_suit():
    clubs = words(card for card in DECK if card.suit == "C")
    piles = [f"{clubs} AC 2C", "AD 2D", "AH", "AS"]
    position = parse_board(*with_home("double-freecell", "2C 2D AH AS", *piles))
    assert list(map(words, position.foundations)) == piles


def test_a_lone_pile_is_given_an_order_in_which_it_could_have_been_built():
    pile = "AS KH QD JC"
    position = parse_board(*with_home("black-hole", "JC", pile))
    assert list(map(words, position.foundations)) == [pile]


@pytest.mark.parametrize("variant", ["all-in-a-row", "black-hole"])
def test_a_lone_pile_is_worked_out_late_in_the_game(variant):
    rules, chance = rules_of(variant), random.Random(variant)
    for home in (35, 40, 45):
        position = scattered(rules, chance, home)
        [pile] = parse_board(pysolfc(position), rules).foundations
        assert (pile[-1], set(pile)) == (position.foundations[0][-1], set(position.foundations[0]))


def test_an_exact_form_that_leaves_out_the_foundations_has_them_inferred():
    position = endgame("KS QS / KH")
    data = board_data(position)
    with pytest.warns(FreeCellWarning, match="inferred C-K D-K H-Q S-J"):
        read = from_data({"columns": data["columns"]}, rules_of())
    assert read == position


@pytest.mark.parametrize("variant", ["two-deck", "penguin"])
def test_json_under_other_keys_counts_the_cards_at_home_as_ours_does(variant):
    rules = rules_of(variant)
    data = board_data(scattered(rules, random.Random(1), 12))
    theirs = {"tableau": data["columns"], "cells": data["cells"], "home": data["foundations"]}
    assert board_data(parse_board(json.dumps(theirs), rules))["foundations"] == data["foundations"]


def test_piles_that_are_listed_whole_are_taken_as_they_are():
    piles = ["5C 6D", "6H 7S", "KC", "KD"]
    text, rules = with_home("stalactites", "", *piles)
    listed = "".join(f"Home {number}: {pile}\n" for number, pile in enumerate(piles, 1))
    position = parse_board(text.replace("Home: \n", listed), rules)
    assert list(map(words, position.foundations)) == piles


def test_top_cards_that_leave_the_heights_open_are_refused():
    # 5C may lie under 6D, or under 6H and 7S.
    text, rules = with_home("stalactites", "6D 7S KC KD", "5C 6D", "6H 7S", "KC", "KD")
    assert "do not show how many cards each foundation holds" in refusal(text, rules)


def test_a_card_three_times_in_two_decks_is_named():
    text = format_board(TWO_DECK.deal(1), "fc-solve").replace("5H", "3D", 1)
    assert "3D appears 3 times in 2 decks, on lines 3" in refusal(text, TWO_DECK)
    assert "5H is missing" in refusal(text, TWO_DECK)


def test_a_foundation_that_the_rules_could_not_have_built_is_named():
    data = board_data(TWO_DECK.deal(1))
    data["foundation_piles"][1], data["foundations"]["D"] = [data["columns"][0].pop(0)], 1
    assert "could not have built foundation 2: it has 3D" in refusal(json.dumps(data), TWO_DECK)


def test_counts_must_agree_with_the_piles_and_cannot_always_stand_for_them():
    rules = rules_of("stalactites")
    data = board_data(rules.deal(1))
    assert "does not count" in refusal(json.dumps(data | {"foundations": {"C": 4}}), rules)
    del data["foundation_piles"]
    assert 'list their cards in "foundation_piles"' in refusal(json.dumps(data), rules)


@pytest.mark.parametrize("data", [None, [], {}, {"columns": [["JD"]], "cells": 4}])
def test_from_data_takes_only_our_own_shape(data):
    with pytest.raises(BoardError, match="a JSON board has"):
        from_data(data, TWO_DECK)
