import pickle
import random
import tracemalloc

import pytest

from freecell import SurveyPair, Verdict, survey
from freecell.surveying.pairs import PairCounter
from support import needs_kernel, rules_of
from survey_support import BAKERS_LOST, rows


def pair_of(first, other, index):
    """Two rule sets' verdicts, by deal, counted the plain way."""
    both = [(first[deal], other[deal]) for deal in first.keys() & other.keys()]
    decided = [verdicts for verdicts in both if "undecided" not in verdicts]
    only_first = decided.count(("solved", "unsolvable"))
    return SurveyPair(0, index, len(decided), only_first, decided.count(("unsolvable", "solved")))


def test_verdicts_are_paired_in_whatever_order_they_come():
    chance = random.Random(1)
    verdicts = [
        {deal: chance.choice(list(Verdict)) for deal in chance.sample(range(1, 3500), 3000)}
        for _ in range(3)
    ]
    arrivals = [(index, *item) for index, each in enumerate(verdicts) for item in each.items()]
    chance.shuffle(arrivals)
    counter = PairCounter(3)
    for arrival in arrivals:
        counter.add(*arrival)
    counter.close()
    assert counter.pairs() == tuple(pair_of(verdicts[0], verdicts[n], n) for n in (1, 2))


def test_verdicts_that_wait_for_the_other_rules_are_not_held_in_pythons_memory():
    deals = range(1, 2_000_000, 1000)
    counter = PairCounter(2)
    counter.add(0, 2, Verdict.SOLVED)
    tracemalloc.start()
    for deal in deals:
        counter.add(0, deal, Verdict.SOLVED)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    for deal in deals:
        counter.add(1, deal, Verdict.UNSOLVABLE)
    counter.close()
    assert held < 200_000
    assert counter.pairs()[0].only_first == len(deals)


@needs_kernel
def test_a_survey_compares_each_later_rule_set_with_the_first():
    results = survey([rules_of("bakers"), rules_of("relaxed"), rules_of("bakers")], 1, 40)
    easier, same = results.pairs
    assert easier == SurveyPair(0, 1, deals=40, only_first=0, only_other=len(BAKERS_LOST))
    assert easier.difference == pytest.approx(7 / 40)
    assert 0 < easier.interval[0] < easier.difference < easier.interval[1]
    assert (same.other, same.difference) == (2, 0)
    assert pickle.loads(pickle.dumps(results)).pairs == results.pairs
    assert survey(rules_of("bakers"), 1, 2).pairs == ()


@needs_kernel
def test_pairs_cover_the_resumed_rows_and_the_new_ones_but_no_undecided_deal(out):
    bakers, two_cells = rules_of("bakers"), rules_of(cells=2)
    survey(two_cells, 20, 90, max_positions=50, out=out)
    survey([two_cells, bakers], 50, 60, max_positions=50, out=out)
    [pair] = survey([bakers, two_cells], 1, 80, max_positions=400, out=out).pairs
    verdicts = {"bakers": {}, "freecell": {}}
    for row in rows(out):
        verdicts[row["variant"]][row["deal"]] = row["verdict"]
    assert pair == pair_of(verdicts["bakers"], verdicts["freecell"], 1)
    assert min(pair.only_first, pair.only_other) > 0
    assert pair.deals < 80
