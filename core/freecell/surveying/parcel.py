"""Sending rules to another process, which may not be able to import the plugins behind them."""

import io
import pickle
import sys
from array import array
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from types import FunctionType, MethodType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from pydantic import BaseModel

from freecell.errors import FreeCellError
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, explain
from freecell.plugins.variant import Variant
from freecell.surveying.batches import Judge, Judged

_ON_EVERY_WORKER = ("freecell", "freecell_variants", "freecell_cli")
_LOCALS = "__pydantic_parent_namespace__"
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
    """Pickles by value a variant's own package, and any module that pip has not installed."""

    def __init__(self, file: io.BytesIO, undoing: ExitStack) -> None:
        super().__init__(file)
        self._undoing = undoing

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | FunctionType | ModuleType):
            self._choose_how(value)
        if isinstance(value, MethodType) and _package(value) in _ON_EVERY_WORKER:
            return value.__reduce__()  # by name; a copy of `Card.parse` would make other cards
        if type(value) is _Cached and self._choose_how(value):  # it would go by a name
            return cache, (value.__wrapped__,)
        return super().reducer_override(value)

    def _choose_how(self, value: Any) -> bool:
        """Have a value's package pickled as code if it should be, and say whether it is."""
        name = _package(value)
        if name in _ON_EVERY_WORKER or name in sys.stdlib_module_names or name not in sys.modules:
            return False
        model = isinstance(value, type) and issubclass(value, BaseModel)
        if name not in cloudpickle.list_registry_pickle_by_value():
            module = sys.modules[name]
            if _is_installed(module) and not (model and issubclass(value, Variant)):
                return False
            cloudpickle.register_pickle_by_value(module)
            self._undoing.callback(cloudpickle.unregister_pickle_by_value, module)
        if model:  # pydantic keeps the locals of a function that defines one, whatever they are
            self._undoing.callback(setattr, value, _LOCALS, getattr(value, _LOCALS))
            setattr(value, _LOCALS, None)
        return True


def _package(value: object) -> str:
    name = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return str(name).partition(".")[0]


def _is_installed(module: ModuleType) -> bool:
    place = next(iter(getattr(module, "__path__", ())), getattr(module, "__file__", None))
    return place is not None and any(Path(place).parent.glob("*.dist-info"))
