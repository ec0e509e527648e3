import pytest

import freecell
from freecell import BoardError, ConfigError, rate_deals
from support import needs_kernel, rules_of
from survey_support import always_use_processes

pytestmark = needs_kernel


def test_worker_processes_give_each_deal_the_rating_that_rate_gives(monkeypatch):
    always_use_processes(monkeypatch)
    bakers = rules_of("bakers")
    alone = [(deal, freecell.rate(bakers, bakers.deal(deal))) for deal in (9, 10, 11)]
    assert list(rate_deals(bakers, 9, 11, jobs=2)) == alone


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
