import pytest

import freecell
from freecell import BoardError, ConfigError, rate_deals
from support import needs_kernel, rules_of
from survey_support import always_use_processes

pytestmark = needs_kernel


def test_each_deal_gets_the_rating_that_rate_gives():
    rules = rules_of()
    alone = [(deal, freecell.rate(rules, rules.deal(deal))) for deal in (2, 3, 4)]
    assert list(rate_deals(rules, 2, 4, jobs=2)) == alone


def test_ratings_come_back_from_a_worker_process(monkeypatch):
    always_use_processes(monkeypatch)
    [(deal, rating)] = rate_deals(rules_of("bakers"), 10, 10, jobs=2)
    assert (deal, rating.verdict) == (10, "unsolvable")


def test_the_first_rating_of_every_deal_there_is_comes_at_once():
    ratings = rate_deals(rules_of(), 1, freecell.LAST_DEAL, jobs=1, count_cells=False)
    deal, rating = next(ratings)
    ratings.close()
    assert (deal, rating.verdict, rating.fewest_cells) == (1, "solved", None)


def test_a_bad_request_is_refused_before_the_first_rating_is_asked_for():
    with pytest.raises(BoardError, match="backwards"):
        rate_deals(rules_of(), 2, 1)
    with pytest.raises(ConfigError, match="time limit"):
        rate_deals(rules_of(), 1, 2, time_limit=-1)
