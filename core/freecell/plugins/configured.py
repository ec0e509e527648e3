"""Layers together with their validated settings."""

import math
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from freecell.config.allowed import field_schemas
from freecell.config.given import Given
from freecell.config.keys import Slot
from freecell.config.table import TABLE, TableSettings
from freecell.errors import PluginError
from freecell.plugins.diagnostics.findings import (
    PLAIN_TYPES,
    PLUGIN_FAILURES,
    TableRefused,
    explain,
    in_class,
)
from freecell.plugins.layers import Layers
from freecell.plugins.printing import divert_printing
from freecell.plugins.variant import Variant


class Assignment(NamedTuple):
    """A value that is routed to its setting, with who gave it."""

    slot: Slot
    given: Given
    #: How many plugin layers it stands above. The player's own, which is None, is above all.
    height: int | None = None
    #: The plugin whose `defaults` hold it; None for a config or the player.
    default_of: type[Variant] | None = None


class Fallback(NamedTuple):
    """A layer's value that has yielded to a higher layer's hook, but holds where that defers."""

    assignment: Assignment
    hook: str
    #: The layers with that value in force.
    configured: "Configured"
    #: How `Rules.settings` states all this, so that the same rules can be loaded again.
    text: str


@dataclass(frozen=True)
class Configured:
    """What the hooks are asked of: the table, and an instance of each layer from the bottom up."""

    layers: Layers
    table: TableSettings
    variants: tuple[Variant, ...]
    #: What the settings were made from, in order. The last for each slot wins.
    assignments: tuple[Assignment, ...]
    fallbacks: tuple[Fallback, ...] = ()

    @property
    def chosen(self) -> dict[Slot, Given]:
        """The settings in force that a config or the player gave, as opposed to any plugin."""
        winners = {assignment.slot: assignment for assignment in self.assignments}
        return {slot: each.given for slot, each in winners.items() if each.default_of is None}

    def slots(self) -> Iterator[tuple[Slot, BaseModel]]:
        """Every setting, from the bottom up, with the instance that holds it."""
        for instance in (self.table, *self.variants):
            for field in type(instance).model_fields:
                yield Slot(type(instance), field), instance

    @cached_property
    def stored(self) -> dict[str, Any]:
        """Every setting as JSON data, keyed as `Rules.settings` is. Raises `PluginError`."""
        stored = {}
        for slot, instance in self.slots():
            stored[self.layers.keys.stored_key(slot)] = _as_json(instance, slot.field)
        for fallback in self.fallbacks:
            stored[self.layers.keys.stored_key(fallback.assignment.slot)] = fallback.text
        return stored

    def value(self, slot: Slot) -> Any:
        return self.stored[self.layers.keys.stored_key(slot)]

    def refusal(self, field: str, problem: str, fix: str) -> TableRefused:
        """The error for a table that cannot work as one of its settings stands."""
        plugin = self.layers.named[-1]
        for assignment in self.assignments:
            if assignment.slot == (TableSettings, field) and assignment.default_of:
                plugin = assignment.default_of
        finding = in_class(plugin, problem, fix, attribute="defaults")
        return TableRefused.of(f"{problem}; {fix}", finding)


class HookSettings(Mapping[str, Any]):
    """What a hook gets as `settings`: the stored settings, read-only.

    The table's are always found by their own names, which the dealing helpers rely on.
    """

    def __init__(self, configured: Configured) -> None:
        self._stored = configured.stored

    def __getitem__(self, key: str) -> Any:
        if key not in self._stored and f"{TABLE}.{key}" in self._stored:
            key = f"{TABLE}.{key}"
        value = self._stored[key]
        return deepcopy(value) if isinstance(value, (list, dict)) else value

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)


def setting_schemas(model: type[BaseModel]) -> dict[str, dict[str, Any]]:
    """The JSON Schema of each of a layer's settings. Raises `PluginError`."""
    try:
        with divert_printing():
            return field_schemas(model)
    except PLUGIN_FAILURES as error:
        problem = f"describing its settings ended in {explain(error)}"
        raise PluginError(in_class(model, problem, PLAIN_TYPES, error=error)) from error


def _as_json(instance: BaseModel, field: str) -> Any:
    value = getattr(instance, field)
    try:
        dumped = instance.model_dump(mode="json", by_alias=False, include={field}, warnings=False)
        data = dumped[field] if field in dumped else to_jsonable_python(value)
    except PLUGIN_FAILURES as error:
        problem = f"the setting `{field}` cannot be stored as JSON: {explain(error)}"
        finding = in_class(type(instance), problem, PLAIN_TYPES, attribute=field)
        raise PluginError(finding) from error
    if isinstance(data, float) and not math.isfinite(data):
        return str(data)  # JSON has no infinity, and the text is read back as one
    if isinstance(value, set | frozenset) and isinstance(data, list):
        return sorted(data, key=str)
    return data
