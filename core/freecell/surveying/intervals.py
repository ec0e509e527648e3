"""How sure a measured win rate is."""

from math import sqrt

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


def wilson_interval(solved: int, undecided: int, deals: int) -> tuple[float, float]:
    """The 95% Wilson interval, with undecided deals lost at its low end and won at its high."""
    if not deals:
        return 0.0, 1.0
    return _lower_end(solved, deals), 1 - _lower_end(deals - solved - undecided, deals)


def _lower_end(successes: int, trials: int) -> float:
    if not successes:
        return 0.0  # exactly, which the formula misses by a rounding error
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return (successes + _Z**2 / 2 - spread) / (trials + _Z**2)
