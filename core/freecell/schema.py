"""The JSON Schema of a variant's config, in its plain spelling. `config validate` reads more."""

from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote

from freecell.config.allowed import Schema, is_card, is_rank
from freecell.config.setting import Setting
from freecell.config.table import TABLE, usual_foundations
from freecell.engine.cards import Rank, Suit
from freecell.engine.position import MAX_CELLS, MAX_DECKS
from freecell.rules import Rules

Json = dict[str, Any]

_RANKS = [*(rank.name.lower() for rank in Rank), *"AJQK", *range(1, len(Rank) + 1)]
_SUITS = [*(suit.name.lower() for suit in Suit), *(suit.value for suit in Suit)]


def config_schema(rules: Rules) -> dict[str, Any]:
    """The schema of a config for these rules' variant, with their settings as its defaults."""
    settings, defaults, narrowed = list(rules.describe_settings()), rules.settings, _sizes(rules)
    properties: Json = {
        "$schema": {"type": "string", "description": "Where an editor finds this schema."},
        "variant": {
            "description": "The variant. This schema describes no other.",
            "enum": list(dict.fromkeys([rules.name, rules.title])),
            "default": rules.name,
        },
    }
    for setting in settings:
        schema = _plain(setting.schema) | {"default": defaults[setting.key]}
        if setting.layer == TABLE:
            schema |= narrowed.get(setting.name, {})
            if setting.name == "base_rank" and rules.deals_in_rows:  # no card goes home to set it
                schema |= schema.pop("anyOf")[0]
        properties[_plain_key(setting)] = schema
    for layer in dict.fromkeys(setting.layer for setting in settings):
        # TOML reads `bakers.wrap = true` as a table.
        inner = {each.name: _reference(each) for each in settings if each.layer == layer}
        nested = _closed(inner)
        properties[layer] = (
            {"anyOf": [properties[layer], nested]} if layer in properties else nested
        )
        for name, reference in inner.items():
            properties.setdefault(f"{layer}.{name}", reference)
    table = {setting.name: _plain_key(setting) for setting in settings if setting.layer == TABLE}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Rules for {rules.title}",
        **_closed(properties),
        "allOf": [
            *_relations(rules, table),
            *(_needed(each) for each in settings if each.required),
        ],
    }


def _plain_key(setting: Setting) -> str:
    return setting.name if setting.bare else f"{setting.layer}.{setting.name}"


def _reference(setting: Setting) -> Json:
    pointer = quote(_plain_key(setting).replace("~", "~0").replace("/", "~1"))
    return {"$ref": f"#/properties/{pointer}"}


def _closed(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _plain(schema: Schema) -> Json:
    """A value's schema as a config spells it, without what only pydantic needs."""
    about = {key: schema[key] for key in ("description",) if key in schema}
    if is_rank(schema):
        return about | {"enum": _RANKS}
    if schema.get("enum") == list(Suit):
        return about | {"enum": _SUITS}
    if is_card(schema):
        text = {"type": "string", "pattern": "^([2-9AJQKT]|10)[CDHS]$"}
        return about | {"anyOf": [text, {"type": "object", "required": ["rank", "suit"]}]}
    if schema.get("type") == "null":
        return about | {"enum": [None, "none", "unset"]}  # TOML has no null
    plain = about | {key: it for key, it in schema.items() if key not in ("title", "uniqueItems")}
    for key in {"anyOf", "prefixItems"} & plain.keys():
        plain[key] = [_plain(each) for each in plain[key]]
    for key in {"items", "additionalProperties"} & plain.keys():
        plain[key] = _plain(plain[key]) if isinstance(plain[key], Mapping) else plain[key]
    return plain


def _sizes(rules: Rules) -> dict[str, Json]:
    """The bounds that the variant's deal sets on the table."""
    return {
        name: {"minimum": sizes[0], "maximum": sizes[-1]}
        | ({"enum": sizes} if len(sizes) <= sizes[-1] - sizes[0] else {})
        for name, sizes in rules.dealable_sizes().items()
    }


def _needed(setting: Setting) -> Json:
    keys = dict.fromkeys([_plain_key(setting), f"{setting.layer}.{setting.name}"])
    nested = {
        "required": [setting.layer],
        "properties": {setting.layer: {"required": [setting.name]}},
    }
    return {"anyOf": [*({"required": [key]} for key in keys), nested]}


def _relations(rules: Rules, keys: Mapping[str, str]) -> Iterator[Json]:
    """How one setting of the table limits another, case by case: a schema cannot compare two."""

    def cases(about: str, first: str, default: int, second: str, limits: dict[int, Json]) -> Json:
        each_case = (
            {"properties": {keys[first]: {"const": value}, keys[second]: limit}}
            | ({} if value == default else {"required": [keys[first]]})
            for value, limit in limits.items()
        )
        elsewhere = (
            {"required": [key]} for key in (TABLE, f"{TABLE}.{first}") if key != keys[first]
        )
        unset = {"properties": {keys[second]: False}}
        return {"description": about, "anyOf": [unset, *each_case, *elsewhere]}

    most = {cells: {"maximum": cells} for cells in range(MAX_CELLS + 1)}
    yield cases("cards_in_cells is at most cells.", "cells", rules.cells, "cards_in_cells", most)
    if not rules.has_hook("can_go_home"):
        piles = {decks: {"enum": usual_foundations(decks)} for decks in range(1, MAX_DECKS + 1)}
        yield cases("The foundations hold the decks.", "decks", rules.decks, "foundations", piles)
