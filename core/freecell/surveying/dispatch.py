"""Handing out batches, and taking back their results in order."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from itertools import islice

from freecell.errors import PluginError
from freecell.plugins.diagnostics.findings import explain
from freecell.surveying.batches import Judge, Judged
from freecell.surveying.workers import WorkerError, Workers

_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 4096
#: Finished batches wait behind a slow one, so that rows come out in the same order whatever the
#: workers do. This many a worker may wait, which is about a minute's work.
_WAITING_PER_WORKER = 600
_TICK_SECONDS = 0.1


class _Sizer:
    """Fits batches to the time that one rule set's deals have taken, growing them by steps."""

    def __init__(self) -> None:
        self._deals = 0
        self._seconds = 0.0

    def record(self, judged: Judged) -> None:
        self._deals += len(judged.deals)
        self._seconds += judged.seconds

    def size(self) -> int:
        fitting = self._deals * _BATCH_SECONDS / self._seconds if self._seconds else 4
        return max(1, min(int(fitting), 4 + 4 * self._deals, _LARGEST_BATCH))


def dispatch(
    workers: Workers,
    judges: Sequence[Judge],
    todo: Iterable[tuple[int, Iterator[int]]],
    tick: Callable[[], object],
) -> Iterator[tuple[int, Judged]]:
    """Judge each (rule set, deals) of `todo`, yielding results in that order.

    `todo` is read only as far as there is room for work. `tick` is called while nothing comes.
    If a plugin fails to deal, the deals before that one are still judged.
    """
    sizers = [_Sizer() for _ in judges]

    def batches() -> Iterator[tuple[int, "array[int]"]]:
        for rules, deals in todo:
            while batch := array("Q", islice(deals, sizers[rules].size())):
                yield rules, batch

    upcoming = batches()
    in_order: deque[tuple[int, Future[Judged]]] = deque()
    running: dict[Future[Judged], int] = {}
    while True:
        capacity = workers.capacity()
        room = min(2 * capacity - len(running), _WAITING_PER_WORKER * capacity - len(in_order))
        for rules, batch in islice(upcoming, max(room, 0)):
            with _blaming_the_worker():
                future = workers.submit(rules, batch)
            running[future] = rules
            in_order.append((rules, future))
        if not in_order:
            break
        for future in wait(running, _TICK_SECONDS, FIRST_COMPLETED).done:
            with _blaming_the_worker():
                sizers[running.pop(future)].record(future.result())
        while in_order and in_order[0][1] not in running:
            rules, future = in_order.popleft()
            judged = future.result()
            yield rules, judged
            if judged.misdeal:
                number, reason = judged.misdeal
                judges[rules].rules.deal(number)  # here, the plugin's error has its traceback
                raise WorkerError(f"deal {number} can be dealt here, but not by a worker: {reason}")
        tick()


@contextmanager
def _blaming_the_worker() -> Iterator[None]:
    try:
        yield
    except (WorkerError, PluginError):  # a foundation rule is asked only as the search needs it
        raise
    except Exception as error:
        raise WorkerError(f"a worker failed with {explain(error)}") from error
