"""Validating one layer's settings: generous with spellings, strict about meaning."""

import enum
import json
import traceback
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from freecell.engine.cards import Card
from freecell.english import did_you_mean, squash
from freecell.errors import NotationError
from freecell.plugins.settings.allowed import Schema, allowed, choices, field_schemas, is_card

#: How text says "no value", which TOML has no other way to say.
NONE_WORDS = ("none", "null", "unset")

Model = TypeVar("Model", bound=BaseModel)


class Validated(NamedTuple, Generic[Model]):
    #: Built from the good values alone; None if even those give no model.
    model: Model | None
    #: Why each bad key is bad. The key "" holds what the model's own validator says.
    faults: dict[str, str]


def validate(model: type[Model], given: Mapping[str, Any]) -> Validated[Model]:
    values = dict(given)
    retries = {key: _other_readings(model, key, value) for key, value in given.items()}
    first_errors: dict[str, Mapping[str, Any]] = {}
    faults: dict[str, str] = {}
    while True:
        try:
            built = model.model_validate(values, by_name=True, by_alias=False)
        except ValidationError as refusal:
            errors = {str((*each["loc"], "")[0]): each for each in reversed(refusal.errors())}
            bad = {key: error for key, error in errors.items() if key in values}
            if not bad:  # what remains may only follow from a value that was dropped
                others = {key: _reason(model, key, None, error) for key, error in errors.items()}
                return Validated(None, faults or others)
        else:
            if not isinstance(built, model):
                raise TypeError("a model validator must return `self`")
            bad = {key: {} for key in values if _mistaken(values[key], getattr(built, key))}
            if not bad:
                return Validated(built, faults)
        for key, error in bad.items():
            first_errors.setdefault(key, error)
            try:
                values[key] = next(retries[key])
            except StopIteration:
                del values[key]
                faults[key] = _reason(model, key, given[key], first_errors[key])


def _other_readings(model: type[BaseModel], key: str, value: object) -> Iterator[object]:
    """What else a value may mean: `--set` gives every value as text."""
    schema = field_schemas(model)[key]
    if isinstance(value, str):
        if value.strip().lower() in NONE_WORDS:
            yield None
        with suppress(ValueError, RecursionError):
            yield _respelt(schema, json.loads(value))
        text = value.strip().strip("'\"")
        yield _respelt(schema, text)
        items = (item.strip().strip("'\"") for item in text.strip("[]").split(","))
        yield _respelt(schema, [item for item in items if item])
    elif isinstance(value, list):
        yield _respelt(schema, value)


def _respelt(schema: Schema, value: object) -> object:
    """A value in the spelling of the choice or card that it stands for, if it stands for one."""
    options = schema.get("anyOf", [schema])
    if isinstance(value, list):
        items = next((option["items"] for option in options if option.get("items")), None)
        return [_respelt(items, item) for item in value] if items else value
    if not isinstance(value, str):
        return value
    if any(map(is_card, options)):
        with suppress(NotationError):
            return Card.parse(value)
    for choice in choices(schema):
        # The sign counts in a number, although a hyphen does not count in a word.
        spelt = squash if isinstance(choice, str) and not value.startswith("-") else str.strip
        if spelt(str(choice)) == spelt(value) != "":
            return choice
    return value


def _mistaken(given: object, read: object) -> bool:
    """Whether pydantic's lax mode took true for 1, or 1 for true."""
    if isinstance(given, list | tuple) and isinstance(read, list | tuple):
        return any(map(_mistaken, given, read))
    if isinstance(given, list | tuple) and isinstance(read, set | frozenset):
        return any(_mistaken(item, other) for item in given for other in read if item == other)
    if isinstance(given, Mapping) and isinstance(read, Mapping):
        return any(map(_mistaken, given.values(), read.values()))
    return isinstance(given, int | float) and isinstance(given, bool) != isinstance(read, bool)


def _reason(model: type[BaseModel], key: str, value: object, error: Mapping[str, Any]) -> str:
    schema = field_schemas(model).get(key, {})
    listed = [choice for choice in choices(schema) if isinstance(choice, str)]
    if error.get("type") in ("value_error", "assertion_error"):
        said = str(error["msg"]).partition(", ")[2]
        if said and not _raised_by_an_enum(error.get("ctx", {}).get("error")):
            return said  # a plugin's own validator knows best
    if not schema:
        return str(error.get("msg", "is refused"))
    hint = did_you_mean(value, listed[::-1]) if isinstance(value, str) else ""
    return f"must be {allowed(schema)}{hint}"


def _raised_by_an_enum(error: BaseException | None) -> bool:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__ if error else None)]
    return bool(frames) and frames[-1].f_globals is vars(enum)
