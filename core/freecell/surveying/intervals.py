"""95% intervals: for a win rate, and for the difference between two on the same deals."""

from math import sqrt

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


def wilson_interval(solved: int, undecided: int, deals: int) -> tuple[float, float]:
    """Wilson's interval for a win rate. Undecided deals count against each end."""
    if not deals:
        return 0.0, 1.0
    unsolvable = deals - solved - undecided
    return _lowest_rate(solved, deals), 1 - _lowest_rate(unsolvable, deals)


def paired_interval(gained: int, lost: int, deals: int) -> tuple[float, float]:
    """Tango's score interval for `(gained - lost) / deals`.

    Of `deals` that were tried under two rule sets, only the second won `gained`, and only the
    first won `lost`. Like Wilson's, the interval stays sound when the counts are small or zero.
    """
    if not deals:
        return -1.0, 1.0
    return _lowest_difference(gained, lost, deals), -_lowest_difference(lost, gained, deals)


def _lowest_rate(successes: int, trials: int) -> float:
    if not successes:
        return 0.0  # exactly, which the formula misses by a rounding error
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return (successes + _Z**2 / 2 - spread) / (trials + _Z**2)


def _lowest_difference(gained: int, lost: int, deals: int) -> float:
    """The lowest true difference from which the counts are within `_Z` deviations, by bisection."""
    too_low, plausible = -1.0, (gained - lost) / deals
    for _ in range(60):
        middle = (too_low + plausible) / 2
        excess = gained - lost - deals * middle
        if excess > _Z * _deviation(gained, lost, deals, middle):
            too_low = middle
        else:
            plausible = middle
    return plausible


def _deviation(gained: int, lost: int, deals: int, difference: float) -> float:
    """The standard deviation of `gained - lost`, if the true difference is as given."""
    # The likeliest chance of a lost deal, given that difference, is a root of this quadratic.
    a = 2 * deals
    b = (2 * deals - gained + lost) * difference - gained - lost
    c = -lost * difference * (1 - difference)
    chance_lost = (sqrt(max(b * b - 4 * a * c, 0)) - b) / (2 * a)
    return sqrt(max(deals * (2 * chance_lost + difference * (1 - difference)), 0))
