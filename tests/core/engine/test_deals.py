import json

import pytest

import freecell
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
