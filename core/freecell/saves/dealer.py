"""Choosing a random deal, a winnable one, or one of a level."""

import time
from threading import Event
from typing import NamedTuple

from freecell.engine.deals import random_deal
from freecell.public import public
from freecell.rules import Rules
from freecell.wording import plural

#: Some rules are almost never winnable, so the whole search has a limit, in seconds.
SEARCH_SECONDS = 10.0
#: A deal that takes longer than this is passed over: another will be quicker.
_SECONDS_A_DEAL = 1.0


@public("freecell.saves")
class Dealt(NamedTuple):
    """What `choose_deal` chose."""

    deal: int
    #: Why the deal is not known to be what was asked for, if it is not.
    caveat: str | None = None
    level: str | None = None


def choose_deal(
    rules: Rules, *, winnable: bool = False, level: str | None = None, stop: Event | None = None
) -> Dealt:
    """A random deal: any, one that the solver has won, or one of those that has a `level`."""
    if level:
        return _deal_of_level(rules, level, stop)
    if winnable:
        return _winnable_deal(rules, stop)
    return Dealt(random_deal())


def _deal_of_level(rules: Rules, level: str, stop: Event | None) -> Dealt:
    from freecell.analysis.levels import deal_of_level  # most games start without the solver

    deal = deal_of_level(rules, level, time_limit=SEARCH_SECONDS, stop=stop)
    if deal is not None:
        return Dealt(deal, level=level)
    return Dealt(
        random_deal(),
        f"no {level} deal turned up in {SEARCH_SECONDS:g} seconds, "
        "so this one is of any level and may not be winnable",
    )


def _winnable_deal(rules: Rules, stop: Event | None) -> Dealt:
    from freecell.solver.solving import solve  # most games start without the solver

    deadline = time.monotonic() + SEARCH_SECONDS
    tried = 0
    undecided_deal = None  # a better last resort than a deal that may be lost
    while stop is None or not stop.is_set():
        time_limit = min(deadline - time.monotonic(), _SECONDS_A_DEAL)
        if time_limit <= 0:
            break
        deal = random_deal()
        result = solve(rules, rules.deal(deal), time_limit=time_limit, shorten=False, stop=stop)
        if result.verdict == "solved":
            return Dealt(deal)
        if result.verdict == "undecided":
            undecided_deal = deal
        tried += 1
    return Dealt(
        undecided_deal or random_deal(),
        f"no winnable deal turned up in {SEARCH_SECONDS:g} seconds ({plural(tried, 'deal')} "
        "tried), so this one may not be winnable",
    )
