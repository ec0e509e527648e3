"""Sending rules to another process, which may not be able to import the plugins behind them."""

import io
import pickle
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from threading import Event
from types import FunctionType, MethodType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from pydantic import BaseModel

from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, explain
from freecell.plugins.printing import divert_printing
from freecell.plugins.variant import Variant
from freecell.rules import Rules
from freecell.workers.tasks import Answer, Outcome, Task, UnfitWorker, run_task

_OUR_PACKAGES = ("freecell", "freecell_variants", "freecell_cli")
#: Where pydantic keeps the local variables of a function in which a model was defined.
_DEFINING_LOCALS = "__pydantic_parent_namespace__"
_CachedFunction = type(cache(len))


@dataclass(frozen=True)
class PackedRules:
    """Rules on their way to a worker. No plugin's code is loaded or run before `unpack`."""

    name: str
    fingerprint: str
    pickled: bytes


def pack(rules: Rules) -> PackedRules:
    """Pickle rules with their plugins' code. Raises `UnfitWorker` if that cannot be done.

    A plugin that holds something unpicklable, such as a lock, is sent by name instead, which
    serves if the worker has it installed.
    """
    try:
        pickled = _pickle_with_code(rules)
    except PLUGIN_FAILURES as error:
        try:
            pickled = pickle.dumps(rules)
        except PLUGIN_FAILURES:
            raise UnfitWorker(f"cannot be sent {rules.name} ({explain(error)})") from error
    return PackedRules(rules.name, rules.fingerprint, pickled)


@lru_cache(maxsize=64)  # the same rules come with every batch
def unpack(packed: PackedRules) -> Rules:
    """Load rules in a worker. Raises `UnfitWorker` unless they play and deal as the sender's."""
    try:
        with divert_printing():
            rules: Rules = pickle.loads(packed.pickled)
        fingerprint = rules.fingerprint
    except PLUGIN_FAILURES as error:
        raise UnfitWorker(f"cannot load {packed.name} ({explain(error)})") from None
    if fingerprint != packed.fingerprint:
        raise UnfitWorker(f"gets other rules or deals from the hooks of {packed.name}")
    return rules


def run_packed(task: Task[Answer], packed: PackedRules, deals: Sequence[int]) -> Outcome[Answer]:
    """`run_task` for a worker in another process, which is never asked to stop early."""
    return run_task(task, unpack(packed), deals, Event())


def _pickle_with_code(rules: Rules) -> bytes:
    buffer = io.BytesIO()
    with ExitStack() as cleanup:
        _PluginPickler(buffer, cleanup).dump(rules)
    return buffer.getvalue()


class _PluginPickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles as code a variant's own package, and any module that pip has not installed.

    cloudpickle is told of such packages through a global registry. `cleanup` collects the steps
    that put it, and anything else that was changed, back as it was.
    """

    def __init__(self, file: io.BytesIO, cleanup: ExitStack) -> None:
        super().__init__(file)
        self._cleanup = cleanup

    def reducer_override(self, value: Any) -> Any:
        """Pickle calls this for each object, before it chooses how to write it."""
        if isinstance(value, MethodType) and _package_of(value) in _OUR_PACKAGES:
            # By name: a copy of `Card.parse` would make cards that are not the deck's own.
            return value.__reduce__()
        has_code = isinstance(value, type | FunctionType | ModuleType | _CachedFunction)
        if has_code and _goes_as_code(value):
            self._register(_package_of(value))
            if isinstance(value, _CachedFunction):  # cloudpickle would still send only its name
                return cache, (value.__wrapped__,)
            if isinstance(value, type) and issubclass(value, BaseModel):
                self._hide_defining_locals(value)
        return super().reducer_override(value)

    def _register(self, package: str) -> None:
        if package not in cloudpickle.list_registry_pickle_by_value():
            module = sys.modules[package]
            cloudpickle.register_pickle_by_value(module)
            self._cleanup.callback(cloudpickle.unregister_pickle_by_value, module)

    def _hide_defining_locals(self, model: type[BaseModel]) -> None:
        """They may be anything, such as an open file, and a finished model does not need them."""
        self._cleanup.callback(setattr, model, _DEFINING_LOCALS, getattr(model, _DEFINING_LOCALS))
        setattr(model, _DEFINING_LOCALS, None)


def _goes_as_code(value: object) -> bool:
    """Whether a class, function or module comes from a package that a worker may lack."""
    package = _package_of(value)
    if package in _OUR_PACKAGES or package in sys.stdlib_module_names or package not in sys.modules:
        return False
    if package in cloudpickle.list_registry_pickle_by_value():
        return True
    if isinstance(value, type) and issubclass(value, Variant):
        return True
    return not _is_installed(sys.modules[package])


def _package_of(value: object) -> str:
    module_name = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return str(module_name).partition(".")[0]


def _is_installed(module: ModuleType) -> bool:
    """Whether a top-level module lies in a folder into which pip has installed something."""
    folders = list(getattr(module, "__path__", ()))
    location = folders[0] if folders else getattr(module, "__file__", None)
    return location is not None and any(Path(location).parent.glob("*.dist-info"))
