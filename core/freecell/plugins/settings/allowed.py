"""What a setting allows, in words, from its JSON Schema."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from freecell.english import clip, listing
from freecell.errors import PluginError
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, explain, in_class
from freecell.plugins.printing import divert_printing

Schema = Mapping[str, Any]

PLAIN_TYPES = "give each setting a type that a config can hold, such as int, bool, Rank or a list"

_TYPES = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "string": "text",
    "array": "a list",
    "object": "a table of values",
    "null": "none",
}
_BOUNDS = {
    "minimum": "at least",
    "exclusiveMinimum": "above",
    "maximum": "at most",
    "exclusiveMaximum": "below",
    "multipleOf": "a multiple of",
    "minLength": "of length at least",
    "maxLength": "of length at most",
    "minItems": "of length at least",
    "maxItems": "of length at most",
    "pattern": "matching",
}


class _Tolerant(GenerateJsonSchema):
    """Says "anything" of a plugin's type that JSON Schema cannot describe."""

    ignored_warning_kinds = {"skipped-choice", "non-serializable-default", "skipped-discriminator"}

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> dict[str, Any]:
        return {}


@divert_printing()
def field_schemas(model: type[BaseModel]) -> dict[str, dict[str, Any]]:
    """Each field's schema, standing alone: references are replaced by what they name."""
    try:
        whole = model.model_json_schema(by_alias=False, schema_generator=_Tolerant)
    except PLUGIN_FAILURES as error:
        problem = f"describing its settings ended in {explain(error)}"
        raise PluginError(in_class(model, problem, PLAIN_TYPES, error=error)) from error

    def inline(part: Any, inside: tuple[str, ...]) -> Any:
        if isinstance(part, list):
            return [inline(item, inside) for item in part]
        if not isinstance(part, dict):
            return part
        rest = {key: inline(value, inside) for key, value in part.items() if key != "$ref"}
        name = str(part.get("$ref", "")).rpartition("/")[2]
        if not name or name in inside:
            return rest
        # An enum's docstring is written for programmers, and does not describe the setting.
        named = {key: value for key, value in whole["$defs"][name].items() if key != "description"}
        return {**inline(named, (*inside, name)), **rest}

    fields = whole.get("properties", {})
    return {name: inline(fields.get(name, {}), ()) for name in model.model_fields}


def show(value: object) -> str:
    """A value as a config would spell it."""
    try:
        return "none" if value is None else clip(json.dumps(value, ensure_ascii=False))
    except (TypeError, ValueError, RecursionError):
        return f"a {type(value).__name__}"


def choices(schema: Schema) -> list[object]:
    """The values that a schema lists by name."""
    listed = [*schema.get("enum", []), *([schema["const"]] if "const" in schema else [])]
    return listed + [value for option in schema.get("anyOf", []) for value in choices(option)]


def is_rank(schema: Schema) -> bool:
    return "x-allowed" in schema and "king" in schema.get("enum", ())


def is_card(schema: Schema) -> bool:
    return schema.get("title") == "Card" and set(schema.get("properties", ())) == {"rank", "suit"}


def allowed(schema: Schema) -> str:
    if "x-allowed" in schema:
        return str(schema["x-allowed"])
    if is_card(schema):
        return "a card, such as QS"
    if "anyOf" in schema:
        return ", or ".join(map(allowed, schema["anyOf"]))
    if listed := choices(schema):
        return listing(map(show, listed))
    kind = _TYPES.get(str(schema.get("type")), "a value")
    bounds = {key: schema[key] for key in _BOUNDS if key in schema}
    if "minimum" in bounds and "maximum" in bounds:
        kind += f" from {bounds.pop('minimum')} to {bounds.pop('maximum')}"
    parts = [kind, *(f"{_BOUNDS[key]} {bound}" for key, bound in bounds.items())]
    if schema.get("items"):
        parts.append(f"each item {allowed(schema['items'])}")
    return ", ".join(parts)
