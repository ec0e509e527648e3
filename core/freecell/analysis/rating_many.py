"""`freecell.rate_deals`: the ratings of a range of deals, on all cores."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from threading import Event

from freecell.analysis.rating import Rating, rate
from freecell.rules import Rules, check_rules
from freecell.solver.outcome import MEGABYTE, bounded, check_limit
from freecell.solver.solving import MEMORY_LIMIT, TIME_LIMIT
from freecell.workers.dispatch import deal_range, dispatch
from freecell.workers.local import job_count, local_workers

#: About how long the simulated player holds the GIL for one deal.
_PLAYER_SECONDS = 0.02


def rate_deals(
    rules: Rules,
    first: int,
    last: int,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: int = MEMORY_LIMIT,
    max_positions: int | None = None,
    count_cells: bool = True,
    jobs: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Generator[tuple[int, Rating], None, None]:
    """Yield each deal from `first` to `last` with its rating, in order, as soon as it is known.

    The limits and `count_cells` are those of `rate`, and hold for each deal. The work runs in
    `jobs` workers, which stop when the generator is closed or dropped. `progress` gets the number
    of deals that are rated, several times a second.
    """
    check_rules(rules)
    deals = deal_range(first, last)
    check_limit("the time limit", time_limit, least=0)
    check_limit("the memory limit", memory_limit)
    check_limit("the limit on positions", max_positions)
    workers_wanted = job_count(jobs, bounded(memory_limit * MEGABYTE))
    task = _Rate(time_limit, memory_limit, max_positions, count_cells)

    # A generator of its own, so that bad arguments are refused at the call, not at the first deal.
    def ratings() -> Generator[tuple[int, Rating], None, None]:
        rated = 0

        def report() -> None:
            if progress:
                progress(rated)

        with local_workers([rules], workers_wanted, len(deals) * _PLAYER_SECONDS) as workers:
            for batch, its_ratings in dispatch(workers, task, [(0, deals)], report):
                yield from zip(batch.deals, its_ratings, strict=True)
                rated += len(its_ratings)

    return ratings()


@dataclass(frozen=True)
class _Rate:
    """The task of rating each deal of a batch."""

    time_limit: float | None
    memory_limit: int
    max_positions: int | None
    count_cells: bool

    def __call__(self, rules: Rules, deals: Sequence[int], stop: Event) -> list[Rating]:
        return [
            rate(
                rules,
                rules.deal(deal),
                time_limit=self.time_limit,
                memory_limit=self.memory_limit,
                max_positions=self.max_positions,
                count_cells=self.count_cells,
                stop=stop,
            )
            for deal in deals
        ]
