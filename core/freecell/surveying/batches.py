"""Dealing and judging a batch of deals. This is all that a survey knows of the solver."""

import threading
import time
import timeit
from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from freecell.engine.position import Position
from freecell.rules import Rules
from freecell.solver.judging import Limits, judge, judge_rows
from freecell.solver.outcome import MEGABYTE, Poll, bounded
from freecell.solver.searchers import HAS_KERNEL, Searchers

MAX_POSITIONS = 3_000_000
_BYTES_PER_POSITION = 350  # under the shipped rules a position takes 130 to 270

#: A `deal` hook need not be fit for two threads at once: it may seed `random`, say.
_DEALING = threading.Lock()


def memory_bound(max_positions: int) -> int:
    """The bytes that one job may hold. It follows from the limit, so results repeat."""
    return bounded(max(32 * MEGABYTE, max_positions * _BYTES_PER_POSITION))


@dataclass(frozen=True)
class Judged:
    deals: Sequence[int]
    #: An `SearchStatus` for each deal.
    endings: bytes
    positions: Sequence[int]
    seconds: float
    #: The deal that the batch stops short at because it could not be dealt, and why not.
    misdeal: tuple[int, str] | None = None


@dataclass(frozen=True)
class Judge:
    """Judges deals under one rule set."""

    rules: Rules
    max_positions: int
    #: Whether to replay each solution through the engine.
    verify: bool

    def __call__(self, deals: "array[int]", poll: Poll = lambda _: False) -> Judged:
        """Judge a batch, or as much of it as there is time for before `poll` says stop."""
        began = time.perf_counter()
        limits = Limits(self.max_positions, memory_bound(self.max_positions), poll)
        misdeal = None
        if self.rules.deals_in_rows and not self.verify:
            endings, positions = judge_rows(self.rules, deals, limits)
        else:
            openings, misdeal = self._deal(deals)
            endings, positions = judge(self.rules, openings, limits, self.verify)
        seconds = time.perf_counter() - began
        return Judged(deals[: len(endings)], endings, positions, seconds, misdeal)

    def python_seconds(self) -> float:
        """About how long a deal holds the GIL. That is without bound unless the kernel judges."""
        if self.verify or not HAS_KERNEL:
            return float("inf")
        rules = self.rules
        if rules.deals_in_rows and hasattr(Searchers(rules).at(rules.deal(1)), "judge_rows"):
            return 0.0
        return min(timeit.repeat(lambda: rules.deal(1), repeat=3, number=1))

    def _deal(self, deals: Sequence[int]) -> tuple[list[Position], tuple[int, str] | None]:
        openings: list[Position] = []
        with _DEALING:
            for number in deals:
                try:
                    openings.append(self.rules.deal(number))
                except Exception as error:
                    return openings, (number, str(error))
        return openings, None
