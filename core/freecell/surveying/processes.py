"""Judging batches in child processes, for work that needs the GIL.

`multiprocessing` would either fork, which can deadlock a caller that has threads, or run the
caller's script again. loky does neither, but its workers and its two resource trackers outlive a
parent that is killed, and it takes 50 ms to import. A bare interpreter on two pipes is enough.
"""

import os
import pickle
import subprocess
import sys
import warnings
from array import array
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from queue import LifoQueue

from freecell.errors import FreeCellWarning
from freecell.solver.outcome import Poll
from freecell.surveying.batches import Judge, Judged
from freecell.surveying.parcel import Parcel, UnfitWorker, pack
from freecell.surveying.workers import WorkerError, Workers, threads

# Imports leave no garbage, and looking for it would take a fifth of their time.
_START = (
    "import gc, sys; sys.path[:] = sys.argv[1:]; gc.disable(); "
    f"from {__name__} import serve; gc.freeze(); gc.enable(); serve()"
)


class _Child:
    def __init__(self) -> None:
        # In a group of its own it does not hear Ctrl+C, which is the parent's to act on.
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._batches, self._results = self._process.stdin, self._process.stdout

    def run(self, work: Callable[[], Judged]) -> Judged:
        try:
            pickle.dump(work, self._batches)
            self._batches.flush()
            outcome: Judged | BaseException = pickle.load(self._results)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise ChildProcessError("its process ended early; was memory short?") from error
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self._process.wait()
        self._results.close()
        with suppress(OSError):  # it may hold a batch that nobody is left to read
            self._batches.close()


@contextmanager
def processes(jobs: int, judges: Sequence[Judge]) -> Iterator[Workers]:
    """Rules that the children cannot load alike are judged in this process, with a warning."""
    idle: LifoQueue[_Child] = LifoQueue()
    parcels: dict[int, Parcel] = {}

    def keep_here(rules: int, unfit: UnfitWorker) -> None:
        parcels.pop(rules, None)
        message = f"a worker process {unfit}, so this one does the work, which may be slower"
        warnings.warn(message, FreeCellWarning, stacklevel=1)

    def ask(rules: int, batch: "array[int]", poll: Poll) -> Judged:
        if parcel := parcels.get(rules):
            child = idle.get()
            try:
                return child.run(partial(parcel, batch))
            except UnfitWorker as unfit:
                keep_here(rules, unfit)
            finally:
                idle.put(child)
        return judges[rules](batch, poll)

    # Leaving kills the children, which frees the threads that wait on them, and then the pipes.
    with ExitStack() as closing, threads(jobs, ask) as workers, ExitStack() as killing:
        for _ in range(jobs):
            try:
                child = _Child()
            except OSError as error:
                raise WorkerError(f"{jobs} workers cannot be started: {error.strerror}") from error
            closing.callback(child.close)
            killing.callback(child.kill)
            idle.put(child)
        for rules, judge in enumerate(judges):
            try:
                parcels[rules] = pack(judge)
            except UnfitWorker as unfit:
                keep_here(rules, unfit)
        yield workers


def serve() -> None:
    """A child's life. It reads on while it judges, so that it ends as soon as its parent does."""
    # The pipes leave the standard streams, where a plugin's print() would spoil them.
    batches, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def reply(work: Future[Judged]) -> None:
        with suppress(OSError):
            pickle.dump(work.exception() or work.result(), results)
            results.flush()

    pool = ThreadPoolExecutor(1)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            pool.submit(pickle.load(batches)).add_done_callback(reply)
    os._exit(0)
