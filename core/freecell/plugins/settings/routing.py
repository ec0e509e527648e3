"""Routing each setting to its layer, and building the layers from them."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import BaseModel, PydanticUserError
from pydantic_core import to_jsonable_python

from freecell.engine.cards import Suit
from freecell.english import clip, plural
from freecell.errors import ConfigError, Finding, PluginError
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, TableRefused, explain, in_class
from freecell.plugins.layers import Layers
from freecell.plugins.printing import divert_printing
from freecell.plugins.settings.allowed import PLAIN_TYPES
from freecell.plugins.settings.given import Given, flatten, why_unknown
from freecell.plugins.settings.keys import Keys, Slot
from freecell.plugins.settings.table import TableSettings
from freecell.plugins.settings.values import validate
from freecell.plugins.variant import Variant


@dataclass(frozen=True)
class Configured:
    """Layers, each with its settings."""

    layers: Layers
    table: TableSettings
    variants: tuple[Variant, ...]
    #: The settings that the user gave, as opposed to any default.
    chosen: Mapping[Slot, Given]
    #: A line for each setting that a later one replaced.
    notes: Sequence[str]

    def slots(self) -> Iterator[tuple[Slot, BaseModel]]:
        """Every setting, from the bottom up, with the model that holds it."""
        for model in (self.table, *self.variants):
            yield from (((type(model), field), model) for field in type(model).model_fields)

    @cached_property
    def stored(self) -> dict[str, Any]:
        """Every setting as JSON data, keyed as `Rules.settings` is."""
        key = self.layers.keys.stored
        return {key(slot): _as_json(model, slot[1]) for slot, model in self.slots()}

    def value(self, slot: Slot) -> Any:
        return self.stored[self.layers.keys.stored(slot)]

    def refusal(self, field: str, problem: str, fix: str) -> TableRefused:
        """The error for a table that cannot work as one of its settings stands."""
        setters = (
            layer
            for layer in reversed(self.layers.bases)
            if isinstance(layer.defaults, Mapping) and field in layer.defaults
        )
        finding = in_class(next(setters, self.layers.named[-1]), problem, fix, attribute="defaults")
        return TableRefused.of(f"{problem}; {fix}", finding)


class MissingSetting(ConfigError):
    """Nothing is wrong but that a setting with no default was not given."""


@divert_printing()
def configure(
    layers: Layers,
    given: Sequence[Given],
    findings: list[Finding],
    faults: Iterable[str] = (),
    owner: Callable[[str], str | None] = lambda key: None,
) -> Configured:
    """Apply each layer's `defaults` from the bottom up, and then `given` in order.

    A plugin's faults go to `findings`, and a bad default is left out. The user's raise one
    `ConfigError`, together with the `faults` already found. `owner` names a variant outside the
    stack that has a setting.
    """
    router = _Router(layers, findings, list(faults), owner)
    for variant in layers.bases:
        router.route(router.defaults(variant), layers.keys_below(variant))
    chosen = router.route(given, layers.keys)
    table, *built = map(router.build, layers.keys.layers)
    if isinstance(table, TableSettings):
        table = router.settle(table, chosen)
    if router.faults or router.missing:
        raise (ConfigError if router.faults else MissingSetting)(*router.faults, *router.missing)
    variants = tuple(each for each in built if isinstance(each, Variant))
    if not isinstance(table, TableSettings) or len(variants) < len(built):
        raise PluginError
    configured = Configured(layers, table, variants, chosen, router.notes)
    configured.stored  # noqa: B018 (a setting that cannot be stored must not fail inside a hook)
    return configured


class _Router:
    def __init__(
        self,
        layers: Layers,
        findings: list[Finding],
        faults: list[str],
        owner: Callable[[str], str | None],
    ) -> None:
        self._layers = layers
        self._findings = findings
        self._owner = owner
        self._settings: dict[Slot, Given] = {}
        self.faults = faults
        self.missing: list[str] = []
        self.notes: list[str] = []

    def _refuse(self, setting: Given, reason: str) -> None:
        fault = setting.fault(reason)
        if isinstance(fault, str):
            self.faults.append(fault)
        else:
            self._findings.append(fault)

    def defaults(self, variant: type[Variant]) -> list[Given]:
        defaults: object = variant.defaults or {}
        if isinstance(defaults, Mapping):
            return [Given(str(key), value, variant) for key, value in defaults.items()]
        problem, fix = f"`defaults` is {clip(repr(defaults))}", 'write it as in `{"cells": 3}`'
        self._findings.append(in_class(variant, problem, fix, attribute="defaults"))
        return []

    def route(self, given: Iterable[Given], keys: Keys) -> dict[Slot, Given]:
        routed: dict[Slot, Given] = {}
        for setting in flatten(given, keys):
            slot = keys.find(setting.key)
            if slot is None:
                if self._layers.whole:  # or else it may belong to the layer that is missing
                    self._refuse(setting, why_unknown(setting, keys, self._owner))
                continue
            earlier = routed.get(slot)
            if earlier and earlier.origin == setting.origin:
                if not setting.replaceable:
                    self._refuse(setting, f"given twice, the first time as {earlier}")
                elif earlier.value != setting.value:
                    self.notes.append(str(setting.fault(f"replaces {earlier}")))
            routed[slot] = setting
        self._settings |= routed
        return routed

    def build(self, model: type[BaseModel]) -> BaseModel | None:
        own = {field: each for (owner, field), each in self._settings.items() if owner is model}
        try:
            built, reasons = validate(model, {field: each.value for field, each in own.items()})
        except PLUGIN_FAILURES as error:
            problem = f"checking its settings ended in {explain(error)}"
            fix = "mend the validator, default or bound; only ValueError refuses a value"
            if isinstance(error, PydanticUserError):
                fix = "import or define the type of each setting before the class"
            self._findings.append(in_class(model, problem, fix, error=error))
            return None
        for field, reason in reasons.items():
            if field in own or (own and field not in model.model_fields):
                for setting in [own[field]] if field in own else own.values():
                    self._refuse(setting, reason)
            elif field not in model.model_fields:
                problem = f"it refuses its own defaults: {reason}"
                self._findings.append(in_class(model, problem, "change them"))
            elif model.model_fields[field].is_required():
                key = self._layers.keys.stored((model, field))
                self.missing.append(f"{key} has no default, so it needs a value; it {reason}")
            else:
                problem, fix = (
                    f"the default of `{field}` is refused: {reason}",
                    "change the default",
                )
                self._findings.append(in_class(model, problem, fix, attribute=field))
        return built

    def settle(self, table: TableSettings, chosen: Mapping[Slot, Given]) -> TableSettings:
        """Fill in what follows from the table's other settings."""
        update = {}
        if table.cards_in_cells > table.cells:
            update["cards_in_cells"] = table.cells
            # If `cells` was itself refused, the table fell back to a default that nobody meant.
            meant = (
                TableSettings,
                "cells",
            ) not in self._settings or "cells" in table.model_fields_set
            if meant and (cards := chosen.get((TableSettings, "cards_in_cells"))):
                self._refuse(cards, f"must be from 0 to the table's {plural(table.cells, 'cell')}")
        if "foundations" not in table.model_fields_set:
            update["foundations"] = len(Suit) * table.decks
        return table.model_copy(update=update)


def _as_json(model: BaseModel, field: str) -> Any:
    value = getattr(model, field)
    try:
        dumped = model.model_dump(mode="json", by_alias=False, include={field}, warnings=False)
        data = dumped[field] if field in dumped else to_jsonable_python(value)
    except PLUGIN_FAILURES as error:
        problem = f"the setting `{field}` cannot be stored as JSON: {explain(error)}"
        raise PluginError(in_class(type(model), problem, PLAIN_TYPES, attribute=field)) from error
    if isinstance(data, float) and not math.isfinite(data):
        return str(data)  # JSON has no infinity, and the text is read back as one
    unordered = isinstance(value, set | frozenset) and isinstance(data, list)
    return sorted(data, key=str) if unordered else data
