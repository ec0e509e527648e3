"""Reaching a Dask cluster. Its workers need this package, but no plugin."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module

from freecell.errors import ConfigError
from freecell.solver.searchers import warn_if_slow
from freecell.surveying.batches import Judge
from freecell.surveying.crew import NO_ANSWER, Crew, gone, within
from freecell.surveying.parcel import UnfitWorker, pack
from freecell.surveying.workers import WorkerError, Workers

_CONNECT_SECONDS = 4.0


@contextmanager
def cluster(address: str, judges: Sequence[Judge], bytes_per_job: int) -> Iterator[Workers]:
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise ConfigError(
            'a scheduler needs Dask: run pip install ".[cluster]" in your clone of freecell'
        ) from error
    warn_if_slow()
    try:
        parcels = [pack(judge) for judge in judges]
    except UnfitWorker as error:
        advice = "leave that out of the plugin, or install it as a package on every worker"
        raise ConfigError(f"a cluster {error}; {advice}") from error
    with _quiet_logs():
        try:
            client = within(
                _CONNECT_SECONDS,
                lambda: distributed.Client(
                    address, timeout=0.75 * _CONNECT_SECONDS, set_as_default=False
                ),
            )
        except (*NO_ANSWER, AssertionError) as error:
            raise ConfigError(f"no Dask scheduler answers at {address}: {error}") from error
        try:
            crew = Crew(client, address, parcels, bytes_per_job)
            yield Workers(crew.submit, crew.capacity)
        except WorkerError as error:
            if client.status != "running":
                raise gone(address) from error
            raise
        finally:
            with suppress(*NO_ANSWER):
                within(_CONNECT_SECONDS, client.close)


@contextmanager
def _quiet_logs() -> Iterator[None]:
    """Dask and its event loop log tracebacks for the failures that we report in a line."""
    noisy = ("distributed", "tornado", "asyncio")
    names = [name for name in logging.root.manager.loggerDict if name.startswith(noisy)]
    levels = {logger: logger.level for logger in map(logging.getLogger, names)}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
