"""A Dask cluster's workers as they come and go: which are fit, and which batches they have."""

import threading
import time
import warnings
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, InvalidStateError, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

from freecell.errors import ConfigError, FreeCellWarning
from freecell.solver.outcome import MEGABYTE
from freecell.surveying.batches import Judged
from freecell.surveying.parcel import Parcel, UnfitWorker
from freecell.surveying.vetting import fault_of, judging, vetting
from freecell.surveying.workers import WorkerError

Result = TypeVar("Result")

NO_ANSWER = (OSError, ValueError, TypeError, RuntimeError, CancelledError)
_SILENT_SECONDS = 30.0  # after which a scheduler is given up for lost
_VETTING_SECONDS = 5.0  # after which the work begins without a worker that is slow to answer
_ROLL_CALL_SECONDS = 1.0
#: How often a batch may be left with no worker before it is taken to be what ends them.
_MOST_LOSSES = 3


def gone(address: str) -> ConfigError:
    return ConfigError(f"the Dask scheduler at {address} has stopped answering")


def within(seconds: float, call: Callable[[], Result]) -> Result:
    """Dask's own timeouts do not cover a peer that accepts a connection and then says nothing."""
    outcome = _begin(call)
    if not wait([outcome], seconds).done:
        raise TimeoutError(f"no reply in {seconds:g} seconds")
    return outcome.result()


def _begin(call: Callable[[], Result]) -> Future[Result]:
    """Unlike an executor's, this thread does not hold up the program's end."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


@dataclass
class _Worker:
    address: str
    threads: int
    #: In bytes; 0 for no limit.
    memory: int
    #: It ends in an exception if the worker is unfit.
    vetting: Future[Any]
    paused: bool = False

    @property
    def fit(self) -> bool:
        return self.vetting.done() and not self.vetting.exception()

    @property
    def fault(self) -> str | None:
        error = self.vetting.exception() if self.vetting.done() else None
        if error is None or isinstance(error, OSError):  # one that is cut off is about to leave
            return None
        return f"the worker at {self.address} {fault_of(error)}"


@dataclass
class _Batch:
    parcel: Parcel
    deals: "array[int]"
    result: Future[Judged] = field(default_factory=Future)
    #: The latest try, and the workers that it may run on.
    attempt: Future[Judged] = field(default_factory=Future)
    workers: frozenset[str] = frozenset()
    losses: int = 0

    def settle(self, attempt: Future[Judged]) -> None:
        if not attempt.cancelled() and not attempt.exception():
            with suppress(InvalidStateError):  # an attempt that was given up may end after all
                self.result.set_result(attempt.result())


class Crew:
    """Gives work only to workers that have been vetted.

    Dask moves a lost worker's batches to the others that were fit when each was sent. A batch
    that is left with none of them is sent again from here.
    """

    def __init__(
        self, client: Any, address: str, parcels: Sequence[Parcel], bytes_per_job: int
    ) -> None:
        self._client = client
        self._address = address
        self._parcels = parcels
        self._bytes_per_job = bytes_per_job
        self._workers: dict[str, _Worker] = {}
        self._fit: frozenset[str] = frozenset()
        self._batches: list[_Batch] = []
        self._said: set[str] = set()
        self._due = 0.0
        self._call_roll()
        wait([worker.vetting for worker in self._workers.values()], _VETTING_SECONDS)
        self.capacity()

    def submit(self, rules: int, deals: "array[int]") -> Future[Judged]:
        batch = _Batch(self._parcels[rules], deals)
        self._batches.append(batch)
        self._send(batch)
        return batch.result

    def capacity(self) -> int:
        """The fit workers' threads. Now and then this first sees to whatever has changed."""
        if time.monotonic() >= self._due:
            lost = self._call_roll()
            self._sort_out()
            self._batches = [batch for batch in self._batches if not batch.result.done()]
            for batch in self._batches:
                self._look_after(batch, lost)
            self._due = time.monotonic() + _ROLL_CALL_SECONDS
        return max(sum(self._workers[address].threads for address in self._fit), 1)

    def _call_roll(self) -> list[_Worker]:
        """Begin to vet the newcomers, and return the workers that have left."""
        if self._client.status != "running":
            raise gone(self._address)
        try:
            present = within(_SILENT_SECONDS, partial(self._client.scheduler_info, -1))["workers"]
        except NO_ANSWER as error:
            raise gone(self._address) from error
        for address, facts in present.items():
            if address not in self._workers:
                vet = _begin(partial(self._client.run, *vetting(self._parcels), workers=[address]))
                memory = facts["memory_limit"] or 0
                self._workers[address] = _Worker(address, facts["nthreads"], memory, vet)
            self._workers[address].paused = facts["status"] == "paused"
        return [self._workers.pop(address) for address in self._workers.keys() - present.keys()]

    def _sort_out(self) -> None:
        workers = self._workers.values()
        self._fit = frozenset(worker.address for worker in workers if worker.fit)
        faults = [fault for worker in workers if (fault := worker.fault)]
        if not workers:
            self._warn(f"the scheduler at {self._address} has no workers; waiting for some")
        elif len(faults) == len(workers):
            raise ConfigError(*faults, f"no worker at {self._address} is fit for this survey")
        for fault in faults:
            self._warn(f"{fault}; it gets no work")
        for worker in workers:
            if worker.paused:
                self._warn(self._short_of_memory(worker, "is paused for lack of memory"))

    def _look_after(self, batch: _Batch, lost: list[_Worker]) -> None:
        if batch.attempt.cancelled():
            raise gone(self._address)
        error = batch.attempt.exception() if batch.attempt.done() else None
        killed = isinstance(error, import_module("distributed").KilledWorker)
        if isinstance(error, UnfitWorker | ImportError):
            raise ConfigError(f"a worker that was restarted {fault_of(error)}")
        if error and not killed:
            batch.result.set_exception(error)
            return
        for worker in lost:
            if 0 < worker.memory < worker.threads * self._bytes_per_job:
                self._warn(self._short_of_memory(worker, "is gone, perhaps killed for memory"))
        if killed or not batch.workers & self._fit:
            batch.losses += bool(lost)
            if killed or batch.losses >= _MOST_LOSSES:
                raise WorkerError(
                    f"one worker after another was lost on deals {batch.deals[0]}-{batch.deals[-1]}"
                    f" of {batch.parcel.name}, most likely killed for memory: each thread may take "
                    f"{_megabytes(self._bytes_per_job)}. Allow that, or lower the limit"
                )
            self._send(batch)

    def _send(self, batch: _Batch) -> None:
        batch.workers = self._fit
        if self._fit:
            executor = self._client.get_executor(pure=False, workers=list(self._fit))
            batch.attempt = executor.submit(*judging(batch.parcel, batch.deals))
            batch.attempt.add_done_callback(batch.settle)

    def _short_of_memory(self, worker: _Worker, fate: str) -> str:
        needed = _megabytes(worker.threads * self._bytes_per_job)
        return (
            f"the worker at {worker.address} {fate}: it is allowed {_megabytes(worker.memory)}, "
            f"and at this limit its search may take {needed}"
        )

    def _warn(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            warnings.warn(message, FreeCellWarning, stacklevel=1)


def _megabytes(size: int) -> str:
    return f"{size / MEGABYTE:,.0f} MB"
