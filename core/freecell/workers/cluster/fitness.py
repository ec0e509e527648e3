"""Checking that a worker on another machine gives the answers that this one would."""

import pickle
import platform
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from freecell.plugins.diagnostics.findings import explain
from freecell.registry import load_rules
from freecell.solver.searchers import HAS_KERNEL
from freecell.workers.deciding import Decide
from freecell.workers.packed_rules import PackedRules, run_packed, unpack
from freecell.workers.tasks import Answer, Outcome, Task, UnfitWorker

_SOURCE_SUFFIXES = (".py", ".pyx", ".pxi", ".json")
_ANOTHER_RELEASE = "has another release of freecell"


class Build(NamedTuple):
    """All that must be alike on two machines, besides the rules."""

    python: str
    version: str
    #: A digest of the library's source, since two commits may have one version.
    source: str
    has_kernel: bool
    #: The positions that some deals take, which shows a kernel compiled from other source.
    sample: tuple[int, ...]


@cache
def this_build() -> Build:
    source = sha256()
    library = Path(__file__).parents[2]
    for file in sorted(library.rglob("*"), key=Path.as_posix):
        if file.suffix in _SOURCE_SUFFIXES:
            source.update(file.read_bytes().replace(b"\r\n", b"\n"))
    sample = Decide(max_positions=500)(load_rules(), range(1, 5), Event())
    return Build(
        python=platform.python_version(),
        version=metadata.version("freecell"),
        source=source.hexdigest()[:8],
        has_kernel=HAS_KERNEL,
        sample=tuple(sample.positions),
    )


def check_worker(client: Any, address: str, rule_sets: Sequence[PackedRules]) -> None:
    """Raise unless the worker at an address is fit. `describe_unfitness` words the exception."""

    def call_there(*function_and_arguments: object) -> Any:
        return client.run(*function_and_arguments, workers=[address])[address]

    # Plugins travel as bytecode, which can crash any other minor version of Python. So the rules
    # are sent last, and the first question needs nothing of ours.
    _compare_pythons(call_there(platform.python_version), this_build().python)
    compare_builds(call_there(pickle.loads, pickled_call(this_build)), this_build())
    call_there(pickle.loads, pickled_call(_unpack_all, rule_sets))


def run_if_fit(
    senders_build: Build, task: Task[Answer], packed: PackedRules, deals: Sequence[int]
) -> Outcome[Answer]:
    """Do a batch on a worker. It checks itself first, as it may have a dead worker's address."""
    compare_builds(this_build(), senders_build)
    return run_packed(task, packed, deals)


def compare_builds(workers: Build, senders: Build) -> None:
    """Raise `UnfitWorker` if a worker's build differs from that of the machine with the work."""
    _compare_pythons(workers.python, senders.python)
    if (workers.version, workers.source) != (senders.version, senders.source):
        raise UnfitWorker(
            f"{_ANOTHER_RELEASE}: {workers.version} ({workers.source}), "
            f"not {senders.version} ({senders.source})"
        )
    if workers.has_kernel and not senders.has_kernel:
        raise UnfitWorker("has a compiled kernel, and this machine has none")
    if senders.has_kernel and not workers.has_kernel:
        raise UnfitWorker("has no compiled kernel, and so would give other rows")
    if workers.sample != senders.sample:
        raise UnfitWorker("has a kernel that was compiled from another release")


def describe_unfitness(error: BaseException) -> str:
    """What a failed check shows, as the rest of a sentence that begins "the worker"."""
    if isinstance(error, UnfitWorker):
        return str(error)
    if isinstance(error, ImportError) and error.name == "freecell":
        return "does not have freecell installed"
    if isinstance(error, ImportError) and str(error.name).startswith("freecell."):
        return _ANOTHER_RELEASE
    return f"cannot run this release of freecell ({explain(error)})"


def pickled_call(function: Callable[..., object], *arguments: object) -> bytes:
    """Bytes on which `pickle.loads` calls one of our functions, and returns its result.

    Dask waits for ever on a task that its scheduler or worker cannot unpickle. So our tasks are
    all `pickle.loads` of such bytes, which any Python can take. The scheduler never looks inside,
    and a worker that lacks our package fails with an ordinary `ImportError`.
    """

    class Call:
        def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
            return function, arguments

    return pickle.dumps(Call())


def _compare_pythons(workers: str, senders: str) -> None:
    workers_minor, senders_minor = workers.split(".")[:2], senders.split(".")[:2]
    if workers_minor != senders_minor:
        raise UnfitWorker(
            f"runs Python {workers}, but needs {'.'.join(senders_minor)}, as on this machine"
        )


def _unpack_all(rule_sets: Sequence[PackedRules]) -> None:
    for packed in rule_sets:
        unpack(packed)
