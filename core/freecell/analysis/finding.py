"""`freecell.find_deals`: the first deals of some level, number of cells or verdict."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from threading import Event
from typing import Literal, NamedTuple

from freecell.analysis.levels import Rater, check_level
from freecell.analysis.rating import with_cells
from freecell.engine.deals import FIRST_DEAL, LAST_DEAL
from freecell.engine.position import Position
from freecell.errors import ConfigError
from freecell.public import public
from freecell.rules import Rules, check_rules
from freecell.solver.outcome import SearchStatus, Verdict, bounded, check_limit
from freecell.solver.solving import Watch
from freecell.wording import listing, plural
from freecell.workers.deciding import MAX_POSITIONS, VERDICTS, Decide
from freecell.workers.dispatch import deal_range, dispatch
from freecell.workers.local import job_count, local_workers

#: With no time limit, the search ends when no deal has fitted for this long. Under some rules
#: none ever will, and there are billions to try.
_GIVE_UP_SECONDS = 60.0
_MOST_UNDECIDED_LISTED = 1000


@public("freecell")
@dataclass(frozen=True)
class FoundDeals:
    """The deals that a search has found, and how far it has looked."""

    #: Those that fit, in order.
    deals: tuple[int, ...]
    #: Every deal from the first up to this one has been looked at.
    last: int
    #: How many of them were passed over because the solver could not tell whether they fit.
    undecided: int = 0
    #: The lowest 1,000 of those.
    undecided_deals: tuple[int, ...] = ()
    #: What ended the search, if it had neither found enough nor run out of deals.
    limit: Literal["time", "stop"] | None = None


def find_deals(
    rules: Rules,
    *,
    level: str | None = None,
    fewest_cells: int | None = None,
    verdict: str | None = None,
    first: int = FIRST_DEAL,
    count: int = 10,
    max_positions: int = MAX_POSITIONS,
    time_limit: float | None = None,
    jobs: int | None = None,
    stop: Event | None = None,
    progress: Callable[[FoundDeals], object] | None = None,
) -> FoundDeals:
    """The first `count` deals from `first` on that have the level, fewest cells and verdict given.

    Those are what `rate` would say. A search is undecided after `max_positions` positions. The
    work runs in `jobs` workers, and `progress` gets what is found so far several times a second.

    It ends early after `time_limit` seconds, or if that is None, after a minute in which no deal
    fitted; or when another thread sets `stop`. Raises `ConfigError` if no deal could fit.
    """
    check_rules(rules)
    deals = deal_range(first, LAST_DEAL)
    check_limit("the count", count)
    check_limit("the limit on positions", max_positions)
    watch = Watch(time_limit, stop)
    decide = Decide(bounded(max_positions))
    task = _Sift(decide, _conditions(rules, level, fewest_cells, verdict), level)

    found = FoundDeals((), last=first - 1)
    last_fit = time.monotonic()

    def should_end() -> bool:
        if progress:
            progress(found)
        gives_up = time_limit is None and time.monotonic() - last_fit > _GIVE_UP_SECONDS
        return watch.expired or gives_up

    # The number of deals is unknown, so any work in Python may add up to a great deal.
    uses_python = level is not None or decide.python_seconds(rules) > 0
    jobs = job_count(jobs, decide.max_bytes)
    with local_workers([rules], jobs, python_seconds=inf if uses_python else 0) as workers:
        for batch, sifted in dispatch(workers, task, [(0, deals)], should_end):
            found = _with_batch(found, sifted, batch.deals[-1], count)
            if len(found.deals) >= count or found.last == LAST_DEAL:
                return found
            if sifted.fitting:
                last_fit = time.monotonic()
    return replace(found, limit="stop" if watch.stopped else "time")


class _Condition(NamedTuple):
    """A deal fits only if it has this verdict when it is played with so many cells."""

    cells: int
    verdict: Verdict


def _conditions(
    rules: Rules, level: str | None, fewest_cells: int | None, verdict: str | None
) -> tuple[_Condition, ...]:
    """All that the solver must find of a deal. Raises `ConfigError` if no deal could fit."""
    if level is None and fewest_cells is None and verdict is None:
        raise ConfigError("say which deals to find: give a level, the fewest cells or a verdict")
    if level is not None:
        check_level(level)
    if verdict is not None and verdict not in list(Verdict):
        raise ConfigError(f"verdict is {listing(Verdict)}, not {verdict!r}")
    if level is None and fewest_cells is None:
        return (_Condition(rules.cells, Verdict(str(verdict))),)
    if verdict not in (None, Verdict.SOLVED):
        raise ConfigError(f"no deal can fit: one that is {verdict} has no level or fewest cells")
    if fewest_cells is None:
        return (_Condition(rules.cells, Verdict.SOLVED),)
    return _conditions_for_cells(rules, fewest_cells)


def _conditions_for_cells(rules: Rules, fewest: int) -> tuple[_Condition, ...]:
    """A deal is won with `fewest` cells and with each number above it, and lost with one less."""
    check_limit("the fewest cells", fewest, least=0)
    if fewest > rules.cells:
        raise ConfigError(
            f"no deal can need {plural(fewest, 'cell')} where the rules have {rules.cells}; "
            f"set cells to {fewest} or more"
        )
    # The first two rule out nearly every deal that does not fit.
    conditions = [_Condition(fewest, Verdict.SOLVED)]
    if fewest > 0:
        conditions.append(_Condition(fewest - 1, Verdict.UNSOLVABLE))
    for cells in range(fewest + 1, rules.cells + 1):
        conditions.append(_Condition(cells, Verdict.SOLVED))
    if any(_with_cells(rules, condition.cells) is None for condition in conditions):
        raise ConfigError(
            f"cells are not counted in {rules.name}: taking one away would change the deal or "
            "the rules"
        )
    return tuple(conditions)


class _Sifted(NamedTuple):
    """The deals of a batch that fit, and those of which the solver could not tell."""

    fitting: list[int]
    undecided: list[int]


@dataclass(frozen=True)
class _Sift:
    """The task of testing a batch. Each test is made only on the deals that are still left."""

    decide: Decide
    conditions: tuple[_Condition, ...]
    level: str | None

    def __call__(self, rules: Rules, deals: Sequence[int], stop: Event) -> _Sifted:
        # A deal that is in doubt on one condition stays in, since another may rule it out.
        in_doubt = set()
        for cells, wanted in self.conditions:
            statuses = self._statuses(rules, cells, deals, stop)
            left = []
            for deal, status in zip(deals, statuses, strict=False):  # fewer statuses if stopped
                # A search that the machine cut short does not show a deal to be undecided either.
                if VERDICTS[status] is wanted and status != SearchStatus.NO_MEMORY:
                    left.append(deal)
                elif VERDICTS[status] is Verdict.UNDECIDED:
                    left.append(deal)
                    in_doubt.add(deal)
            deals = left
        if self.level is not None:
            rater = Rater(rules, Watch(None, stop))
            deals = [deal for deal in deals if rater.level(rules.deal(deal)) == self.level]
        return _Sifted(
            fitting=[deal for deal in deals if deal not in in_doubt],
            undecided=[deal for deal in deals if deal in in_doubt],
        )

    def _statuses(self, rules: Rules, cells: int, deals: Sequence[int], stop: Event) -> bytes:
        """A `SearchStatus` for each of the rules' deals, played with so many cells."""
        if not deals:
            return b""
        if cells == rules.cells:
            return self.decide(rules, deals, stop).statuses
        fewer = _with_cells(rules, cells)
        assert fewer is not None  # `_conditions_for_cells` has made sure
        if rules.deals_in_rows:
            return self.decide(fewer, deals, stop).statuses
        # A hook might deal some of these otherwise, were it told of the fewer cells.
        openings = (
            Position(opening.columns, [None] * cells, opening.foundations)
            for opening in map(rules.deal, deals)
        )
        return self.decide.openings(fewer, openings, stop).statuses


#: Loading rules takes longer than many a batch.
_with_cells = lru_cache(maxsize=32)(with_cells)


def _with_batch(found: FoundDeals, sifted: _Sifted, last: int, count: int) -> FoundDeals:
    """What is found once a batch is added. It is cut at the deal that makes up the count."""
    deals = (*found.deals, *sifted.fitting)[: bounded(count)]
    if len(deals) >= count:
        last = deals[-1]
    undecided = [deal for deal in sifted.undecided if deal <= last]
    listed = (*found.undecided_deals, *undecided)[:_MOST_UNDECIDED_LISTED]
    return FoundDeals(deals, last, found.undecided + len(undecided), listed)
