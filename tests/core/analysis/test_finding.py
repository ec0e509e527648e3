from threading import Event

import pytest

import freecell
from freecell import BoardError, ConfigError, FoundDeals, find_deals
from freecell.solver.outcome import SearchStatus
from support import needs_kernel, rules_of
from survey_support import BAKERS_LOST

pytestmark = needs_kernel


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_first_deals_of_a_verdict_come_in_order(jobs):
    found = find_deals(rules_of("bakers"), verdict="unsolvable", first=11, count=4, jobs=jobs)
    assert found == FoundDeals(BAKERS_LOST[1:5], last=26)


@pytest.mark.parametrize("cells", range(5))
def test_deals_by_fewest_cells_are_those_published(cells, reference_data):
    lines = (reference_data / "fewest-cells.txt").read_text().splitlines()[:1100]
    published = [deal for deal, fewest in (map(int, x.split()) for x in lines) if fewest == cells]
    assert list(find_deals(rules_of(), fewest_cells=cells, count=3).deals) == published[:3]


def test_the_deals_found_are_exactly_those_that_rate_describes_so():
    rules = rules_of()
    ratings = {deal: freecell.rate(rules, rules.deal(deal)) for deal in range(1, 6)}
    level, cells = ratings[5].level, ratings[5].fewest_cells
    alike = [n for n, each in ratings.items() if (each.level, each.fewest_cells) == (level, cells)]
    found = find_deals(rules, level=level, fewest_cells=cells, count=len(alike), jobs=1)
    assert list(found.deals) == alike


def test_worker_processes_count_the_cells_of_a_hooks_deals():
    def is_won(deal, cells):
        rules = rules_of("challenge", cells=cells)
        return freecell.solve(rules, rules.deal(deal), shorten=False).verdict == "solved"

    found = find_deals(rules_of("challenge"), fewest_cells=3, count=1, jobs=2)
    need_three = [n for n in range(1, found.last + 1) if is_won(n, 3) and not is_won(n, 2)]
    assert list(found.deals) == need_three


def test_a_deal_that_the_solver_cannot_decide_is_named_and_not_listed():
    bakers = rules_of("bakers")
    found = find_deals(bakers, verdict="solved", count=8, max_positions=60)
    [survey] = freecell.survey(bakers, 1, found.last, max_positions=60)
    assert (survey.solved, found.undecided) == (8, survey.undecided)
    assert found.undecided_deals == survey.undecided_deals != ()
    assert not set(found.deals) & {*BAKERS_LOST, *found.undecided_deals}
    undecided = find_deals(bakers, verdict="undecided", count=found.undecided, max_positions=60)
    assert (undecided.deals, undecided.undecided) == (found.undecided_deals, 0)


def test_a_deal_does_not_fit_until_one_cell_fewer_is_proved_too_few():
    found = find_deals(rules_of(), fewest_cells=3, first=982, count=1, max_positions=50_000)
    assert found.undecided_deals[0] == 982 < found.deals[0]


def test_a_deal_that_the_machine_has_no_memory_for_is_not_listed_as_undecided(monkeypatch):
    def short_of_memory_on_deal_1(rules, deals, limits):
        statuses = [SearchStatus.NO_MEMORY if n == 1 else SearchStatus.POSITIONS for n in deals]
        return bytes(statuses), deals

    monkeypatch.setattr("freecell.workers.deciding.judge_rows", short_of_memory_on_deal_1)
    found = find_deals(rules_of(), verdict="undecided", count=1)
    assert (found.deals, found.undecided_deals) == ((2,), (1,))


def test_the_search_ends_with_the_last_deal():
    last = freecell.LAST_DEAL
    found = find_deals(rules_of("relaxed"), verdict="solved", first=last - 1)
    assert found == FoundDeals((last - 1, last), last)


def test_a_search_that_finds_nothing_gives_up(monkeypatch):
    monkeypatch.setattr("freecell.analysis.finding._GIVE_UP_SECONDS", 0)
    found = find_deals(rules_of(cells=12), verdict="unsolvable")
    assert (found.deals, found.limit) == ((), "time")


def test_a_time_limit_takes_the_place_of_giving_up(monkeypatch):
    monkeypatch.setattr("freecell.analysis.finding._GIVE_UP_SECONDS", 0)
    assert find_deals(rules_of(), verdict="unsolvable", count=1, time_limit=600).deals == (11982,)
    assert find_deals(rules_of(), verdict="unsolvable", time_limit=0).limit == "time"


def test_a_search_that_is_stopped_keeps_what_it_found():
    stop = Event()
    found = find_deals(
        rules_of("bakers"),
        verdict="unsolvable",
        count=10**9,
        stop=stop,
        progress=lambda so_far: so_far.last > 40 and stop.set(),
    )
    assert (found.deals[:7], found.limit) == (BAKERS_LOST, "stop")


@pytest.mark.parametrize(
    ("variant", "request_", "cause"),
    [
        ("freecell", {}, "say which deals"),
        ("freecell", {"level": "tough"}, "easy, medium or hard"),
        ("freecell", {"verdict": "won"}, "solved, unsolvable or undecided"),
        ("freecell", {"level": "easy", "verdict": "unsolvable"}, "no deal can fit"),
        ("freecell", {"fewest_cells": 5}, "where the rules have 4"),
        ("freecell", {"fewest_cells": -1}, "0 or more"),
        ("freecell", {"level": "easy", "count": 0}, "count must be 1 or more"),
        ("freecell", {"level": "easy", "first": 0}, "there is no deal 0"),
        ("forecell", {"fewest_cells": 4}, "cells are not counted in forecell"),
    ],
)
def test_a_request_that_nothing_can_fit_is_refused_at_once(variant, request_, cause):
    with pytest.raises((ConfigError, BoardError), match=cause):
        find_deals(rules_of(variant), **request_)
