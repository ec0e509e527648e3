"""Layers together with their validated settings."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from freecell.config.allowed import field_schemas
from freecell.config.given import Given
from freecell.config.keys import Keys, Slot
from freecell.config.setting import Setting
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
from freecell.plugins.variant import Variant, YieldsTo


class RoutedValue(NamedTuple):
    """A value together with the setting that its key means, and with who gave it."""

    slot: Slot
    given: Given
    #: How many plugins it stands above. The player's own has None, and is above all.
    level: int | None = None
    #: The plugin whose `defaults` hold it; None for a config or the player.
    default_of: type[Variant] | None = None

    @property
    def yields_to(self) -> str | None:
        """The hook that its setting is marked as yielding to, if any."""
        for mark in self.slot.model.model_fields[self.slot.field].metadata:
            if isinstance(mark, YieldsTo):
                return mark.hook
        return None


def winners_of(routed_values: Iterable[RoutedValue]) -> dict[Slot, RoutedValue]:
    """The last value for each setting."""
    return {routed.slot: routed for routed in routed_values}


class Fallback(NamedTuple):
    """A layer's value that has yielded to a higher layer's hook, but holds where that defers."""

    routed: RoutedValue
    #: The layers with that value in force.
    configured: "Configured"

    def as_stored(self) -> dict[str, Any]:
        """For `Rules.settings`. A bare value would load again as the player's, and always hold."""
        layer = list(self.configured.layers.names.values())[: self.routed.level][-1]
        return {"value": self.configured.value(self.routed.slot), "layer": layer}


def read_stored(routed: RoutedValue, layers: Layers) -> RoutedValue:
    """A value that `Fallback.as_stored` gave, back at its layer's level; any other as it is."""
    stored = routed.given.value
    if not (routed.yields_to and isinstance(stored, dict) and set(stored) == {"value", "layer"}):
        return routed
    for level, layer in enumerate(layers.names.values(), 1):
        if layer == stored["layer"]:
            return routed._replace(given=routed.given._replace(value=stored["value"]), level=level)
    return routed


@dataclass(frozen=True)
class Configured:
    """What the hooks are asked of: the table, and an instance of each layer from the bottom up."""

    layers: Layers
    table: TableSettings
    variants: tuple[Variant, ...]
    #: What the settings were made from, in order. The last for each slot wins.
    routed_values: tuple[RoutedValue, ...]
    #: Every setting as JSON data, keyed as `Rules.settings` is.
    values: Mapping[str, Any]
    fallbacks: tuple[Fallback, ...] = ()

    @classmethod
    def of(
        cls,
        layers: Layers,
        table: TableSettings,
        variants: Sequence[Variant],
        routed_values: Sequence[RoutedValue],
    ) -> Self:
        """Raises `PluginError` if a setting cannot be stored as JSON."""
        values = {}
        for slot, instance in _slots(table, variants):
            values[layers.keys.stored_key(slot)] = _as_json(instance, slot.field)
        return cls(layers, table, tuple(variants), tuple(routed_values), values)

    def at_table(self, table: TableSettings) -> Self:
        """The same layers at another table."""
        other = self.of(self.layers, table, self.variants, self.routed_values)
        return replace(other, fallbacks=self.fallbacks)

    @property
    def chosen(self) -> dict[Slot, Given]:
        """The settings in force that a config or the player gave, as opposed to any plugin."""
        winners = winners_of(self.routed_values)
        return {slot: each.given for slot, each in winners.items() if each.default_of is None}

    def slots(self) -> Iterator[tuple[Slot, BaseModel]]:
        """Every setting, from the bottom up, with the instance that holds it."""
        return _slots(self.table, self.variants)

    @cached_property
    def stored(self) -> dict[str, Any]:
        """What `Rules.settings` gives, from which the same rules can be loaded again."""
        stored = dict(self.values)
        for fallback in self.fallbacks:
            stored[self.layers.keys.stored_key(fallback.routed.slot)] = fallback.as_stored()
        return stored

    def value(self, slot: Slot) -> Any:
        """One setting, as `stored` has it."""
        return self.stored[self.layers.keys.stored_key(slot)]

    def refusal(self, field: str, problem: str, fix: str) -> TableRefused:
        """The error for a table that cannot work as one of its settings stands."""
        plugin = self.layers.named[-1]
        for routed in self.routed_values:
            if routed.slot == (TableSettings, field) and routed.default_of:
                plugin = routed.default_of
        finding = in_class(plugin, problem, fix, attribute="defaults")
        return TableRefused.of(f"{problem}; {fix}", finding)


class HookSettings(Mapping[str, Any]):
    """What a hook gets as `settings`: the stored settings, read-only.

    The table's are always found by their own names, which the dealing helpers rely on.
    """

    def __init__(self, configured: Configured) -> None:
        self._stored = configured.values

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


def describe_settings(keys: Keys, values: Mapping[Slot, Any]) -> Iterator[Setting]:
    """A `Setting` for each of some values. Raises `PluginError`."""
    schemas = {model: setting_schemas(model) for model in keys.layers}
    for slot, value in values.items():
        yield Setting(
            key=keys.stored_key(slot),
            layer=keys.layers[slot.model],
            name=slot.field,
            bare=keys.is_bare(slot),
            required=slot.model.model_fields[slot.field].is_required(),
            schema=schemas[slot.model][slot.field],
            value=deepcopy(value),
        )


def _slots(table: TableSettings, variants: Sequence[Variant]) -> Iterator[tuple[Slot, BaseModel]]:
    for instance in (table, *variants):
        for field in type(instance).model_fields:
            yield Slot(type(instance), field), instance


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
