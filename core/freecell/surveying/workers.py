"""What a survey needs of its workers, and the usual ones: threads on this machine."""

import os
import threading
from array import array
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from freecell.errors import FreeCellError
from freecell.solver.outcome import Poll
from freecell.surveying.batches import Judged


class WorkerError(FreeCellError):
    """A batch that could not be sent or judged."""


@dataclass(frozen=True)
class Workers:
    #: Takes a rule set's index, and a batch of deals.
    submit: Callable[[int, "array[int]"], Future[Judged]]
    #: How many batches can be under way at once. A cluster's number changes.
    capacity: Callable[[], int]


def default_jobs(bytes_per_job: int) -> int:
    """A job for each core, unless that many could fill more than half of the memory."""
    jobs = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(AttributeError, ValueError, OSError):  # not every system tells
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        jobs = min(jobs, memory // 2 // bytes_per_job)
    return max(jobs, 1)


@contextmanager
def threads(jobs: int, work: Callable[[int, "array[int]", Poll], Judged]) -> Iterator[Workers]:
    """For work that needs little of the GIL, as the kernel's does."""
    stop = threading.Event()
    pool = ThreadPoolExecutor(jobs)
    try:
        yield Workers(
            lambda rules, batch: pool.submit(work, rules, batch, lambda _: stop.is_set()),
            lambda: jobs,
        )
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
