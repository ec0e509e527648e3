"""The JSON Schema of a variant's config, in its plain spelling. `config validate` reads more."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from freecell.config.allowed import Schema, is_card, is_rank
from freecell.config.files import TEXT_KEYS
from freecell.config.setting import Setting
from freecell.config.table import TABLE, usual_foundations
from freecell.engine.cards import Rank, Suit
from freecell.engine.position import MAX_CELLS, MAX_DECKS

Json = dict[str, Any]

_RANKS = [*(rank.name.lower() for rank in Rank), *"AJQK", *range(1, len(Rank) + 1)]
_SUITS = [*(suit.name.lower() for suit in Suit), *(suit.value for suit in Suit)]
_TEXT_DESCRIPTIONS = {"title": "What players see.", "description": "A line about the game."}


class TableLimits(NamedTuple):
    """What a variant's hooks mean for the table's settings."""

    #: The values of `columns`, `cells` and `cards_in_cells` that can be dealt; empty if unknown.
    sizes: Mapping[str, list[int]]
    may_deal_the_base: bool
    has_own_foundations: bool


def build_schema(
    title: str, names: Sequence[str], settings: Sequence[Setting], limits: TableLimits
) -> Json:
    """The schema of a config whose `variant` is one of `names`."""
    properties: Json = {
        "$schema": {"type": "string", "description": "Where an editor finds this schema."},
        "variant": {
            "description": "The variant. This schema describes no other.",
            "enum": list(dict.fromkeys(names)),
            "default": names[0],
        },
    }
    for key, longest in TEXT_KEYS.items():
        about = _TEXT_DESCRIPTIONS[key]
        properties[key] = {"type": "string", "maxLength": longest, "description": about}
    for setting in settings:
        properties[setting.config_key] = _setting_schema(setting, limits)
    for layer in dict.fromkeys(setting.layer for setting in settings):
        _add_layer_keys(properties, layer, [each for each in settings if each.layer == layer])
    table = {setting.name: setting for setting in settings if setting.layer == TABLE}
    conditions = _table_conditions(table, limits)
    conditions += [_must_be_given(setting) for setting in settings if setting.required]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Rules for {title}",
        **_object_with_only(properties),
        "allOf": conditions,
    }


def _setting_schema(setting: Setting, limits: TableLimits) -> Json:
    schema = _as_written(setting.schema) | {"default": setting.value}
    if setting.layer != TABLE:
        return schema
    sizes = limits.sizes.get(setting.name)
    if sizes:
        schema |= {"minimum": sizes[0], "maximum": sizes[-1]}
        if sizes != list(range(sizes[0], sizes[-1] + 1)):
            schema["enum"] = sizes
    if setting.name == "base_rank" and not limits.may_deal_the_base:
        a_rank, _dealt = schema.pop("anyOf")
        schema |= a_rank
    return schema


def _add_layer_keys(properties: Json, layer: str, settings: Sequence[Setting]) -> None:
    """Allow `"bakers.wrap"`, and the section `[bakers]`, which is how TOML reads `bakers.wrap`."""
    references = {setting.name: _reference_to(setting) for setting in settings}
    section = _object_with_only(references)
    is_also_a_setting = layer in properties
    properties[layer] = {"anyOf": [properties[layer], section]} if is_also_a_setting else section
    for name, reference in references.items():
        properties.setdefault(f"{layer}.{name}", reference)


def _reference_to(setting: Setting) -> Json:
    pointer = quote(setting.config_key.replace("~", "~0").replace("/", "~1"))
    return {"$ref": f"#/properties/{pointer}"}


def _object_with_only(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _as_written(schema: Schema) -> Json:
    """A value's schema as a config spells it, without what only pydantic needs."""
    written = {"description": schema["description"]} if "description" in schema else {}
    if is_rank(schema):
        return written | {"enum": _RANKS}
    if schema.get("enum") == list(Suit):
        return written | {"enum": _SUITS}
    if is_card(schema):
        text = {"type": "string", "pattern": "^([2-9AJQKT]|10)[CDHS]$"}
        return written | {"anyOf": [text, {"type": "object", "required": ["rank", "suit"]}]}
    if schema.get("type") == "null":
        return written | {"enum": [None, "none", "unset"]}  # TOML has no null
    for key, value in schema.items():
        if key in ("anyOf", "prefixItems"):
            written[key] = [_as_written(each) for each in value]
        elif key in ("items", "additionalProperties") and isinstance(value, Mapping):
            written[key] = _as_written(value)
        elif key == "enum":
            written[key] = _with_colour(value)
        elif key not in ("title", "uniqueItems"):
            written[key] = value
    return written


def _with_colour(choices: Sequence[object]) -> list[object]:
    """The choices, and those with "color" spelt "colour" too."""
    words = [choice for choice in choices if isinstance(choice, str) and "color" in choice]
    british = [word.replace("color", "colour") for word in words]
    return [*choices, *[word for word in british if word not in choices]]


def _must_be_given(setting: Setting) -> Json:
    keys = dict.fromkeys([setting.config_key, f"{setting.layer}.{setting.name}"])
    in_section = {
        "required": [setting.layer],
        "properties": {setting.layer: {"required": [setting.name]}},
    }
    return {"anyOf": [*({"required": [key]} for key in keys), in_section]}


def _table_conditions(table: Mapping[str, Setting], limits: TableLimits) -> list[Json]:
    most_cards = {cells: {"maximum": cells} for cells in range(MAX_CELLS + 1)}
    about = "cards_in_cells is at most cells."
    conditions = [_limited_by(table["cards_in_cells"], table["cells"], most_cards, about)]
    if not limits.has_own_foundations:
        piles = {decks: {"enum": usual_foundations(decks)} for decks in range(1, MAX_DECKS + 1)}
        about = "The foundations hold the decks."
        conditions.append(_limited_by(table["foundations"], table["decks"], piles, about))
    return conditions


def _limited_by(limited: Setting, by: Setting, limits: Mapping[int, Json], about: str) -> Json:
    """One setting's limit for each value of another, case by case: a schema cannot compare two."""
    cases: list[Json] = [{"properties": {limited.config_key: False}}]  # it is not set at all
    for value, limit in limits.items():
        case: Json = {"properties": {by.config_key: {"const": value}, limited.config_key: limit}}
        if value != by.value:
            case["required"] = [by.config_key]
        cases.append(case)
    for other_spelling in (TABLE, f"{TABLE}.{by.name}"):  # those are left to `config validate`
        if other_spelling != by.config_key:
            cases.append({"required": [other_spelling]})
    return {"description": about, "anyOf": cases}
