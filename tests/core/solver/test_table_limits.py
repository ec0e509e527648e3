"""A search's limits cover the building of its tables."""

import pytest

from freecell import DECK, Position, deal_in_rows
from freecell.solver.outcome import MEGABYTE, NO_LIMIT, SearchStatus
from freecell.solver.plain import PlainSearcher
from freecell.solver.searchers import Searchers
from freecell.solver.table_limits import build_tables
from random_rules import never, one, tables

SEARCHERS = {
    "usual": lambda rules, position: Searchers(rules).at(position),
    "plain": lambda rules, position: PlainSearcher(rules),
}


@pytest.fixture
def either_neighbour():
    """Three decks and foundations with a choice: new rules, whose tables are not yet built."""
    rules = tables(never, never, one, columns=13, cells=4, decks=3, homes="up or down")
    return rules, Position(deal_in_rows(DECK * 3, 13), [None] * 4)


def stop_at_poll(number):
    polls = iter(range(1, number + 1))
    return lambda _positions: next(polls) == number  # a further poll would raise


@pytest.mark.parametrize("kind", SEARCHERS)
def test_a_stop_while_the_tables_are_built_ends_the_search(either_neighbour, kind):
    rules, position = either_neighbour
    searcher = SEARCHERS[kind](rules, position)
    result = searcher.decide(position, NO_LIMIT, NO_LIMIT, stop_at_poll(2))
    assert result == (SearchStatus.INTERRUPTED, 0)


@pytest.mark.parametrize("kind", SEARCHERS)
def test_tables_that_outgrow_the_memory_limit_end_the_search(either_neighbour, kind):
    rules, position = either_neighbour
    result = SEARCHERS[kind](rules, position).decide(position, NO_LIMIT, MEGABYTE, never)
    assert result == (SearchStatus.MEMORY, 0)


def test_a_searcher_that_is_stopped_again_and_again_ends_as_a_new_one_does(either_neighbour):
    """The stops fall in each stage of the work: finding futures, numbering and learning them."""
    rules, position = either_neighbour
    searcher = Searchers(rules).at(position)
    stops = 0
    while searcher.decide(position, 0, NO_LIMIT, stop_at_poll(25))[0] == SearchStatus.INTERRUPTED:
        stops += 1
    assert stops > 10
    fresh = Searchers(rules).at(position)
    assert searcher.decide(position, 50, NO_LIMIT, never) == fresh.decide(
        position, 50, NO_LIMIT, never
    )


def test_building_the_tables_ahead_of_autoplay_says_which_limit_came(either_neighbour):
    rules, position = either_neighbour
    assert build_tables(rules, position, NO_LIMIT, stop_at_poll(1)) == SearchStatus.INTERRUPTED
    assert build_tables(rules, position, MEGABYTE, never) == SearchStatus.MEMORY
    assert build_tables(rules, position, NO_LIMIT, never) is None
