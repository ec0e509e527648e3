"""Running slow work, such as a search, without holding up the screen."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import TypeVar

from textual.message import Message
from textual.widget import Widget

from freecell import FreeCellError

Result = TypeVar("Result")


class JobFailed(Message):
    """Work in the background has raised an error that the player should see."""

    def __init__(self, error: FreeCellError) -> None:
        super().__init__()
        self.error = error


class BackgroundJob:
    """One job at a time for a widget. The result of a job that was stopped is thrown away."""

    def __init__(self, owner: Widget) -> None:
        self._owner = owner
        self._stop = Event()
        #: True from `start` until the job has finished or is stopped.
        self.running = False

    def start(self, work: Callable[[Event], Result], then: Callable[[Result], object]) -> None:
        """Stop the last job, call `work` in a thread, and then `then` on the screen's own thread.

        A thread cannot be cancelled, so `work` is given an event that tells it to end. If it raises
        a `FreeCellError`, the owner posts `JobFailed`.
        """
        self.stop()
        stop = self._stop = Event()
        self.running = True

        def finish(last_step: Callable[[], object]) -> None:
            if not stop.is_set():
                self.running = False
                last_step()

        def run() -> None:
            last_step: Callable[[], object]
            try:
                last_step = partial(then, work(stop))
            except FreeCellError as error:
                last_step = partial(self._fail, error)
            except MemoryError:
                last_step = partial(self._fail, FreeCellError("out of memory"))
            self._owner.call_later(finish, last_step)

        self._owner.run_worker(run, thread=True)

    def stop(self) -> None:
        """End the job, if there is one. The owner must call this when it is unmounted."""
        self._stop.set()
        self.running = False

    def _fail(self, error: FreeCellError) -> None:
        self._owner.post_message(JobFailed(error))
