"""The loose spellings of keys and values, as the regular expressions of a JSON Schema.

A schema's patterns take no flags, and must mean the same to Python and to JavaScript.
"""

import math
import re
from collections.abc import Iterable
from typing import Any

from freecell.engine.cards import Rank, Suit
from freecell.plugins.settings.allowed import Schema, is_card
from freecell.plugins.settings.values import NONE_WORDS

_BOOLEANS = ("true", "false", "yes", "no", "on", "off", "t", "f", "y", "n", "1", "0")
_GAP = "[-_ '\u2019]*"
#: The most whole numbers that a pattern lists one by one.
_MOST_LISTED = 200


def any_case(text: str) -> str:
    def one(letter: str) -> str:
        low, high = letter.lower(), letter.upper()
        if low != high and len(low + high) == 2:
            return f"[{low}{high}]"
        return f"\\{letter}" if letter in "^$\\.*+?()[]{}|/" else letter

    return "".join(map(one, text))


def loose_name(name: str) -> str:
    """A name in any letter case, with its words joined by anything or nothing."""
    words = [word for word in re.split("[-_ '\u2019]+", name) if word]
    return _GAP.join(map(any_case, words)) or any_case(name)


def either(patterns: Iterable[str]) -> str:
    return f"({'|'.join(dict.fromkeys(patterns))})"


def whole(pattern: str) -> str:
    return rf"^\s*{pattern}\s*$"


def loosened(schema: Schema) -> dict[str, Any]:
    """A value's schema that also takes the text for each value: "3" for 3, "Yes" for true."""
    result = {key: value for key, value in schema.items() if key != "uniqueItems"}
    if "anyOf" in schema:
        return result | {"anyOf": [loosened(option) for option in schema["anyOf"]]}
    if isinstance(schema.get("items"), dict):
        result["items"] = loosened(schema["items"])
    text = _as_text(schema)
    if text is None:
        return result
    if listed := {key: result.pop(key) for key in ("enum", "const") if key in result}:
        result.pop("type", None)
        return result | {"anyOf": [listed, {"type": "string", "pattern": whole(text)}]}
    return result | {"type": [schema["type"], "string"], "pattern": whole(text)}


def _as_text(schema: Schema) -> str | None:
    """The pattern of the texts that stand for a schema's values, unless any text may."""
    listed = [schema["const"]] if "const" in schema else schema.get("enum")
    if listed == list(Suit):
        names = (form for suit in Suit for form in (suit, suit.name, suit.name[:-1], suit.symbol))
        return either(map(any_case, names))
    if listed:
        return either(
            loose_name(each.lower()) if isinstance(each, str) else any_case(str(each))
            for each in listed
        )
    if is_card(schema):
        rank = either([*(any_case(rank.letter) for rank in Rank), "10", "1"])
        suit = either(any_case(form) for suit in Suit for form in (suit, suit.symbol))
        return either([rank + suit, suit + rank])
    match schema.get("type"):
        case "integer":
            return _whole_numbers(schema)
        case "number":
            return r"[-+]?(([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|inf)"
        case "boolean":
            return either(map(any_case, _BOOLEANS))
        case "null":
            return either(map(any_case, NONE_WORDS))
        case "array":
            item = _as_text(schema.get("items") or {}) or "[^,]*"
            return rf"""\[?\s*("?{item}"?(\s*,\s*"?{item}"?)*)?\s*\]?"""
    return None


def integer_bounds(schema: Schema) -> tuple[int | None, int | None]:
    """The least and the greatest whole number that a schema allows, where it says."""
    lows = [math.ceil(schema["minimum"])] if "minimum" in schema else []
    lows += [math.floor(schema["exclusiveMinimum"]) + 1] if "exclusiveMinimum" in schema else []
    highs = [math.floor(schema["maximum"])] if "maximum" in schema else []
    highs += [math.ceil(schema["exclusiveMaximum"]) - 1] if "exclusiveMaximum" in schema else []
    return max(lows, default=None), min(highs, default=None)


def _whole_numbers(schema: Schema) -> str:
    def listed(numbers: Iterable[int]) -> str:
        return either(map(str, numbers))

    low, high = integer_bounds(schema)
    if low is not None and high is not None and high - low < _MOST_LISTED:
        step = schema.get("multipleOf", 1)
        return rf"\+?0*{listed(n for n in range(low, high + 1) if n % step == 0)}"
    if low is None or low < 0:
        return "[-+]?[0-9]+"
    below = rf"(?!0*{listed(range(min(low, _MOST_LISTED)))}\s*$)" if low else ""
    return rf"\+?{below}[0-9]+"
