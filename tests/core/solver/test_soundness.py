"""The kernel prunes hard. These hold it to searches that do not, under rules nobody tuned for."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freecell
from freecell import Position
from freecell.engine.cards import DECK
from freecell.solver.encoding import encode_position, encode_rules, follow
from freecell.solver.outcome import NO_LIMIT, Ending
from freecell.solver.plain import PlainSearcher
from freecell.solver.plans import family_of, plan_for, plan_of
from random_rules import can_be_won, random_endgame, tables
from support import needs_kernel, rules_of, wins

pytestmark = needs_kernel
seeds = st.integers(0, 2**32)


def ending(searcher, rules, position, limit=NO_LIMIT):
    result, _, steps = searcher.solve(encode_position(position), limit, NO_LIMIT, lambda _: False)
    if result == Ending.WON:
        assert wins(rules, position, [move for _, move in follow(rules, position, steps)])
    return Ending(result)


def provers_alone(rules):
    """The kernel without its scouts, which would hide a winning move that the provers miss."""
    from freecell.solver._kernel import Searcher

    encoded = encode_rules(rules)
    plan = plan_for(family_of(encoded))
    return Searcher(encoded, plan_of([], plan.provers.members, plan.shortener))


@settings(max_examples=150)
@given(seed=seeds, cards=st.integers(6, 10))
def test_the_kernel_the_plain_search_and_the_engine_agree(seed, cards):
    rules, position = random_endgame(seed, cards)
    expected = Ending.WON if can_be_won(rules, position) else Ending.EXHAUSTED
    assert ending(provers_alone(rules), rules, position) == expected
    assert ending(PlainSearcher(encode_rules(rules)), rules, position) == expected
    assert freecell.solve(rules, position).verdict == expected.verdict


def test_what_the_kernel_calls_lost_the_plain_search_cannot_win():
    endings = Counter()
    for seed in range(250):
        rules, position = random_endgame(seed, 12 + seed % 9)
        kernel = ending(provers_alone(rules), rules, position, limit=300)
        if kernel == Ending.EXHAUSTED:
            assert ending(PlainSearcher(encode_rules(rules)), rules, position, 1500) != Ending.WON
        endings[kernel] += 1
    assert min(endings[Ending.WON], endings[Ending.EXHAUSTED]) > 40


@pytest.mark.parametrize("columns", [4, 13])
@pytest.mark.parametrize("cells", [0, 10])
@pytest.mark.parametrize("variant", ["freecell", "relaxed", "bakers"])
def test_extreme_tables_get_a_sound_answer(variant, columns, cells):
    rules = rules_of(variant, columns=columns, cells=cells)
    for position in map(rules.deal, range(1, 3)):
        result = freecell.solve(rules, position, max_positions=5000)
        if result.verdict == "solved":
            assert wins(rules, position, result.moves)
        else:
            assert ending(PlainSearcher(encode_rules(rules)), rules, position, 100) != Ending.WON


@pytest.mark.parametrize(("order", "verdict"), [(DECK[::-1], "solved"), (DECK, "unsolvable")])
def test_one_column_of_52_cards(order, verdict):
    rules = rules_of("forecell", columns=4, cells=1)
    assert freecell.solve(rules, Position([order, [], [], []], [None])).verdict == verdict


@pytest.mark.parametrize("piles", [1, 12])
def test_the_most_moves_that_a_position_can_have(piles):
    rules = tables(lambda card, onto: True, lambda card: True, lambda *_: 52, columns=13, cells=10)
    position = Position([*freecell.deal_in_rows(DECK, piles), *[[]] * (13 - piles)], [None] * 10)
    assert wins(rules, position, freecell.solve(rules, position).moves)


@pytest.mark.parametrize(("columns", "cards_in_cells"), [(8, 0), (4, 10), (13, 3)])
def test_the_kernel_deals_as_the_engine_does(columns, cards_in_cells):
    from array import array

    rules = rules_of(columns=columns, cells=10, cards_in_cells=cards_in_cells)
    numbers = [1, 617, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 6_000_000_000, 2**33 - 1]
    dealt = provers_alone(rules).deal(array("Q", numbers), cards_in_cells)
    assert dealt == b"".join(encode_position(rules.deal(number)) for number in numbers)
