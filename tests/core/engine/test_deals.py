import json

import pytest

import freecell
from freecell import Rank, deal_in_rows, deal_to_foundations, last_to_front
from support import FIXTURES, cards, rules_of

LAYOUTS = [json.loads(line) for line in (FIXTURES / "deals.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda row: f"{row['variant']}-{row['deal']}")
def test_deals_match_the_reference_layouts(layout):
    dealt = freecell.board_data(rules_of(layout["variant"]).deal(layout["deal"]))
    assert (dealt["columns"], dealt["cells"]) == (layout["columns"], layout["cells"])


@pytest.mark.parametrize("number", [0, -1, 2**33, True, 1.0, "1", 10**5000], ids=range(7))
def test_a_deal_outside_the_range_is_refused_with_the_range(number):
    with pytest.raises(freecell.BoardError, match="1 to 8,589,934,591"):
        freecell.Game(rules_of(), deal=number)


def test_rows_are_dealt_left_to_right():
    dealt = freecell.deal_in_rows(cards("AC 2C 3C 4C 5C"), 3)
    assert [list(column) for column in dealt] == [cards("AC 4C"), cards("2C 5C"), cards("3C")]


def test_rows_skip_full_columns():
    dealt = deal_in_rows(cards("AC 2C 3C 4C 5C"), 4, heights=[1, 0, 9, 2])
    assert list(map(list, dealt)) == [cards("AC"), [], cards("2C 4C"), cards("3C 5C")]
    with pytest.raises(ValueError, match="2 heights for 3 columns"):
        deal_in_rows([], 3, heights=[1, 1])


def test_a_foundation_gets_the_first_of_its_twins_or_stays_empty():
    deck = cards("5H 2C 5C 5H 9D")
    home, rest = deal_to_foundations(deck, {"foundations": 4, "base_rank": "dealt"})
    assert (home, rest) == ([cards("5C"), [], cards("5H"), []], cards("2C 5H 9D"))


def test_the_last_card_of_a_rank_comes_to_the_front():
    assert last_to_front(cards("KH 2C KS 9D"), Rank.KING) == cards("KS KH 2C 9D")
    assert last_to_front(cards("2C 9D"), Rank.KING) == cards("2C 9D")
