"""The JSON Schema of a variant's config.

`properties` holds the clean spellings, which an editor offers. Patterns take the loose ones, so
that an editor does not flag a file that `config validate` passes.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from freecell.engine.position import MAX_CELLS
from freecell.errors import FreeCellError
from freecell.plugins.diagnostics.inspection import TABLE
from freecell.plugins.settings.allowed import field_schemas
from freecell.plugins.settings.routing import (
    Slot,
    TableSettings,
    every_table,
    layer_name,
    routes,
    stored_key,
    with_table,
)
from freecell.plugins.settings.spellings import either, loose_name, loosened, whole
from freecell.plugins.stack import Stack
from freecell.rules import Rules

Json = dict[str, Any]


def config_schema(rules: Rules) -> dict[str, Any]:
    """The schema of a config for these rules' variant, with their settings as its defaults."""
    layers = [type(layer) for layer in rules._stack.layers]
    keys = routes(layers)
    values = _value_schemas(rules)
    properties: Json = {
        "$schema": {"type": "string", "description": "Where an editor finds this schema."},
        "variant": _variant_schema(rules),
        **{key: values[slot] for key, slot in keys.items()},
    }
    for model in with_table(layers):  # TOML reads `bakers.wrap = true` as a table
        name = layer_name(model)
        nested = _closed({field: values[model, field] for field in model.model_fields})
        properties[name] = {"anyOf": [properties[name], nested]} if name in properties else nested
    conditions = [
        {"not": _wherever(slot, keys, False)}
        for slot in values
        if slot[0].model_fields[slot[1]].is_required()
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Rules for {rules.title}",
        **_closed(properties),
        "allOf": [*conditions, *_cards_fit_cells(keys, rules.cells)],
    }


def _value_schemas(rules: Rules) -> dict[Slot, Json]:
    layers = [type(layer) for layer in rules._stack.layers]
    schemas = {
        (model, field): schema
        for model in with_table(layers)
        for field, schema in field_schemas(model).items()
    }
    for field, sizes in _dealable(rules._stack).items():
        schemas[TableSettings, field] |= {"minimum": min(sizes), "maximum": max(sizes)}
        if len(sizes) <= max(sizes) - min(sizes):
            schemas[TableSettings, field]["enum"] = sorted(sizes)
    return {
        slot: loosened(schema) | {"default": rules.settings[stored_key(slot, layers)]}
        for slot, schema in schemas.items()
    }


def _dealable(stack: Stack) -> dict[str, set[int]]:
    """The values of each table setting with which the `deal` hooks deal some table."""
    dealers = [type(each.plugin) for each in stack.implementations("deal")[1:]]
    # A dealer's own settings may open tables that it now refuses.
    if not dealers or any(getattr(dealer, "model_fields", None) for dealer in dealers):
        return {}
    tables = [stack.table]
    for table in every_table(stack.table):
        with suppress(FreeCellError):
            stack.at(table).deal(1)
            tables.append(table)
    sizes = ("columns", "cells", "cards_in_cells")
    return {field: {getattr(table, field) for table in tables} for field in sizes}


def _variant_schema(rules: Rules) -> Json:
    titles = {layer.name: layer.title or layer.name for layer in rules._stack.layers}
    names = [rules.name] if rules.name in titles else rules.name.split("+")
    parts = (either(map(loose_name, (name, titles.get(name, name)))) for name in names)
    return {
        "description": "The variant. This schema describes no other.",
        "type": "string",
        "pattern": whole(r"\s*\+\s*".join(parts)),
        "default": rules.name,
    }


def _key_pattern(key: str) -> str:
    return r"\.".join(map(loose_name, key.rsplit(".", 1)))


def _closed(properties: Json) -> Json:
    """An object with these keys, however they are spelt, and no others."""
    return {
        "type": "object",
        "properties": properties,
        "patternProperties": {
            f"^{_key_pattern(key)}$": _undocumented(schema)
            for key, schema in properties.items()
            if key != "$schema"
        },
        "additionalProperties": False,
    }


def _undocumented(schema: Json) -> Json:
    return {key: schema[key] for key in schema if key not in ("title", "description", "default")}


def _wherever(slot: Slot, keys: dict[str, Slot], schema: Json | bool) -> Json:
    """A setting fits `schema` under each key that reaches it. `False` says that it is not set."""
    model, field = slot
    flat = either(_key_pattern(key) for key in keys if keys[key] == slot)
    nested = {"patternProperties": {f"^{_key_pattern(field)}$": schema}}
    return {
        "patternProperties": {f"^{flat}$": schema, f"^{loose_name(layer_name(model))}$": nested}
    }


def _cards_fit_cells(keys: dict[str, Slot], default_cells: int) -> Iterator[Json]:
    """cards_in_cells <= cells, case by case, since a schema cannot compare two values."""
    cells, cards = keys[f"{TABLE}.cells"], keys[f"{TABLE}.cards_in_cells"]

    def between(low: int, high: int) -> Json:
        return loosened({"type": "integer", "minimum": low, "maximum": high})

    yield {
        "if": _wherever(cells, keys, False),
        "then": _wherever(cards, keys, between(0, default_cells)),
    }
    for most in range(MAX_CELLS):
        yield {
            "if": {"not": _wherever(cells, keys, between(most + 1, MAX_CELLS))},
            "then": _wherever(cards, keys, between(0, most)),
        }
