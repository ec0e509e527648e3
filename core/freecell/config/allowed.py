"""What a setting allows, in words, from its JSON Schema."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from freecell.wording import clip, listing

Schema = Mapping[str, Any]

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


def field_schemas(model: type[BaseModel]) -> dict[str, dict[str, Any]]:
    """Each field's schema, standing alone: references are replaced by what they name."""
    whole = model.model_json_schema(by_alias=False, schema_generator=_Tolerant)
    properties, definitions = whole.get("properties", {}), whole.get("$defs", {})
    return {name: _inline(properties.get(name, {}), definitions) for name in model.model_fields}


def _inline(part: Any, definitions: Schema, inside: tuple[str, ...] = ()) -> Any:
    """A part of a schema without references. One to a definition that it is `inside` is dropped."""
    if isinstance(part, list):
        return [_inline(item, definitions, inside) for item in part]
    if not isinstance(part, dict):
        return part
    own = {key: _inline(value, definitions, inside) for key, value in part.items() if key != "$ref"}
    name = str(part.get("$ref", "")).rpartition("/")[2]
    if not name or name in inside:
        return own
    definition = _inline(definitions[name], definitions, (*inside, name))
    # An enum's docstring is written for programmers, and does not describe the setting.
    definition.pop("description", None)
    return definition | own


def show(value: object) -> str:
    """A value as a config would spell it."""
    try:
        return "none" if value is None else clip(json.dumps(value, ensure_ascii=False))
    except (TypeError, ValueError, RecursionError):
        return f"a {type(value).__name__}"


def choices(schema: Schema) -> list[object]:
    """The values that a schema lists by name."""
    listed = list(schema.get("enum", []))
    if "const" in schema:
        listed.append(schema["const"])
    for option in schema.get("anyOf", []):
        listed += choices(option)
    return listed


def no_value(schema: Schema) -> str:
    """The word for None: "none", unless that is one of the setting's own choices."""
    return "unset" if "none" in choices(schema) else "none"


def is_rank(schema: Schema) -> bool:
    return "x-allowed" in schema and "king" in schema.get("enum", ())


def is_card(schema: Schema) -> bool:
    return schema.get("title") == "Card" and set(schema.get("properties", ())) == {"rank", "suit"}


def allowed(schema: Schema) -> str:
    """What a schema allows, as in "a whole number from 0 to 12"."""
    if "x-allowed" in schema:
        return str(schema["x-allowed"])
    if is_card(schema):
        return "a card, such as QS"
    if "anyOf" in schema:
        options = schema["anyOf"]
        words = [
            no_value(schema) if each.get("type") == "null" else allowed(each) for each in options
        ]
        return ", or ".join(words)
    if choices(schema):
        return listing(map(show, choices(schema)))
    kind = _TYPES.get(str(schema.get("type")), "a value")
    bounds = {key: schema[key] for key in _BOUNDS if key in schema}
    if "minimum" in bounds and "maximum" in bounds:
        kind += f" from {bounds.pop('minimum')} to {bounds.pop('maximum')}"
    parts = [kind, *(f"{_BOUNDS[key]} {bound}" for key, bound in bounds.items())]
    if schema.get("items"):
        parts.append(f"each item {allowed(schema['items'])}")
    return ", ".join(parts)
