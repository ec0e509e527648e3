"""Choosing a random deal, a winnable one, or one of a level."""

import time
from threading import Event
from typing import NamedTuple

from freecell.engine.deals import random_deal
from freecell.english import plural
from freecell.public import public
from freecell.rules import Rules

#: Some rules are almost never winnable, so the whole search has a limit, in seconds.
SEARCH_SECONDS = 10.0
#: A deal that takes longer than this is passed over: another will be quicker.
_SECONDS_A_DEAL = 1.0


@public("freecell.saves")
class Dealt(NamedTuple):
    deal: int
    #: Why the deal is not known to be what was asked for, if it is not.
    caveat: str | None = None
    level: str | None = None


def choose_deal(
    rules: Rules, *, winnable: bool = False, level: str | None = None, stop: Event | None = None
) -> Dealt:
    """A random deal: any, one that the solver has won, or one of those that has a `level`."""
    if level:
        return _of_level(rules, level, stop)
    return _winnable(rules, stop) if winnable else Dealt(random_deal())


def sought_deal(winnable: bool, level: str | None) -> str | None:
    """Such a deal in words: "an easy deal". None if any will do."""
    if level:
        return f"{'an' if level == 'easy' else 'a'} {level} deal"
    return "a winnable deal" if winnable else None


def _of_level(rules: Rules, level: str, stop: Event | None) -> Dealt:
    from freecell.analysis.levels import deal_of_level

    if deal := deal_of_level(rules, level, time_limit=SEARCH_SECONDS, stop=stop):
        return Dealt(deal, level=level)
    return Dealt(
        random_deal(),
        f"no {level} deal turned up in {SEARCH_SECONDS:g} seconds, "
        "so this one is of any level and may not be winnable",
    )


def _winnable(rules: Rules, stop: Event | None) -> Dealt:
    from freecell.solver.solving import solve

    deadline = time.monotonic() + SEARCH_SECONDS
    tried, undecided = 0, None
    while (left := deadline - time.monotonic()) > 0 and not (stop and stop.is_set()):
        deal = random_deal()
        limit = min(left, _SECONDS_A_DEAL)
        result = solve(rules, rules.deal(deal), time_limit=limit, shorten=False, stop=stop)
        if result.verdict == "solved":
            return Dealt(deal)
        if result.verdict == "undecided":
            undecided = deal
        tried += 1
    return Dealt(
        undecided or random_deal(),
        f"no winnable deal turned up in {SEARCH_SECONDS:g} seconds ({plural(tried, 'deal')} "
        "tried), so this one may not be winnable",
    )
