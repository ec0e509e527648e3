"""Boards with more decks, other foundations and choosy cells."""

import json
import random
from itertools import zip_longest

import pytest

from freecell import BoardError, FreeCellWarning, Position, format_board, parse_board
from freecell.formats.boards.json_form import board_data, from_data
from support import cards, rules_of

pytestmark = pytest.mark.filterwarnings("error::freecell.FreeCellWarning")

TWO_DECK = rules_of("two-deck")
LETTERS = str.maketrans("♣♦♥♠", "CDHS")
#: One game of each kind, and whether fc-solve's form can state its foundations.
KINDS = {
    **dict.fromkeys(("two-deck", "cell-11", "snake", "german"), True),
    **dict.fromkeys(("penguin", "stalactites", "clink", "double-footling"), False),
    "double-freecell": False,
}


def under_way(rules, home, chance):
    """Deal 1 with so many more cards home, and the others anywhere."""
    deal = rules.deal(1)
    left = [card for pile in (*deal.columns, deal.cells) for card in pile if card]
    piles, takes = [list(pile) for pile in deal.foundations], rules.at(deal).homes.takes
    for _ in range(home):
        ways = [(pile, card) for n, pile in enumerate(piles) for card in sorted(takes(n, pile))]
        if ways := [(pile, card) for pile, card in ways if card in left]:
            pile, card = chance.choice(ways)
            pile.append(left.pop(left.index(card)))
    chance.shuffle(left)
    cells = [left.pop() if left and chance.random() < 0.4 else None for _ in range(rules.cells)]
    columns = [[] for _ in range(rules.columns)]
    for card in left:
        chance.choice(columns).append(card)
    return Position(columns, cells, piles)


def assert_read_back(rules, in_fc_solves_form):
    for home in (0, 5, 40, 200):
        position = under_way(rules, home, random.Random(home))
        screen = format_board(position, rules=rules)
        texts = [screen, screen.translate(LETTERS), format_board(position)]
        texts.append(format_board(position, "json"))
        if in_fc_solves_form:
            texts.append(format_board(position, "fc-solve"))
        assert [parse_board(text, rules) for text in texts] == [position] * len(texts)
        assert from_data(board_data(position), rules) == position


def faults(text, rules):
    with pytest.raises(BoardError) as refusal:
        parse_board(text, rules)
    return str(refusal.value)


def plain_list(position, way):
    lines = position.columns if way == "columns" else zip_longest(*position.columns)
    return "\n".join(" ".join(f"{card or ''!s:2}" for card in line) for line in lines)


@pytest.mark.parametrize("variant", KINDS)
def test_any_position_is_read_back_exactly(variant):
    assert_read_back(rules_of(variant), KINDS[variant])


def test_the_largest_table_is_read_back_exactly():
    assert_read_back(rules_of(decks=3, columns=18, cells=12), True)


@pytest.mark.parametrize("variant", [name for name, stated in KINDS.items() if not stated])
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
    assert "--orientation columns or --orientation rows" in faults(text, penguin)
    with pytest.warns(FreeCellWarning, match="JC, JD and JS to be home"):
        assert parse_board(text, penguin, orientation="rows") == penguin.deal(1)


@pytest.mark.parametrize(
    ("variant", "form"),
    [
        ("two-deck", "{deck}"),
        ("two-deck", "Home: 5H 5C\n{columns}"),
        ("stalactites", "{columns}"),
        ("penguin", "Foundations: H-0 C-J D-J S-J\nFreecells:\n{marked}"),
    ],
)
def test_other_loose_boards_are_refused_with_the_forms_that_are_read(variant, form):
    columns = plain_list(rules_of(variant).deal(1), "columns")
    marked = "\n".join(f": {line}" for line in columns.splitlines())
    text = form.format(deck=" ".join(columns.split()), columns=columns, marked=marked)
    assert "(screen, JSON or fc-solve), or as a plain list" in faults(text, rules_of(variant))


def test_a_card_three_times_in_two_decks_is_named():
    text = format_board(TWO_DECK.deal(1), "fc-solve").replace("5H", "3D", 1)
    assert "3D appears 3 times in 2 decks, on lines 3" in faults(text, TWO_DECK)
    assert "5H is missing" in faults(text, TWO_DECK)


def test_a_foundation_that_the_rules_could_not_have_built_is_named():
    data = board_data(TWO_DECK.deal(1))
    data["foundation_piles"][1], data["foundations"]["D"] = [data["columns"][0].pop(0)], 1
    assert "could not have built foundation 2: it has 3D" in faults(json.dumps(data), TWO_DECK)


def test_counts_must_agree_with_the_piles_and_cannot_always_stand_for_them():
    rules = rules_of("stalactites")
    data = board_data(rules.deal(1))
    assert "does not count" in faults(json.dumps(data | {"foundations": {"C": 4}}), rules)
    del data["foundation_piles"]
    assert 'list their cards in "foundation_piles"' in faults(json.dumps(data), rules)


@pytest.mark.parametrize("data", [None, [], {}, {"columns": [["JD"]], "cells": 4}])
def test_from_data_takes_only_our_own_shape(data):
    with pytest.raises(BoardError, match="a JSON board has"):
        from_data(data, TWO_DECK)
