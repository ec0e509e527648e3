"""The connection to a Dask scheduler."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any

from freecell.errors import ConfigError
from freecell.workers.tasks import Answer, WorkerError

_CONNECT_SECONDS = 4.0
#: After this long with no reply, a scheduler is given up for lost.
_REPLY_SECONDS = 30.0
#: What Dask raises for an address that is malformed, unreachable or not a scheduler's.
_NO_ANSWER = (OSError, ValueError, TypeError, RuntimeError, AssertionError, CancelledError)


class Scheduler:
    """A connected Dask client, and the address to name in messages."""

    def __init__(self, client: Any, address: str) -> None:
        self.client = client
        self.address = address

    @property
    def is_connected(self) -> bool:
        return bool(self.client.status == "running")

    def workers(self) -> dict[str, dict[str, Any]]:
        """What Dask knows of each worker, by address. Raises `ConfigError` if it does not say."""
        if not self.is_connected:
            raise self.stopped_answering()
        try:
            info = _within(_REPLY_SECONDS, partial(self.client.scheduler_info, n_workers=-1))
        except _NO_ANSWER as error:
            raise self.stopped_answering() from error
        return dict(info["workers"])

    def stopped_answering(self) -> ConfigError:
        return ConfigError(f"the Dask scheduler at {self.address} has stopped answering")


@contextmanager
def connect(address: str) -> Iterator[Scheduler]:
    """Connect for a `with` block. Raises `ConfigError` without Dask, or if no scheduler answers."""
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise ConfigError(
            'a scheduler needs Dask: run pip install ".[cluster]" in your clone of freecell'
        ) from error
    # Dask's own timeout is the shorter, since its message says more.
    open_client = partial(
        distributed.Client, address, timeout=0.75 * _CONNECT_SECONDS, set_as_default=False
    )
    with _quiet_logs():
        try:
            scheduler = Scheduler(_within(_CONNECT_SECONDS, open_client), address)
        except _NO_ANSWER as error:
            raise ConfigError(f"no Dask scheduler answers at {address}: {error}") from error
        try:
            yield scheduler
        except WorkerError as error:
            if not scheduler.is_connected:  # then no worker is to blame
                raise scheduler.stopped_answering() from error
            raise
        finally:
            with suppress(*_NO_ANSWER):
                _within(_CONNECT_SECONDS, scheduler.client.close)


def in_background(function: Callable[[], Answer]) -> Future[Answer]:
    """Call a function in a thread that, unlike an executor's, does not delay the program's end."""
    future: Future[Answer] = Future()

    def call() -> None:
        try:
            future.set_result(function())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=call, daemon=True).start()
    return future


def _within(seconds: float, function: Callable[[], Answer]) -> Answer:
    """Call a function, but raise `TimeoutError` if it takes too long.

    Dask's own timeouts do not cover a peer that accepts a connection and then says nothing.
    """
    future = in_background(function)
    if not wait([future], seconds).done:
        raise TimeoutError(f"no reply in {seconds:g} seconds")
    return future.result()


@contextmanager
def _quiet_logs() -> Iterator[None]:
    """Silence Dask and its event loop, which log tracebacks for failures that we put in a line."""
    old_levels = {}
    for name in list(logging.root.manager.loggerDict):
        if name.startswith(("distributed", "tornado", "asyncio")):
            logger = logging.getLogger(name)
            old_levels[logger] = logger.level
            logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in old_levels.items():
            logger.setLevel(level)
