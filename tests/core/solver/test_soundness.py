"""The kernel prunes hard. These hold it to searches that do not, under rules nobody tuned for."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freecell
from freecell import Position
from freecell.engine.cards import DECK
from freecell.solver.judging import Limits, judge, judge_rows
from freecell.solver.lines import follow
from freecell.solver.outcome import NO_LIMIT, SearchStatus
from freecell.solver.plain import PlainSearcher
from freecell.solver.plans import plan_for
from freecell.solver.searchers import Searchers
from random_rules import can_be_won, random_endgame, tables
from support import needs_kernel, rules_of, wins

pytestmark = needs_kernel
seeds = st.integers(0, 2**32)


def never(_positions):
    return False


def status_of(searcher, rules, position, limit=NO_LIMIT):
    result, _ = searcher.decide(position, limit, NO_LIMIT, never)
    if result == SearchStatus.WON:
        steps = searcher.line(position)
        assert wins(rules, position, [move for _, move in follow(rules, position, steps)])
    return SearchStatus(result)


def complete_searches_alone(rules, position, easier_game_from=0, autoplay="off"):
    """A kernel with no earlier stage to hide a winning move that a later one misses."""

    def plan(*wanted):
        return replace(plan_for(*wanted), narrow_until=0, easier_game_from=easier_game_from)

    return Searchers(rules, autoplay, plan).at(position)


@pytest.mark.parametrize("wide", [False, True])
@settings(max_examples=100)
@given(seed=seeds, cards=st.integers(6, 8))
def test_the_kernels_the_plain_search_and_the_engine_agree(seed, cards, wide):
    rules, position = random_endgame(seed, cards, wide)
    expected = SearchStatus.WON if can_be_won(rules, position) else SearchStatus.EXHAUSTED
    assert status_of(complete_searches_alone(rules, position), rules, position) == expected
    assert status_of(PlainSearcher(rules), rules, position) == expected
    result = freecell.solve(rules, position)
    assert result.verdict == expected.verdict
    assert expected != SearchStatus.WON or wins(rules, position, result.moves)


@settings(max_examples=100)
@given(seed=seeds, cards=st.integers(5, 7))
def test_safe_autoplay_never_loses_a_winnable_position(seed, cards):
    rules, position = random_endgame(seed, cards, wide=True)
    assert can_be_won(rules, position, "safe") == can_be_won(rules, position)


@pytest.mark.parametrize("autoplay", ["safe", "aces"])
@settings(max_examples=40)
@given(seed=seeds, cards=st.integers(5, 7))
def test_a_hint_is_exact_under_autoplay(seed, cards, autoplay):
    rules, position = random_endgame(seed, cards, wide=True)
    game = freecell.Game(rules, position=position, autoplay=autoplay)
    for move in game.hint(time_limit=60).moves:
        game.play(str(move))
    assert game.won == can_be_won(rules, position, autoplay)


@pytest.mark.parametrize("wide", [False, True])
def test_what_a_kernel_calls_lost_the_plain_search_cannot_win(wide):
    statuses = Counter()
    for seed in range(200):
        rules, position = random_endgame(seed, 12 + seed % 9, wide)
        kernel = status_of(complete_searches_alone(rules, position), rules, position, limit=300)
        if kernel == SearchStatus.EXHAUSTED:
            assert status_of(PlainSearcher(rules), rules, position, 1500) != SearchStatus.WON
        statuses[kernel] += 1
    assert min(statuses[SearchStatus.WON], statuses[SearchStatus.EXHAUSTED]) > 25


@pytest.mark.parametrize("autoplay", ["off", "aces"])
def test_the_easier_game_changes_no_verdict_under_random_rules(autoplay):
    for seed in range(150):
        rules, position = random_endgame(seed, 14 + seed % 30)
        easier, exact = (
            complete_searches_alone(rules, position, after, autoplay).decide(
                position, 5000, NO_LIMIT, never
            )
            for after in (0, NO_LIMIT)
        )
        assert {easier[0], exact[0]} != {SearchStatus.WON, SearchStatus.EXHAUSTED}, seed


@pytest.mark.parametrize(
    "settings", [{"cells": 1}, {"cells": 0, "build": "any-suit"}, {"cells": 2, "fill": "K"}]
)
def test_the_easier_game_changes_no_verdict_on_whole_deals(settings):
    rules, statuses = rules_of("custom", **settings), Counter()
    searchers = [complete_searches_alone(rules, rules.deal(1), after) for after in (0, NO_LIMIT)]
    for position in map(rules.deal, range(1, 301)):
        statuses[tuple(each.decide(position, 5000, NO_LIMIT, never)[0] for each in searchers)] += 1
    assert (
        statuses[SearchStatus.EXHAUSTED, SearchStatus.WON]
        == statuses[SearchStatus.WON, SearchStatus.EXHAUSTED]
        == 0
    )
    assert (
        min(
            statuses[SearchStatus.WON, SearchStatus.WON],
            statuses[SearchStatus.EXHAUSTED, SearchStatus.EXHAUSTED],
        )
        > 10
    )


@pytest.mark.parametrize("columns", [4, 18])
@pytest.mark.parametrize("cells", [0, 12])
@pytest.mark.parametrize("variant", ["freecell", "relaxed", "bakers"])
def test_extreme_tables_get_a_sound_answer(variant, columns, cells):
    rules = rules_of(variant, columns=columns, cells=cells)
    for position in map(rules.deal, range(1, 3)):
        result = freecell.solve(rules, position, max_positions=5000)
        if result.verdict == "solved":
            assert wins(rules, position, result.moves)
        else:
            assert status_of(PlainSearcher(rules), rules, position, 100) != SearchStatus.WON


@pytest.mark.parametrize(("order", "verdict"), [(DECK[::-1], "solved"), (DECK, "unsolvable")])
def test_one_column_of_52_cards(order, verdict):
    rules = rules_of("forecell", columns=4, cells=1)
    assert freecell.solve(rules, Position([order, [], [], []], [None])).verdict == verdict


@pytest.mark.parametrize(("step", "columns"), [(-1, 18), (1, 18), (1, 4)])
def test_one_column_of_156_cards(step, columns):
    """With the twelve kings on top, it can be won only where each of them has a column."""
    rules = rules_of("forecell", decks=3, columns=columns, cells=1)
    position = Position([sorted(DECK * 3)[::step], *[[]] * (columns - 1)], [None])
    result = freecell.solve(rules, position)
    assert result.verdict == ("solved" if columns > 12 else "unsolvable")
    assert (len(result.moves) == 156) == (step == -1)


@pytest.mark.parametrize("homes", ["usual", "both ends"])
@pytest.mark.parametrize("piles", [1, 17])
def test_three_decks_with_the_most_moves_and_the_longest_runs(piles, homes):
    anything = (lambda card, onto: True, lambda card: True, lambda *_: 156)
    rules = tables(*anything, columns=18, cells=12, decks=3, homes=homes)
    position = Position(
        [*freecell.deal_in_rows(DECK * 3, piles), *[[]] * (18 - piles)], [None] * 12
    )
    result = freecell.solve(rules, position, max_positions=1500, shorten=piles > 1)
    assert result.verdict == "undecided" or wins(rules, position, result.moves)
    assert result.verdict == "solved" or homes != "usual"


def test_the_two_kernels_agree_on_whole_deals():
    """Some of these searches are long enough to pack their positions, and to move in batches."""
    from freecell.solver.wide import WideSearcher

    rules = rules_of(cells=2)
    wide, longest = WideSearcher(rules, "off", plan_for), 0
    for position in map(rules.deal, range(1, 41)):
        assert status_of(wide, rules, position) == status_of(
            complete_searches_alone(rules, position), rules, position
        )
        longest = max(longest, wide.decide(position, NO_LIMIT, NO_LIMIT, never)[1])
    assert longest > 10_000


@pytest.mark.parametrize("piles", [1, 12])
def test_the_most_moves_that_a_position_can_have(piles):
    rules = tables(lambda card, onto: True, lambda card: True, lambda *_: 52, columns=13, cells=10)
    position = Position([*freecell.deal_in_rows(DECK, piles), *[[]] * (13 - piles)], [None] * 10)
    assert wins(rules, position, freecell.solve(rules, position).moves)


@pytest.mark.parametrize(("columns", "cards_in_cells"), [(8, 0), (4, 10), (13, 3)])
def test_the_kernel_deals_as_the_engine_does(columns, cards_in_cells):
    rules = rules_of(columns=columns, cells=10, cards_in_cells=cards_in_cells, base_rank=5)
    numbers = [1, 617, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 6_000_000_000, 2**33 - 1]
    limits = Limits(5000, NO_LIMIT, never)
    assert judge_rows(rules, numbers, limits) == judge(rules, map(rules.deal, numbers), limits)
