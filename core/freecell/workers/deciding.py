"""The task of dealing and deciding a batch of deals, with a limit on positions."""

import timeit
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from threading import Event
from typing import NamedTuple

from freecell.engine.position import Position
from freecell.rules import Rules
from freecell.solver.judging import Limits, judge, judge_rows
from freecell.solver.outcome import MEGABYTE, SearchStatus, bounded
from freecell.solver.searchers import HAS_KERNEL, Searchers

#: The default limit, after which a deal is undecided.
MAX_POSITIONS = 3_000_000
_BYTES_PER_POSITION = 350  # under the shipped rules a position takes 130 to 270
_LEAST_BYTES = 32 * MEGABYTE
#: About how long the engine takes to replay one solution.
_REPLAY_SECONDS = 0.001
#: The verdict of each byte in `Decisions.statuses`.
VERDICTS = {status.value: status.verdict for status in SearchStatus}


class Decisions(NamedTuple):
    """How the search of each deal of a batch ended."""

    #: A `SearchStatus` for each deal.
    statuses: bytes
    #: How many positions each search took.
    positions: Sequence[int]


@dataclass(frozen=True)
class Decide:
    """A task that gives `Decisions`. It never reads the clock, so they are the same anywhere."""

    max_positions: int
    #: Whether to replay each solution through the engine.
    verify: bool = False

    @property
    def max_bytes(self) -> int:
        """The memory that one search may hold. It follows from the limit, so results repeat."""
        return bounded(max(_LEAST_BYTES, self.max_positions * _BYTES_PER_POSITION))

    def __call__(self, rules: Rules, deals: Sequence[int], stop: Event) -> Decisions:
        if rules.deals_in_rows and not self.verify:
            return Decisions(*judge_rows(rules, deals, self._limits(stop)))
        return self.openings(rules, map(rules.deal, deals), stop)

    def openings(self, rules: Rules, openings: Iterable[Position], stop: Event) -> Decisions:
        """Decide positions that have been dealt already."""
        return Decisions(*judge(rules, openings, self._limits(stop), self.verify))

    def python_seconds(self, rules: Rules) -> float:
        """About how long one deal holds the GIL, which the kernel's search does not."""
        if not HAS_KERNEL:
            return inf
        if self.verify:
            return _dealing_seconds(rules) + _REPLAY_SECONDS
        searcher = Searchers(rules).at(rules.deal(1))
        kernel_deals = rules.deals_in_rows and hasattr(searcher, "judge_rows")
        return 0.0 if kernel_deals else _dealing_seconds(rules)

    def _limits(self, stop: Event) -> Limits:
        return Limits(self.max_positions, self.max_bytes, lambda _: stop.is_set())


def _dealing_seconds(rules: Rules) -> float:
    return min(timeit.repeat(lambda: rules.deal(1), repeat=3, number=1))
