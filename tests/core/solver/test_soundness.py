"""The kernel prunes hard. These hold it to searches that do not, under rules nobody tuned for."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freecell
from freecell import Autoplay, Position
from freecell.engine.cards import DECK
from freecell.solver.judging import Limits, judge, judge_rows
from freecell.solver.lines import follow
from freecell.solver.outcome import NO_LIMIT, SearchStatus
from freecell.solver.plain import PlainSearcher
from freecell.solver.plans import plan_for
from freecell.solver.searchers import Searchers
from freecell.solver.shortening import Shortening
from random_rules import SAMPLES, can_be_won, random_endgame, tables
from support import needs_kernel, rules_of, wins

pytestmark = needs_kernel
seeds = st.integers(0, 2**32)


def never(*_):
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


def shortened_win(rules, position):
    """A win on which the shortener has done a little work, or None if none is found soon."""
    searcher = Searchers(rules).at(position)
    if searcher.decide(position, 1500, NO_LIMIT, never)[0] != SearchStatus.WON:
        return None
    shortening = Shortening(searcher, rules, Autoplay.OFF, position, searcher.line(position))
    shortening.run(300_000, False, NO_LIMIT, never)
    return [move for _, move in follow(rules, position, shortening.steps())]


@pytest.mark.parametrize("wide", [False, True])
@settings(max_examples=50 * SAMPLES)
@given(seed=seeds, cards=st.integers(6, 8))
def test_the_kernels_the_plain_search_and_the_engine_agree(seed, cards, wide):
    rules, position = random_endgame(seed, cards, wide)
    expected = SearchStatus.WON if can_be_won(rules, position) else SearchStatus.EXHAUSTED
    assert status_of(complete_searches_alone(rules, position), rules, position) == expected
    assert status_of(PlainSearcher(rules), rules, position) == expected
    result = freecell.solve(rules, position)
    assert result.verdict == expected.verdict
    assert expected != SearchStatus.WON or wins(rules, position, result.moves)


@settings(max_examples=50 * SAMPLES)
@given(seed=seeds, cards=st.integers(5, 7))
def test_safe_autoplay_never_loses_a_winnable_position(seed, cards):
    rules, position = random_endgame(seed, cards, wide=True)
    assert can_be_won(rules, position, "safe") == can_be_won(rules, position)


@pytest.mark.parametrize("autoplay", ["safe", "aces"])
@settings(max_examples=25 * SAMPLES)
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
    for seed in range(80 * SAMPLES):
        rules, position = random_endgame(seed, 12 + seed % 9, wide)
        kernel = status_of(complete_searches_alone(rules, position), rules, position, limit=300)
        if kernel == SearchStatus.EXHAUSTED:
            assert status_of(PlainSearcher(rules), rules, position, 1500) != SearchStatus.WON
        statuses[kernel] += 1
    assert min(statuses[SearchStatus.WON], statuses[SearchStatus.EXHAUSTED]) > 5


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
    columns = [*freecell.deal_in_rows(DECK * 3, piles), *[[]] * (18 - piles)]
    position = Position(columns, [None] * 12, [()] * rules.foundations)
    line = shortened_win(rules, position)
    assert line is None or wins(rules, position, line)
    assert line or homes != "usual"


def test_the_two_kernels_agree_on_whole_deals():
    """Some of these searches are long enough to pack their positions, and to move in batches."""
    from freecell.solver.wide import WideSearcher

    rules = rules_of(cells=2)
    wide = WideSearcher(rules, "off", plan_for)
    longest = {SearchStatus.WON: 0, SearchStatus.EXHAUSTED: 0}
    for position in map(rules.deal, range(1, 31)):
        status, positions = wide.decide(position, 30_000, NO_LIMIT, never)
        if status in longest:
            assert status == status_of(complete_searches_alone(rules, position), rules, position)
            longest[status] = max(longest[status], positions)
    assert max(longest.values()) > 10_000


@pytest.mark.parametrize("piles", [1, 12])
def test_the_most_moves_that_a_position_can_have(piles):
    rules = tables(lambda card, onto: True, lambda card: True, lambda *_: 52, columns=13, cells=10)
    position = Position([*freecell.deal_in_rows(DECK, piles), *[[]] * (13 - piles)], [None] * 10)
    assert wins(rules, position, shortened_win(rules, position))


@pytest.mark.parametrize(("columns", "cards_in_cells"), [(8, 0), (4, 10), (13, 3)])
def test_the_kernel_deals_as_the_engine_does(columns, cards_in_cells):
    rules = rules_of(columns=columns, cells=10, cards_in_cells=cards_in_cells, base_rank=5)
    numbers = [1, 617, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 6_000_000_000, 2**33 - 1]
    limits = Limits(5000, NO_LIMIT, never)
    assert judge_rows(rules, numbers, limits) == judge(rules, map(rules.deal, numbers), limits)
