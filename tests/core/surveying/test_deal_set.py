from hypothesis import given
from hypothesis import strategies as st

from freecell.surveying.deal_set import DealSet

around_a_block = st.integers(2**16 - 15, 2**16 + 15)


@given(st.lists(around_a_block), around_a_block, around_a_block)
def test_a_set_of_ranges_acts_as_a_set(deals, start, stop):
    ranges, plain = DealSet(), set()
    for deal in deals:
        assert (deal in ranges) == (deal in plain)
        assert ranges.add(deal) == (deal not in plain)
        plain.add(deal)
    gaps = [deal for gap in ranges.gaps(range(start, stop)) for deal in gap]
    assert gaps == sorted(set(range(start, stop)) - plain)
