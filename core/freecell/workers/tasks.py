"""What all kinds of workers have in common: tasks, batches, and the outcome of a batch."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Event
from typing import Generic, NamedTuple, Protocol, TypeVar

from freecell.errors import ConfigError, FreeCellError, PluginError
from freecell.rules import Rules

Answer = TypeVar("Answer")

#: The work to do on some deals under some rules. It must be picklable, so that it can be sent to
#: another process. Once the event is set nobody wants its answer, and it should return soon.
Task = Callable[[Rules, Sequence[int], Event], Answer]


class WorkerError(FreeCellError):
    """A batch that the workers could not finish."""


class UnfitWorker(FreeCellError):
    """A worker that might give other answers than this process would.

    The text is the rest of a sentence that begins "the worker".
    """


class Batch(NamedTuple):
    """Some deals under one rule set, which a worker takes at once."""

    #: An index into the rule sets with which the workers were started.
    rule_set: int
    deals: Sequence[int]

    def describe(self) -> str:
        """The deals in words: "deal 5" or "deals 5-8"."""
        if len(self.deals) == 1:
            return f"deal {self.deals[0]}"
        return f"deals {self.deals[0]}-{self.deals[-1]}"


@dataclass(frozen=True)
class Finished(Generic[Answer]):
    """A task's answer for a batch, and how long it took."""

    answer: Answer
    seconds: float


@dataclass(frozen=True)
class RulesFailed:
    """A batch in which a hook raised, or dealt something that the rules refuse."""

    message: str


Outcome = Finished[Answer] | RulesFailed


class Workers(Protocol):
    """Threads, processes or a cluster."""

    @property
    def rule_sets(self) -> Sequence[Rules]:
        """The rules under which they can work."""

    def submit(self, task: Task[Answer], batch: Batch) -> Future[Outcome[Answer]]:
        """Have some worker call `run_task`."""

    def capacity(self) -> int:
        """How many batches can run at once."""

    def poll(self) -> None:
        """Notice workers that have joined or died. It must be called several times a second."""


def run_task(
    task: Task[Answer], rules: Rules, deals: Sequence[int], stop: Event
) -> Outcome[Answer]:
    """Do a batch, here and now. Every kind of worker ends up calling this."""
    began = time.perf_counter()
    try:
        answer = task(rules, deals, stop)
    except (PluginError, ConfigError) as error:
        return RulesFailed(str(error))
    return Finished(answer, time.perf_counter() - began)
