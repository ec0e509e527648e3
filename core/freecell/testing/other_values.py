"""Choosing the values with which to try a setting, from its JSON Schema."""

import math
from typing import Any, NamedTuple

from freecell.config.allowed import Schema, choices, is_rank
from freecell.engine.cards import DECK, Rank

#: The most values of one setting that are tried.
MOST_VALUES = 14


class Candidate(NamedTuple):
    value: Any
    #: Whether the plugin said that it takes the value, rather than merely setting no bound.
    promised: bool


def candidates(schema: Schema, current: object) -> list[Candidate]:
    """Values to try. Those of a range start and finish with its ends."""
    if "anyOf" in schema:
        return [each for option in schema["anyOf"] for each in candidates(option, current)]
    listed = [rank.name.lower() for rank in Rank] if is_rank(schema) else choices(schema)
    if listed:
        return [Candidate(value, promised=True) for value in listed]
    match schema.get("type"):
        case "boolean":
            return [Candidate(False, promised=True), Candidate(True, promised=True)]
        case "null":
            return [Candidate(None, promised=True)]
        case "array":
            items = candidates(schema.get("items") or {}, None)[:3]
            one_item_lists = [Candidate([item.value], item.promised) for item in items]
            return [Candidate([], promised=False), *one_item_lists]
        case "integer":
            return _whole_numbers(schema, current)
    return []


def _whole_numbers(schema: Schema, current: object) -> list[Candidate]:
    """All of a short range; or else its ends, and the numbers next to them and to `current`."""
    lowest, highest = _bounds(schema)
    middle = current if isinstance(current, int) else lowest or 1
    first = min(0, middle - 1) if lowest is None else lowest
    last = max(len(DECK), middle + 1) if highest is None else highest
    if last - first < MOST_VALUES:
        numbers = set(range(first, last + 1))
    else:
        numbers = {first, first + 1, middle - 1, middle + 1, last - 1, last}

    found = []
    for number in sorted(numbers):
        bound = lowest if number < middle else highest
        if first <= number <= last:
            found.append(Candidate(number, promised=bound is not None))
    return found


def _bounds(schema: Schema) -> tuple[int | None, int | None]:
    """The lowest and the highest whole number that the schema allows, where it says."""
    lows, highs = [], []
    if "minimum" in schema:
        lows.append(math.ceil(schema["minimum"]))
    if "exclusiveMinimum" in schema:
        lows.append(math.floor(schema["exclusiveMinimum"]) + 1)
    if "maximum" in schema:
        highs.append(math.floor(schema["maximum"]))
    if "exclusiveMaximum" in schema:
        highs.append(math.ceil(schema["exclusiveMaximum"]) - 1)
    return max(lows, default=None), min(highs, default=None)
