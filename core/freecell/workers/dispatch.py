"""Handing batches of deals to workers, and taking back their answers in order."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from threading import Event

from freecell.engine.deals import check_deal
from freecell.errors import BoardError
from freecell.plugins.diagnostics.findings import explain
from freecell.workers.tasks import (
    Answer,
    Batch,
    Finished,
    Outcome,
    RulesFailed,
    Task,
    WorkerError,
    Workers,
)

#: A batch should take about this long: sending it then costs little, and progress is smooth.
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 4096
#: One batch to run and one to follow it, so that no worker waits for this thread.
_UNFINISHED_PER_WORKER = 2
#: Finished batches wait behind a slow one, so that answers come in the same order whatever the
#: workers do. This many for each worker may wait, which is about a minute's work.
_WAITING_PER_WORKER = 600
_TICK_SECONDS = 0.1


def deal_range(first: int, last: int) -> range:
    """Deals `first` to `last`. Raises `BoardError` if either is no deal, or they run backwards."""
    deals = range(check_deal(first), check_deal(last) + 1)
    if not deals:
        raise BoardError(f"the range {first}-{last} runs backwards")
    return deals


def dispatch(
    workers: Workers,
    task: Task[Answer],
    todo: Iterable[tuple[int, Iterable[int]]],
    tick: Callable[[], bool | None],
) -> Iterator[tuple[Batch, Answer]]:
    """Run `task` on each (rule set, deals) of `todo`, and yield the answers in that order.

    `todo` is read only as far as there is room for work, so it may be of any length. `tick` is
    called at least ten times a second, whether or not answers come. If it returns True, no more
    answers are yielded.

    A failure is raised in its turn, once the deals before it are answered: a plugin's as its own
    error, and any other, such as a worker's death, as a `WorkerError`.
    """
    sizes = [_BatchSize() for _ in workers.rule_sets]
    upcoming = _batches(todo, sizes)
    in_order: deque[tuple[Batch, Future[Outcome[Answer]]]] = deque()
    unfinished: dict[Future[Outcome[Answer]], Batch] = {}
    while True:
        workers.poll()
        capacity = workers.capacity()
        room = min(
            _UNFINISHED_PER_WORKER * capacity - len(unfinished),
            _WAITING_PER_WORKER * capacity - len(in_order),
        )
        for batch in islice(upcoming, max(room, 0)):
            future = workers.submit(task, batch)
            unfinished[future] = batch
            in_order.append((batch, future))
        if not in_order:
            return

        for future in wait(unfinished, _TICK_SECONDS, FIRST_COMPLETED).done:
            batch = unfinished.pop(future)
            outcome = None if future.exception() else future.result()
            if isinstance(outcome, Finished):
                sizes[batch.rule_set].record(len(batch.deals), outcome.seconds)

        while in_order and in_order[0][1] not in unfinished:
            batch, future = in_order.popleft()
            outcome = _outcome_or_raise(future)
            if isinstance(outcome, Finished):
                yield batch, outcome.answer
            else:
                yield from _repeat_the_failure(workers, task, batch, outcome)
        if tick():
            return


class _BatchSize:
    """How many of one rule set's deals make a batch, going by the time that they have taken."""

    def __init__(self) -> None:
        self._deals = 0
        self._seconds = 0.0

    def record(self, deals: int, seconds: float) -> None:
        self._deals += deals
        self._seconds += seconds

    def current(self) -> int:
        if not self._seconds:
            return 1
        fitting = int(_BATCH_SECONDS * self._deals / self._seconds)
        # The first few deals may be quick by luck, so the size grows by steps.
        return max(1, min(fitting, 4 * self._deals, _LARGEST_BATCH))


def _batches(todo: Iterable[tuple[int, Iterable[int]]], sizes: list[_BatchSize]) -> Iterator[Batch]:
    for rule_set, deals in todo:
        remaining = iter(deals)
        while taken := array("Q", islice(remaining, sizes[rule_set].current())):
            yield Batch(rule_set, taken)


def _outcome_or_raise(future: Future[Outcome[Answer]]) -> Outcome[Answer]:
    try:
        return future.result()
    except WorkerError:
        raise
    except Exception as error:
        raise WorkerError(f"a worker failed with {explain(error)}") from error


def _repeat_the_failure(
    workers: Workers, task: Task[Answer], batch: Batch, failure: RulesFailed
) -> Iterator[tuple[Batch, Answer]]:
    """Do a failed batch in this process, a deal at a time. It always ends by raising.

    That saves the deals before the one at fault, and gives the plugin's error its traceback.
    """
    rules = workers.rule_sets[batch.rule_set]
    for deal in batch.deals:
        yield Batch(batch.rule_set, [deal]), task(rules, [deal], Event())
    raise WorkerError(
        f"{rules.name} failed on {batch.describe()} in a worker, though not when tried again "
        f"here: {failure.message}"
    )
