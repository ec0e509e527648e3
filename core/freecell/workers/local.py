"""Choosing workers on this machine: how many, and whether threads or processes."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, suppress

from freecell.errors import ConfigError
from freecell.rules import Rules
from freecell.solver.searchers import warn_if_slow
from freecell.workers.tasks import Workers
from freecell.workers.threads import ThreadWorkers

_MOST_JOBS = 1024
#: About how long processes take to start: so much for any number, and so much more for each.
_START_SECONDS = 0.2
_START_SECONDS_EACH = 0.05


def job_count(jobs: int | None, bytes_per_job: int) -> int:
    """The number of jobs that was asked for. Raises `ConfigError` if that is out of range.

    The default is one for each core, unless so many could fill more than half of the memory.
    """
    if jobs is not None:
        if not 1 <= jobs <= _MOST_JOBS:
            raise ConfigError(f"jobs must be from 1 to {_MOST_JOBS}, not {jobs}")
        return jobs
    jobs = _usable_cores()
    with suppress(AttributeError, ValueError, OSError):  # not every system tells its memory
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        jobs = min(jobs, memory // 2 // bytes_per_job)
    return max(jobs, 1)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def local_workers(
    rule_sets: Sequence[Rules], jobs: int, python_seconds: float
) -> AbstractContextManager[Workers]:
    """Workers for a `with` block. They are stopped when it ends.

    `python_seconds` is about how long the whole work will hold the GIL. Threads must take turns
    for that long, so processes are used if they can be started in less.
    """
    warn_if_slow()
    if jobs == 1 or python_seconds < _START_SECONDS + jobs * _START_SECONDS_EACH:
        return closing(ThreadWorkers(rule_sets, jobs))
    from freecell.workers.processes import ProcessWorkers

    return closing(ProcessWorkers(rule_sets, jobs))
