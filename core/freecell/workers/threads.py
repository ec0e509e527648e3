"""Workers that are threads of this process."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

from freecell.rules import Rules
from freecell.workers.tasks import Answer, Batch, Outcome, Task, run_task


class ThreadWorkers:
    """For work that needs little of the GIL, as the kernel's does. Call `close` at the end."""

    def __init__(self, rule_sets: Sequence[Rules], jobs: int) -> None:
        self.rule_sets = rule_sets
        self._jobs = jobs
        self._stop = Event()
        self._pool = ThreadPoolExecutor(jobs)

    def submit(self, task: Task[Answer], batch: Batch) -> Future[Outcome[Answer]]:
        return self._pool.submit(self._run, task, batch)

    def capacity(self) -> int:
        return self._jobs

    def poll(self) -> None:
        """Nothing to do: a thread does not die, and a child's death is seen by its thread."""

    def close(self) -> None:
        """Drop the batches that have not begun, stop those that have, and wait for the threads."""
        self._stop.set()
        self._pool.shutdown(cancel_futures=True)

    def _run(self, task: Task[Answer], batch: Batch) -> Outcome[Answer]:
        """Do a batch. This runs in one of the threads."""
        return run_task(task, self.rule_sets[batch.rule_set], batch.deals, self._stop)
