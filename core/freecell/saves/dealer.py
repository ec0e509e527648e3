"""Choosing a random deal, or one that the solver has won."""

import time
from threading import Event
from typing import NamedTuple

from freecell.engine.deals import random_deal
from freecell.english import plural
from freecell.rules import Rules

#: Some rules are almost never winnable, so the whole search has a limit, in seconds.
SEARCH_SECONDS = 10.0
#: A deal that takes longer than this is passed over: another will be quicker.
_SECONDS_A_DEAL = 1.0


class Dealt(NamedTuple):
    deal: int
    #: Why the deal is not known to be winnable, if it was meant to be.
    caveat: str | None = None


def choose_deal(rules: Rules, *, winnable: bool = False, stop: Event | None = None) -> Dealt:
    """A random deal; if it must be `winnable`, one that the solver has won."""
    if not winnable:
        return Dealt(random_deal())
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
