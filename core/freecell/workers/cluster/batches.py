"""Sending batches to a cluster's fit workers, and sending them again when workers die.

A batch is sent with a list of the workers that may run it: those that are fit at the time. When
a worker dies:

1. Dask moves its batches to other workers on their lists. Usually that is all.
2. If nobody on a batch's list is left, Dask would hold it for ever. Within a second
   `poll` notices, and sends it again with a new list. With no fit worker, it waits.
3. A batch that keeps losing its workers is taken to be what kills them, and ends the work with a
   `WorkerError` that names its deals. Dask counts the deaths of step 1, and we those of step 2.
"""

import pickle
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from freecell.errors import ConfigError
from freecell.rules import Rules
from freecell.solver.searchers import warn_if_slow
from freecell.workers.cluster.connection import Scheduler, connect
from freecell.workers.cluster.fitness import (
    describe_unfitness,
    pickled_call,
    run_if_fit,
    this_build,
)
from freecell.workers.cluster.roster import Roster, Worker, megabytes
from freecell.workers.packed_rules import PackedRules, pack
from freecell.workers.tasks import Answer, Batch, Outcome, Task, UnfitWorker, WorkerError, Workers

_UPDATE_SECONDS = 1.0
#: How often a batch may lose all of its workers before it is taken to be what kills them.
_MOST_LOSSES = 3


@contextmanager
def cluster_workers(
    address: str, rule_sets: Sequence[Rules], bytes_per_job: int
) -> Iterator[Workers]:
    """The workers of the Dask scheduler at an address, for a `with` block.

    Raises `ConfigError` if the rules cannot be sent, the scheduler does not answer, or it has
    only unfit workers.
    """
    warn_if_slow()
    try:
        packed = [pack(rules) for rules in rule_sets]
    except UnfitWorker as error:
        advice = "leave that out of the plugin, or install it as a package on every worker"
        raise ConfigError(f"a cluster {error}; {advice}") from error
    with connect(address) as scheduler:
        yield ClusterWorkers(scheduler, rule_sets, packed, bytes_per_job)


@dataclass
class _PendingBatch:
    """A batch that has been submitted and has no outcome yet."""

    batch: Batch
    #: What a worker is to do, as `pickled_call` gives it.
    call: bytes
    #: What `submit` returned. It is set by whichever attempt succeeds first.
    outcome: Future[Any] = field(default_factory=Future)
    #: Dask's future for the latest attempt; None until there has been a fit worker to try.
    attempt: Future[Any] | None = None
    #: The addresses at which that attempt may run.
    allowed: frozenset[str] = frozenset()
    #: How often all of those workers have died.
    losses: int = 0

    def take_outcome(self, attempt: Future[Any]) -> None:
        """Dask calls this when an attempt ends. A failed one is left for `_look_after`."""
        if not attempt.cancelled() and attempt.exception() is None:
            with suppress(InvalidStateError):  # an attempt that was given up may end after all
                self.outcome.set_result(attempt.result())


class ClusterWorkers:
    """The `Workers` of a Dask cluster."""

    def __init__(
        self,
        scheduler: Scheduler,
        rule_sets: Sequence[Rules],
        packed: Sequence[PackedRules],
        bytes_per_job: int,
    ) -> None:
        self.rule_sets = rule_sets
        self._scheduler = scheduler
        self._packed = packed
        self._bytes_per_job = bytes_per_job
        self._roster = Roster(scheduler, packed, bytes_per_job)
        self._pending: list[_PendingBatch] = []
        self._last_departed: Worker | None = None
        self._next_update = 0.0
        self.poll()

    def submit(self, task: Task[Answer], batch: Batch) -> Future[Outcome[Answer]]:
        packed = self._packed[batch.rule_set]
        call = pickled_call(run_if_fit, this_build(), task, packed, batch.deals)
        pending = _PendingBatch(batch, call)
        self._pending.append(pending)
        self._send(pending)
        return pending.outcome

    def capacity(self) -> int:
        return max(1, sum(worker.threads for worker in self._roster.fit))

    def poll(self) -> None:
        """See which workers have joined or died, and what that means for each pending batch."""
        if time.monotonic() < self._next_update:
            return
        departed = self._roster.update()
        if departed:
            self._last_departed = departed[-1]
        self._pending = [pending for pending in self._pending if not pending.outcome.done()]
        for pending in self._pending:
            self._look_after(pending)
        self._next_update = time.monotonic() + _UPDATE_SECONDS

    def _look_after(self, pending: _PendingBatch) -> None:
        """Deal with a batch whose attempt has failed, or that has no worker left to run it."""
        error = None
        if pending.attempt is not None and pending.attempt.done():
            if pending.attempt.cancelled():
                raise self._scheduler.stopped_answering()
            error = pending.attempt.exception()
        if isinstance(error, import_module("distributed").KilledWorker):
            raise self._kills_its_workers(pending.batch)
        if isinstance(error, UnfitWorker | ImportError):
            raise ConfigError(f"a worker that was restarted {describe_unfitness(error)}")
        if error is not None:
            pending.outcome.set_exception(error)
            return
        if any(worker.address in pending.allowed for worker in self._roster.fit):
            return
        if pending.allowed:  # otherwise it has only been waiting for a fit worker
            pending.losses += 1
        if pending.losses >= _MOST_LOSSES:
            raise self._kills_its_workers(pending.batch)
        self._send(pending)

    def _send(self, pending: _PendingBatch) -> None:
        """Make an attempt on the workers that are fit now, if there are any."""
        pending.allowed = frozenset(worker.address for worker in self._roster.fit)
        if not pending.allowed:
            return
        executor = self._scheduler.client.get_executor(pure=False, workers=list(pending.allowed))
        try:
            pending.attempt = executor.submit(pickle.loads, pending.call)
        except Exception as error:  # Dask raises a bare one if the connection has just closed
            raise WorkerError(f"the scheduler did not take a batch: {error}") from error
        pending.attempt.add_done_callback(pending.take_outcome)

    def _kills_its_workers(self, batch: Batch) -> WorkerError:
        name = self._packed[batch.rule_set].name
        what = f"one worker after another was lost on {batch.describe()} of {name}"
        need = f"each thread may take {megabytes(self._bytes_per_job)}"
        if self._last_departed and self._roster.may_lack_memory(self._last_departed):
            return WorkerError(
                f"{what}, most likely killed for memory: {need}. Allow that, or lower the limit"
            )
        return WorkerError(f"{what}. Their logs may say why; {need}")
