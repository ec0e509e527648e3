from math import comb

import pytest

from freecell.surveying.intervals import paired_interval, wilson_interval


def test_the_interval_is_wilsons_with_undecided_deals_against_each_end():
    assert wilson_interval(766, 0, 1000) == pytest.approx((0.7388, 0.7912), abs=5e-5)
    low, high = wilson_interval(760, 6, 1000)
    assert (low, high) == (wilson_interval(760, 0, 1000)[0], wilson_interval(766, 0, 1000)[1])
    assert (wilson_interval(0, 0, 10)[0], wilson_interval(10, 0, 10)[1]) == (0, 1)


def likeliest_score(gained, lost, deals, difference):
    """Tango's statistic, with the likeliest chances found by trying them all."""

    def likelihood(chance_lost):
        chance_gained = chance_lost + difference
        alike = 1 - chance_lost - chance_gained
        if min(chance_gained, alike) < 0:
            return 0
        return chance_gained**gained * chance_lost**lost * alike ** (deals - gained - lost)

    chance_lost = max((step / 5000 for step in range(5001)), key=likelihood)
    variance = deals * (2 * chance_lost + difference - difference**2)
    return (gained - lost - deals * difference) / variance**0.5


@pytest.mark.parametrize("counts", [(7, 1, 21), (5, 0, 40), (3, 12, 30), (0, 0, 10)])
def test_the_paired_interval_ends_where_the_score_test_rejects(counts):
    scores = [likeliest_score(*counts, end) for end in paired_interval(*counts)]
    assert scores == pytest.approx([1.96, -1.96], abs=0.005)


def test_the_paired_interval_holds_the_true_difference_about_95_times_in_100():
    deals, chance_gained, chance_lost = 30, 0.25, 0.05
    coverage = 0
    for gained in range(deals + 1):
        for lost in range(deals + 1 - gained):
            low, high = paired_interval(gained, lost, deals)
            if low <= chance_gained - chance_lost <= high:
                ways = comb(deals, gained) * comb(deals - gained, lost)
                alike = (1 - chance_gained - chance_lost) ** (deals - gained - lost)
                coverage += ways * chance_gained**gained * chance_lost**lost * alike
    assert 0.94 < coverage < 0.97


def test_the_paired_interval_stays_within_what_is_possible():
    assert paired_interval(0, 0, 0) == (-1, 1)
    assert paired_interval(9, 0, 9)[1] == 1
    assert paired_interval(0, 9, 9)[0] == -1
