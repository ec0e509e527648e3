"""Routing each setting to its layer, and building the layers from them."""

import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PydanticUserError
from pydantic_core import to_jsonable_python

from freecell.engine.cards import Rank, Suit
from freecell.engine.position import MAX_CELLS, MAX_COLUMNS, MAX_DECKS, MAX_FOUNDATIONS
from freecell.english import clip, did_you_mean, listing, plural, squash
from freecell.errors import ConfigError, Finding, FreeCellWarning, PluginError
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, explain, in_class, plugin_name
from freecell.plugins.diagnostics.inspection import TABLE
from freecell.plugins.layers import Layers
from freecell.plugins.settings.allowed import PLAIN_TYPES, show
from freecell.plugins.settings.values import validate
from freecell.plugins.variant import Variant

MIN_COLUMNS = 4


class TableSettings(BaseModel):
    """The settings that the engine owns."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    columns: int = Field(8, ge=MIN_COLUMNS, le=MAX_COLUMNS, description="Number of columns.")
    cells: int = Field(4, ge=0, le=MAX_CELLS, description="Number of cells.")
    cards_in_cells: int = Field(0, ge=0, le=MAX_CELLS, description="Cards dealt to the cells.")
    decks: int = Field(1, ge=1, le=MAX_DECKS, description="Number of decks.")
    foundations: int = Field(
        4, ge=1, le=MAX_FOUNDATIONS, description="Number of foundations; 4 a deck unless it is set."
    )
    base_rank: Rank | Literal["dealt"] = Field(
        Rank.ACE, description="The rank that starts a foundation; or that of the first dealt there."
    )


def every_table(like: TableSettings) -> Iterator[TableSettings]:
    for columns in range(MIN_COLUMNS, MAX_COLUMNS + 1):
        for cells in range(MAX_CELLS + 1):
            for cards in range(cells + 1):
                sizes = {"columns": columns, "cells": cells, "cards_in_cells": cards}
                yield like.model_copy(update=sizes)


#: A setting's address: the model that declares it, and the field.
Slot = tuple[type[BaseModel], str]


@dataclass(frozen=True)
class Given:
    """A setting as someone wrote it."""

    key: str
    value: Any
    #: The file or option, to name in a message; or the variant whose `defaults` hold it.
    origin: str | type[Variant] = ""
    line: int | None = None
    #: Whether a repeat from the same origin replaces it, as on a command line, or is a fault.
    replaceable: bool = False

    def fault(self, reason: str) -> str | Finding:
        text = f"{clip(self.key)} = {show(self.value)}: {reason}"
        if not isinstance(self.origin, str):
            fix = "give the table or a layer below a default that it allows"
            return in_class(self.origin, f"`defaults` has {text}", fix, attribute="defaults")
        where = f"{self.origin}, line {self.line}" if self.line else self.origin
        return f"{where}: {text}" if where else text


@dataclass(frozen=True)
class Configured:
    table: TableSettings
    layers: tuple[Variant, ...]
    #: The settings that the user gave, as opposed to any default.
    chosen: Mapping[Slot, Given]

    def as_json(self) -> dict[str, Any]:
        """Every setting under the key that stored settings use."""
        classes = [type(layer) for layer in self.layers]
        settings = {}
        for model in (self.table, *self.layers):
            for field in type(model).model_fields:
                settings[stored_key((type(model), field), classes)] = _as_json(model, field)
        return settings

    def value(self, slot: Slot) -> Any:
        model, field = slot
        return next(getattr(m, field) for m in (self.table, *self.layers) if type(m) is model)


class MissingSetting(ConfigError):
    """Nothing is wrong but that a setting with no default was not given."""


class _Missing(str):
    """The fault of a setting that has no default, and was not given."""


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


def layer_name(model: type[BaseModel]) -> str:
    return plugin_name(model) if issubclass(model, Variant) else TABLE


def with_table(layers: Iterable[type[Variant]]) -> list[type[BaseModel]]:
    """Every model that declares settings, from the bottom up."""
    return [TableSettings, *layers]


def routes(layers: Iterable[type[Variant]]) -> dict[str, Slot]:
    """Every key that reaches a setting: `layer.key`, and bare for the topmost that has it."""
    keys: dict[str, Slot] = {}
    for model in with_table(layers):
        for field in model.model_fields:
            keys[field] = keys[f"{layer_name(model)}.{field}"] = (model, field)
    return keys


def stored_key(slot: Slot, layers: Iterable[type[Variant]]) -> str:
    model, field = slot
    bare = model is TableSettings and routes(layers)[field] == slot
    return field if bare else f"{layer_name(model)}.{field}"


def find_slot(key: str, keys: Mapping[str, Slot]) -> Slot | None:
    """The setting that a key means, whatever its letter case, hyphens or spaces."""

    def loose(text: str) -> list[str]:
        return [squash(part) for part in text.rsplit(".", 1)]

    return keys.get(key) or next((keys[each] for each in keys if loose(each) == loose(key)), None)


def configure(
    layers: Layers,
    given: Sequence[Given],
    faults: Iterable[str] = (),
    *,
    owner: Callable[[str], str | None] = lambda key: None,
    tolerated: list[Finding] | None = None,
) -> Configured:
    """Apply each layer's `defaults` from the bottom up, and then `given` in order.

    Raises one error with every fault, those that the caller has already found included. `owner`
    names a variant outside the stack that has a setting. A check passes `tolerated` to have bad
    `defaults` put there and left out, so that it can go on.
    """
    found: list[str | Finding] = list(faults)
    settings: dict[Slot, Given] = {}
    for variant, bases in layers.bases.items():
        settings |= _route(_defaults(variant, found), bases, found, owner)
    chosen = _route(given, list(layers.bases), found, owner)
    settings |= chosen
    table, *built = (_build(model, settings, found) for model in with_table(layers.bases))
    if isinstance(table, TableSettings) and table.cards_in_cells > table.cells:
        cards, cells = (
            chosen.get((TableSettings, "cards_in_cells")),
            settings.get((TableSettings, "cells")),
        )
        # If `cells` was itself refused, the table fell back to a default that nobody meant.
        if cards and (cells is None or "cells" in table.model_fields_set):
            found.append(
                cards.fault(f"must be from 0 to the table's {plural(table.cells, 'cell')}")
            )
        table = table.model_copy(update={"cards_in_cells": table.cells})
    if isinstance(table, TableSettings) and "foundations" not in table.model_fields_set:
        table = table.model_copy(update={"foundations": len(Suit) * table.decks})
    findings = [fault for fault in found if isinstance(fault, Finding)]
    if findings and (tolerated is None or None in built):
        raise PluginError(*findings)
    if tolerated is not None:
        tolerated += findings
    if refusals := [fault for fault in found if isinstance(fault, str)]:
        waiting = all(isinstance(fault, _Missing) for fault in refusals)
        raise (MissingSetting if waiting else ConfigError)(*map(str, refusals))
    assert isinstance(table, TableSettings)
    return Configured(table, tuple(each for each in built if isinstance(each, Variant)), chosen)


def _defaults(variant: type[Variant], faults: list[str | Finding]) -> list[Given]:
    defaults: object = variant.defaults or {}
    if isinstance(defaults, Mapping):
        return [Given(str(key), value, variant) for key, value in defaults.items()]
    problem, fix = f"`defaults` is {clip(repr(defaults))}", 'write it as in `{"cells": 3}`'
    faults.append(in_class(variant, problem, fix, attribute="defaults"))
    return []


def _route(
    given: Iterable[Given],
    layers: list[type[Variant]],
    faults: list[str | Finding],
    owner: Callable[[str], str | None],
) -> dict[Slot, Given]:
    keys = routes(layers)
    routed: dict[Slot, Given] = {}
    for setting in _flatten(given, keys, layers):
        slot = find_slot(setting.key, keys)
        if slot is None:
            faults.append(setting.fault(_unknown(setting, keys, layers, owner)))
            continue
        earlier = routed.get(slot)
        if earlier and earlier.origin == setting.origin:
            before = f"{earlier.key} = {show(earlier.value)}"
            if not setting.replaceable:
                faults.append(setting.fault(f"given twice, the first time as {before}"))
            elif earlier.value != setting.value:
                warnings.warn(f"{setting.fault(f'replaces {before}')}", FreeCellWarning, 1)
        routed[slot] = setting
    return routed


def _flatten(
    given: Iterable[Given], keys: Mapping[str, Slot], layers: list[type[Variant]]
) -> Iterator[Given]:
    """TOML reads `bakers.wrap = true` as a table inside the key `bakers`."""
    names = {squash(layer_name(model)) for model in with_table(layers)}
    for setting in given:
        if not isinstance(setting.value, Mapping):
            yield setting
            continue
        inner = [
            replace(setting, key=f"{setting.key}.{key}", value=value)
            for key, value in setting.value.items()
        ]
        if find_slot(setting.key, keys):  # a setting may hold a table, and share a layer's name
            nested = inner and all(find_slot(each.key, keys) for each in inner)
            yield from inner if nested else [setting]
        elif squash(setting.key) in names:
            yield from inner
        elif inner and any(name.startswith(squash(setting.key)) for name in names):
            # A layer's name may hold dots, and so be several tables deep.
            yield from _flatten(inner, keys, layers) if setting.key.count(".") < 9 else inner
        else:
            yield from inner or [setting]


def _unknown(
    setting: Given,
    keys: Mapping[str, Slot],
    layers: list[type[Variant]],
    owner: Callable[[str], str | None],
) -> str:
    key = setting.key
    if squash(key) == "variant":
        way = "choose it with --variant" if isinstance(setting.origin, str) else "use `extends`"
        return f"the variant is not a setting; {way}"
    if not isinstance(setting.origin, str) and key in setting.origin.model_fields:
        return "that is the variant's own setting, whose default stands where it is declared"
    bare = [each for each in keys if "." not in each]
    layer, dot, field = key.rpartition(".")
    names = [TABLE, *(variant.name for variant in layers)]
    hint = did_you_mean(field, bare) if field in bare else did_you_mean(key, keys if dot else bare)
    if (other := owner(field)) and other not in names:
        hint = f" (it belongs to the variant {other})"
    if dot and squash(layer) not in map(squash, names):
        return f"no layer is called '{clip(layer)}'{hint}; the layers are {listing(names, 'and')}"
    return f"no such setting{hint}; the settings are {listing(bare, 'and')}"


def _build(
    model: type[BaseModel], settings: Mapping[Slot, Given], faults: list[str | Finding]
) -> BaseModel | None:
    own = {field: setting for (owner, field), setting in settings.items() if owner is model}
    try:
        built, reasons = validate(model, {field: each.value for field, each in own.items()})
    except PLUGIN_FAILURES as error:
        problem = f"checking its settings ended in {explain(error)}"
        fix = "mend the validator, default or bound; only ValueError refuses a value"
        if isinstance(error, PydanticUserError):
            fix = "import or define the type of each setting before the class"
        faults.append(in_class(model, problem, fix, error=error))
        return None
    for field, reason in reasons.items():
        if field in own:
            faults.append(own[field].fault(reason))
        elif field not in model.model_fields:
            faults += [each.fault(reason) for each in own.values()] or [
                in_class(model, f"it refuses its own defaults: {reason}", "change them")
            ]
        elif model.model_fields[field].is_required():
            key = f"{layer_name(model)}.{field}"
            faults.append(_Missing(f"{key} has no default, so it needs a value; it {reason}"))
        else:
            problem = f"the default of `{field}` is refused: {reason}"
            faults.append(in_class(model, problem, "change the default", attribute=field))
    return built
