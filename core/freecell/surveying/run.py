"""`freecell.survey`."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from itertools import chain
from pathlib import Path

from freecell.errors import ConfigError, FreeCellWarning
from freecell.rules import Rules, check_rules
from freecell.solver.outcome import SearchStatus, Verdict, bounded, check_limit
from freecell.surveying.deal_set import DealSet
from freecell.surveying.layouts import DecideWithLayouts
from freecell.surveying.rows import Row
from freecell.surveying.tally import SurveyResults, Tally
from freecell.wording import plural
from freecell.workers.deciding import MAX_POSITIONS, VERDICTS, Decide, Decisions
from freecell.workers.dispatch import deal_range, dispatch
from freecell.workers.local import job_count, local_workers
from freecell.workers.tasks import Batch, WorkerError, Workers

#: Rule sets take turns of this many deals, so that a survey cut short still compares them.
_TURN = 100_000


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
    progress: Callable[[SurveyResults], object] | None = None,
    reading: Callable[[float], object] | None = None,
) -> SurveyResults:
    """Decide deals `first` to `last` under each rule set, and return a result for each.

    A deal is undecided after `max_positions` positions. `out` is a CSV file to write, or to resume
    from. The work runs in `jobs` local workers, or on the Dask cluster at `scheduler`. `verify`
    replays each solution through the engine. `progress` gets the results so far: first before any
    work, with what `out` already held, and then several times a second. Before that,
    `reading` gets the share of `out` that has been read, from 0 to 1.

    Raises `BoardError` for a bad range, `ConfigError` for a bad limit, file or cluster,
    `PluginError` if a plugin fails on some deal, and `FreeCellError` if the workers do.
    """
    rule_sets = _as_list(rules)
    deals = deal_range(first, last)
    check_limit("the limit on positions", max_positions)
    decide = Decide(bounded(max_positions), verify)

    with ExitStack() as stack:
        workers = stack.enter_context(_workers(rule_sets, len(deals), decide, jobs, scheduler))
        tally = stack.enter_context(closing(Tally(rule_sets)))

        file = None
        done = [DealSet() for _ in rule_sets]
        if out is not None:
            # Imported here, so that a survey with no file does not wait for them.
            from freecell.surveying.result_file import ResultFile
            from freecell.surveying.resuming import Scope, resume

            file = ResultFile(Path(out), rule_sets, reading or (lambda share: None))
            stack.enter_context(file.locked())
            done = resume(file, Scope(deals, decide.max_positions), tally, workers)

        def report() -> None:
            if progress:
                progress(tally.results())

        report()
        task = DecideWithLayouts(decide, for_a_file=file is not None)
        answers = dispatch(workers, task, _turns(deals, done), report)
        try:
            for batch, (decisions, layouts) in answers:
                if file:
                    file.append(_rows(batch, decisions, layouts, decide.max_positions))
                ran_out = SearchStatus.NO_MEMORY in decisions.statuses
                if ran_out and not tally.results()[batch.rule_set].out_of_memory:
                    _warn_of_memory(rule_sets[batch.rule_set], batch, decisions, file is not None)
                tally.add_batch(batch, decisions.statuses)
        except WorkerError as error:
            if file is None:
                raise
            rows = sum(result.deals - result.out_of_memory for result in tally.results())
            raise WorkerError(
                f"{error}. {file.name} has {plural(rows, 'row')} of this survey, "
                "and the same command will resume from there"
            ) from error
        return tally.results()


def _as_list(rules: Rules | Sequence[Rules]) -> list[Rules]:
    """One rule set or several, as a list. Raises `ConfigError` for anything else."""
    if isinstance(rules, Iterable) and not isinstance(rules, str):
        rule_sets = list(rules)
    else:
        rule_sets = [rules]
    for each in rule_sets:
        check_rules(each)
    return rule_sets


def _workers(
    rule_sets: list[Rules], deals: int, decide: Decide, jobs: int | None, scheduler: str | None
) -> AbstractContextManager[Workers]:
    if scheduler is None:
        jobs = job_count(jobs, decide.max_bytes)
        python_seconds = deals * sum(decide.python_seconds(rules) for rules in rule_sets)
        return local_workers(rule_sets, jobs, python_seconds)
    if jobs is not None:
        raise ConfigError("give jobs or a scheduler, not both: a cluster uses all its workers")
    from freecell.workers.cluster.batches import cluster_workers

    return cluster_workers(scheduler, rule_sets, decide.max_bytes)


def _turns(deals: range, done: list[DealSet]) -> Iterator[tuple[int, Iterator[int]]]:
    """Each rule set in turn, with the deals of that turn that it has not done."""
    for start in range(0, len(deals), _TURN):
        turn = deals[start : start + _TURN]
        for rule_set, its_done in enumerate(done):
            yield rule_set, chain.from_iterable(its_done.gaps(turn))


def _rows(
    batch: Batch, decisions: Decisions, layouts: list[str], max_positions: int
) -> Iterator[Row]:
    """A batch's rows. A deal that the machine had no memory for gets none, to be tried again."""
    columns = zip(batch.deals, decisions.statuses, decisions.positions, layouts, strict=True)
    for deal, status, positions, layout in columns:
        if status != SearchStatus.NO_MEMORY:
            verdict = VERDICTS[status]
            limit = max_positions if verdict is Verdict.UNDECIDED else 0
            yield Row(batch.rule_set, deal, verdict, positions, limit, layout)


def _warn_of_memory(rules: Rules, batch: Batch, decisions: Decisions, has_file: bool) -> None:
    deal = batch.deals[decisions.statuses.index(SearchStatus.NO_MEMORY)]
    no_row = " It gets no row, so the next run tries it again." if has_file else ""
    warnings.warn(
        f"the machine ran out of memory on deal {deal} of {rules.name}, before the limit. "
        f"Such a deal counts as undecided.{no_row} Free some memory, or use fewer jobs",
        FreeCellWarning,
        stacklevel=3,
    )
