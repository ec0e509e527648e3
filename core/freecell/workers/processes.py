"""Workers that are child processes, for work that needs the GIL.

`multiprocessing` would either fork, which can deadlock a caller that has threads, or run the
caller's script again. loky does neither, but its workers and its two resource trackers outlive a
parent that is killed, and it takes 50 ms to import. A bare interpreter on two pipes is enough.
"""

import os
import pickle
import subprocess
import sys
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Lock
from typing import NoReturn

from freecell.errors import FreeCellWarning
from freecell.rules import Rules
from freecell.workers.packed_rules import PackedRules, pack, run_packed
from freecell.workers.tasks import Answer, Batch, Outcome, Task, UnfitWorker, WorkerError
from freecell.workers.threads import ThreadWorkers

# Imports leave no garbage, and looking for it would take a fifth of their time.
_CHILD_PROGRAM = (
    "import gc, sys; sys.path[:] = sys.argv[1:]; gc.disable(); "
    f"from {__name__} import serve; gc.freeze(); gc.enable(); serve()"
)


class ProcessWorkers(ThreadWorkers):
    """Each thread hands its batch to a child process, and waits for the outcome.

    A child is started only when a batch finds none idle. Rules that cannot be sent to a child, or
    that come out otherwise there, are worked on by the threads themselves, with a warning. If a
    child dies, its batch ends in a `WorkerError`.
    """

    def __init__(self, rule_sets: Sequence[Rules], jobs: int) -> None:
        super().__init__(rule_sets, jobs)
        #: Guards the two lists, and keeps a child from starting while `close` ends the others.
        self._lock = Lock()
        self._children: list[_Child] = []
        self._idle: list[_Child] = []
        #: By rule set, for those that go to the children.
        self._packed: dict[int, PackedRules] = {}
        for rule_set, rules in enumerate(rule_sets):
            try:
                self._packed[rule_set] = pack(rules)
            except UnfitWorker as reason:
                self._keep_in_threads(rule_set, reason)

    def close(self) -> None:
        # Killing the children comes first: it frees the threads that wait for them.
        with self._lock:
            self._stop.set()
            for child in self._children:
                child.kill()
        super().close()
        for child in self._children:
            child.close()

    def _run(self, task: Task[Answer], batch: Batch) -> Outcome[Answer]:
        packed = self._packed.get(batch.rule_set)
        if packed is None:
            return super()._run(task, batch)
        child = self._take_child()
        try:
            return child.call(partial(run_packed, task, packed, batch.deals))
        except UnfitWorker as reason:
            self._keep_in_threads(batch.rule_set, reason)
            return super()._run(task, batch)
        except ChildProcessError as error:
            raise WorkerError(
                f"a worker process ended early ({error}) on {batch.describe()} of {packed.name}. "
                "If memory was short, use fewer jobs or a lower limit"
            ) from error
        finally:
            if child.is_alive:
                with self._lock:
                    self._idle.append(child)

    def _take_child(self) -> "_Child":
        """An idle child, or else a new one."""
        with self._lock:
            if self._stop.is_set():
                raise WorkerError("the workers have been closed")
            if self._idle:
                return self._idle.pop()
            try:
                child = _Child()
            except OSError as error:
                raise WorkerError(
                    f"a worker process cannot be started: {error.strerror}. Use fewer jobs"
                ) from error
            self._children.append(child)
            return child

    def _keep_in_threads(self, rule_set: int, reason: UnfitWorker) -> None:
        self._packed.pop(rule_set, None)
        message = f"a worker process {reason}, so this one does the work, which may be slower"
        warnings.warn(message, FreeCellWarning, stacklevel=1)


class _Child:
    """A Python process that runs `serve`, and the two pipes to it."""

    def __init__(self) -> None:
        # In a group of its own it does not hear Ctrl+C, which is the parent's to act on.
        self._process = subprocess.Popen(
            [sys.executable, "-c", _CHILD_PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._requests = self._process.stdin
        self._replies = self._process.stdout

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: Callable[[], Answer]) -> Answer:
        """Call a function in the child, and return or raise what it does.

        Raises `ChildProcessError` if the child dies.
        """
        try:
            pickle.dump(function, self._requests)
            self._requests.flush()
            reply: Answer | BaseException = pickle.load(self._replies)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.kill()  # in case only its pipe is broken
            status = self._process.wait()
            how = f"killed by signal {-status}" if status < 0 else f"exit status {status}"
            raise ChildProcessError(how) from error
        if isinstance(reply, BaseException):
            raise reply
        return reply

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        """Release the process and its pipes, once it has been killed."""
        self._process.wait()
        self._replies.close()
        with suppress(OSError):  # the pipe may hold a request that nobody is left to read
            self._requests.close()


def serve() -> NoReturn:
    """A child's main program: call each function that the parent sends, and send back the result.

    The calls run in a second thread. This one goes on reading, so the child ends as soon as the
    parent's end of the pipe closes, even if the parent was killed in the middle of a search.
    """
    # The pipes are taken off the standard streams, where anything else that reads or prints
    # would spoil them.
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(call: Future[object]) -> None:
        with suppress(OSError):  # the parent has gone
            pickle.dump(call.exception() or call.result(), replies)
            replies.flush()

    second_thread = ThreadPoolExecutor(1)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            function = pickle.load(requests)
            second_thread.submit(function).add_done_callback(reply)
    os._exit(0)
