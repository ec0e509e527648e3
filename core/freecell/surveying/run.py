"""`freecell.survey`."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from itertools import chain
from pathlib import Path

from freecell.engine.deals import check_deal
from freecell.errors import BoardError, ConfigError, FreeCellWarning
from freecell.rules import Rules, check_rules
from freecell.solver.outcome import SearchStatus, bounded, check_limit
from freecell.solver.searchers import warn_if_slow
from freecell.surveying.batches import MAX_POSITIONS, Judge, memory_bound
from freecell.surveying.dispatch import dispatch
from freecell.surveying.tally import DealSet, SurveyResult, Tally
from freecell.surveying.workers import Workers, default_jobs, threads

#: Rule sets take turns of this many deals, so that a survey cut short still compares them.
_TURN = 100_000
_MOST_JOBS = 1024
#: About what a process takes to start. With less dealing than this, threads are done sooner.
_WORTH_PROCESSES_SECONDS = 0.3


def survey(
    rules: Rules | Sequence[Rules],
    first: int,
    last: int,
    *,
    max_positions: int = MAX_POSITIONS,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    verify: bool = False,
    progress: Callable[[list[SurveyResult]], object] | None = None,
    reading: Callable[[float], object] | None = None,
) -> list[SurveyResult]:
    """Judge deals `first` to `last` under each rule set, and return a result for each.

    A deal is undecided after `max_positions` positions. `out` is a CSV file to write, or to resume
    from. The work runs in `jobs` local workers, or on the Dask cluster at `scheduler`. `verify`
    replays each solution through the engine. `progress` gets the results so far: first before any
    work, with what `out` already held, and then several times a second. Before that,
    `reading` gets the share of `out` that has been read, from 0 to 1.
    """
    rule_sets = (
        list(rules) if isinstance(rules, Iterable) and not isinstance(rules, str) else [rules]
    )
    for each in rule_sets:
        check_rules(each)
    deals = range(check_deal(first), check_deal(last) + 1)
    if not deals:
        raise BoardError(f"the range {first}-{last} runs backwards")
    check_limit("the limit on positions", max_positions)
    max_positions = bounded(max_positions)
    judges = [Judge(each, max_positions, verify) for each in rule_sets]
    tallies = [Tally(each) for each in rule_sets]
    done = [DealSet() for _ in rule_sets]

    def report() -> None:
        if progress:
            progress([tally.result() for tally in tallies])

    def todo() -> Iterator[tuple[int, Iterator[int]]]:
        for start in range(0, len(deals), _TURN):
            for index, finished in enumerate(done):
                yield index, chain.from_iterable(finished.gaps(deals[start : start + _TURN]))

    with ExitStack() as stack:
        workers = stack.enter_context(_workers(judges, len(deals), max_positions, jobs, scheduler))
        file = None
        if out is not None:
            from freecell.surveying.result_file import ResultFile

            file = ResultFile(Path(out), rule_sets, max_positions, reading or (lambda _: None))
            stack.enter_context(file.locked())
            done = file.resume(deals, tallies)
        report()
        for index, judged in dispatch(workers, judges, todo(), report):
            if file:
                file.append(index, judged)
            if (
                SearchStatus.NO_MEMORY in judged.endings
                and not tallies[index].result().out_of_memory
            ):
                deal = judged.deals[judged.endings.index(SearchStatus.NO_MEMORY)]
                _warn_of_memory(rule_sets[index], deal, has_file=file is not None)
            tallies[index].add_batch(judged)
    return [tally.result() for tally in tallies]


def _warn_of_memory(rules: Rules, deal: int, has_file: bool) -> None:
    no_row = " It gets no row, so the next run tries it again." if has_file else ""
    warnings.warn(
        f"the machine ran out of memory on deal {deal} of {rules.name}, before the limit. "
        f"Such a deal counts as undecided.{no_row} Free some memory, or use fewer jobs",
        FreeCellWarning,
        stacklevel=3,
    )


def _workers(
    judges: list[Judge], deals: int, max_positions: int, jobs: int | None, scheduler: str | None
) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        if jobs is not None:
            raise ConfigError("give jobs or a scheduler, not both: a cluster uses all its workers")
        from freecell.surveying.cluster import cluster

        return cluster(scheduler, judges, memory_bound(max_positions))
    if jobs is None:
        jobs = default_jobs(memory_bound(max_positions))
    elif not 1 <= jobs <= _MOST_JOBS:
        raise ConfigError(f"jobs must be from 1 to {_MOST_JOBS}, not {jobs}")
    warn_if_slow()
    if jobs == 1 or deals * sum(map(Judge.python_seconds, judges)) < _WORTH_PROCESSES_SECONDS:
        return threads(jobs, lambda rules, batch, poll: judges[rules](batch, poll))
    from freecell.surveying.processes import processes

    return processes(jobs, judges)
