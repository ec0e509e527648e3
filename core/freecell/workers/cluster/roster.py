"""A cluster's workers as they join and leave, and which of them are fit for the work."""

import warnings
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import partial

from freecell.errors import ConfigError, FreeCellWarning
from freecell.solver.outcome import MEGABYTE
from freecell.workers.cluster.connection import Scheduler, in_background
from freecell.workers.cluster.fitness import check_worker, describe_unfitness
from freecell.workers.packed_rules import PackedRules

#: After this long the work begins without the workers whose check is still under way.
_FIRST_CHECKS_SECONDS = 5.0


@dataclass(frozen=True)
class Worker:
    """One of Dask's worker processes."""

    address: str
    threads: int
    #: The bytes that Dask allows it, or 0 for no limit.
    memory_limit: int
    #: Its check, which runs in the background and raises if the worker is unfit.
    check: Future[None]

    @property
    def is_fit(self) -> bool:
        return self.check.done() and self.check.exception() is None

    @property
    def fault(self) -> str | None:
        """Why it is unfit, if its check has shown that it is."""
        error = self.check.exception() if self.check.done() else None
        if error is None or isinstance(error, OSError):  # one that is cut off is about to leave
            return None
        return f"the worker at {self.address} {describe_unfitness(error)}"


class Roster:
    """Checks each worker once, when it is first seen, and warns of those that are in trouble."""

    def __init__(
        self, scheduler: Scheduler, rule_sets: Sequence[PackedRules], bytes_per_job: int
    ) -> None:
        self._scheduler = scheduler
        self._rule_sets = rule_sets
        self._bytes_per_job = bytes_per_job
        self._present: dict[str, Worker] = {}
        self._warned: set[str] = set()
        #: The workers that were present and had passed their check at the last `update`.
        self.fit: list[Worker] = []
        self._ask_scheduler()
        wait([worker.check for worker in self._present.values()], _FIRST_CHECKS_SECONDS)

    def update(self) -> list[Worker]:
        """Catch up with the scheduler, and return the workers that have left since the last time.

        Raises `ConfigError` if the scheduler is lost, or if it has workers and all are unfit.
        """
        departed = self._ask_scheduler()
        for worker in departed:
            if self.may_lack_memory(worker):
                self._warn_of_memory(worker, "is gone, perhaps killed for memory")

        present = list(self._present.values())
        self.fit = [worker for worker in present if worker.is_fit]
        faults = [worker.fault for worker in present if worker.fault]
        address = self._scheduler.address
        if not present:
            self._warn_once(f"the scheduler at {address} has no workers; waiting for some")
        elif len(faults) == len(present):
            raise ConfigError(*faults, f"no worker at {address} is fit for this survey")
        for fault in faults:
            self._warn_once(f"{fault}; it gets no work")
        return departed

    def may_lack_memory(self, worker: Worker) -> bool:
        """Whether Dask allows a worker less than its searches may take."""
        return 0 < worker.memory_limit < worker.threads * self._bytes_per_job

    def _ask_scheduler(self) -> list[Worker]:
        """Begin the check of each newcomer, and drop and return the workers that have left."""
        listed = self._scheduler.workers()
        for address, facts in listed.items():
            if address not in self._present:
                check = partial(check_worker, self._scheduler.client, address, self._rule_sets)
                self._present[address] = Worker(
                    address, facts["nthreads"], facts["memory_limit"] or 0, in_background(check)
                )
            if facts["status"] == "paused":
                self._warn_of_memory(self._present[address], "is paused for lack of memory")
        departed = [address for address in self._present if address not in listed]
        return [self._present.pop(address) for address in departed]

    def _warn_of_memory(self, worker: Worker, what_happened: str) -> None:
        allowed = megabytes(worker.memory_limit)
        needed = megabytes(worker.threads * self._bytes_per_job)
        self._warn_once(
            f"the worker at {worker.address} {what_happened}: it is allowed {allowed}, "
            f"and at this limit its search may take {needed}"
        )

    def _warn_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            warnings.warn(message, FreeCellWarning, stacklevel=1)


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:,.0f} MB"
