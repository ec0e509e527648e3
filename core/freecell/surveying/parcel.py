"""Sending rules to another process, which may not be able to import the plugins behind them."""

import io
import pickle
import site
import sys
from array import array
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from freecell.errors import FreeCellError
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, explain
from freecell.plugins.variant import Variant
from freecell.surveying.batches import Judge, Judged

_ON_EVERY_WORKER = ("freecell", "freecell_variants", "freecell_cli")
_Cached = type(cache(len))


class UnfitWorker(FreeCellError):
    """A worker that would not give the rows that this process gives. The text says how not."""


@dataclass(frozen=True)
class Parcel:
    """A `Judge` on its way. Only `open` runs a plugin's code, so its failures can be told apart."""

    name: str
    fingerprint: str
    pickled_rules: bytes
    max_positions: int
    verify: bool

    def __call__(self, deals: "array[int]") -> Judged:
        return self.open()(deals)

    @lru_cache(maxsize=64)  # noqa: B019 (equal parcels come again and again, and are small)
    def open(self) -> Judge:
        """Load the rules in this process. Raises `UnfitWorker` unless they are the sender's."""
        try:
            rules = pickle.loads(self.pickled_rules)
            fingerprint = rules.fingerprint
        except PLUGIN_FAILURES as error:
            raise UnfitWorker(f"cannot load {self.name} ({explain(error)})") from None
        if fingerprint != self.fingerprint:
            raise UnfitWorker(f"gets other rules or deals from the hooks of {self.name}")
        return Judge(rules, self.max_positions, self.verify)


def pack(judge: Judge) -> Parcel:
    """Plugins travel as code. One that holds what cannot be pickled must be installed there."""
    rules, buffer = judge.rules, io.BytesIO()
    try:
        with ExitStack() as undoing:
            _Pickler(buffer, undoing).dump(rules)
        pickled = buffer.getvalue()
    except PLUGIN_FAILURES as error:
        try:
            pickled = pickle.dumps(rules)
        except PLUGIN_FAILURES:
            raise UnfitWorker(f"cannot be sent {rules.name} ({explain(error)})") from error
    return Parcel(rules.name, rules.fingerprint, pickled, judge.max_positions, judge.verify)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles by value each variant that is not shipped, with the code of its author's modules."""

    def __init__(self, file: io.BytesIO, undoing: ExitStack) -> None:
        super().__init__(file)
        self._undoing = undoing

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type) and issubclass(value, Variant):
            for module in _authors_modules(value):
                if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                    cloudpickle.register_pickle_by_value(module)
                    self._undoing.callback(cloudpickle.unregister_pickle_by_value, module)
        if type(value) is _Cached:  # it would be pickled by name, and has none there
            return cache, (value.__wrapped__,)
        return super().reducer_override(value)


def _authors_modules(variant: type[Variant]) -> Iterator[ModuleType]:
    """The package or file that defines a variant, and those that it may import from beside it."""
    name = variant.__module__.partition(".")[0]
    if name in _ON_EVERY_WORKER or name not in sys.modules:
        return
    yield sys.modules[name]
    folder = _folder(sys.modules[name])
    if folder and folder not in map(Path, [*site.getsitepackages(), site.getusersitepackages()]):
        for name, module in sys.modules.copy().items():
            if "." not in name and name not in _ON_EVERY_WORKER and _folder(module) == folder:
                yield module


def _folder(module: ModuleType) -> Path | None:
    """Where a top-level module or package was imported from."""
    file = getattr(module, "__file__", None)
    if not isinstance(file, str):
        return None
    return Path(file).parents[Path(file).stem == "__init__"]
