"""Making sure that a worker on another machine gives the rows that this one would."""

import pickle
from array import array
from collections.abc import Callable, Sequence
from functools import cache, partial
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from freecell.plugins.diagnostics.findings import explain
from freecell.registry import load_rules
from freecell.solver.searchers import HAS_KERNEL
from freecell.surveying.batches import Judge, Judged
from freecell.surveying.parcel import Parcel, UnfitWorker

_SOURCES = (".py", ".pyx", ".pxi", ".json")
_ANOTHER_RELEASE = "has another release of freecell"

#: A function and its argument, which Dask can carry between machines that lack this package.
Errand = tuple[Callable[[bytes], Any], bytes]


class Build(NamedTuple):
    """What, besides the rules, decides a survey's rows."""

    version: str
    #: A digest of the library, since two commits may have one version.
    source: str
    has_kernel: bool
    #: The positions that some deals take, which shows a kernel compiled from other source.
    sample: tuple[int, ...]


@cache
def this_build() -> Build:
    root, digest = Path(__file__).parents[1], sha256()
    for file in sorted(root.rglob("*"), key=Path.as_posix):
        if file.suffix in _SOURCES:
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    sample = Judge(load_rules(), 500, verify=False)(array("Q", range(1, 5))).positions
    return Build(metadata.version("freecell"), digest.hexdigest()[:8], HAS_KERNEL, tuple(sample))


def vetting(parcels: Sequence[Parcel]) -> Errand:
    """Run on a worker, this raises unless the worker is fit. `fault_of` reads what it raises."""
    return _errand(partial(_vet, tuple(this_build()), parcels))


def judging(parcel: Parcel, deals: "array[int]") -> Errand:
    """This vets too, since another worker may have taken the address of one that was fit."""
    return _errand(partial(_judge, tuple(this_build()), parcel, deals))


def fault_of(error: BaseException) -> str:
    """Why a worker is unfit, as the rest of a sentence about it."""
    if isinstance(error, UnfitWorker):
        return str(error)
    if isinstance(error, ImportError) and error.name == "freecell":
        return "does not have freecell installed"
    if isinstance(error, ImportError) and str(error.name).startswith("freecell."):
        return _ANOTHER_RELEASE
    return f"cannot run this release of freecell ({explain(error)})"


def _errand(work: Callable[[], object]) -> Errand:
    # Dask waits for ever on a task that its scheduler or worker cannot unpickle. A nested function
    # travels as code, and what it fails to unpickle is an ordinary error of the task.
    def run(pickled: bytes) -> Any:
        return pickle.loads(pickled)()

    return run, pickle.dumps(work)


def _vet(build: tuple[Any, ...], parcels: Sequence[Parcel]) -> None:
    wanted, own = Build(*build), this_build()
    if own[:2] != wanted[:2]:
        raise UnfitWorker(
            f"{_ANOTHER_RELEASE}: {own.version} ({own.source}), "
            f"not {wanted.version} ({wanted.source})"
        )
    if own.has_kernel != wanted.has_kernel:
        lacking = "this machine has none" if own.has_kernel else "so would give other rows"
        raise UnfitWorker(f"has {'a' if own.has_kernel else 'no'} compiled kernel, and {lacking}")
    if own.sample != wanted.sample:
        raise UnfitWorker("has a kernel that was compiled from another release")
    for parcel in parcels:
        parcel.open()


def _judge(build: tuple[Any, ...], parcel: Parcel, deals: "array[int]") -> Judged:
    _vet(build, [parcel])
    return parcel(deals)
