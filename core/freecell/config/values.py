"""Validating one layer's settings: generous with spellings, strict about meaning."""

import enum
import json
import traceback
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from freecell.config.allowed import Schema, allowed, choices, field_schemas, is_card
from freecell.engine.cards import Card
from freecell.errors import NotationError
from freecell.wording import did_you_mean, squash

#: How text says "no value", which TOML has no other way to say.
NONE_WORDS = ("none", "null", "unset")

#: One of pydantic's errors. It is empty for a value that pydantic took, but misread.
Error = Mapping[str, Any]


class Validated(NamedTuple):
    #: Built from the good values alone; None if even those give no model.
    model: BaseModel | None
    #: Why each bad key is bad. The key "" holds what the model's own validator says.
    faults: dict[str, str]


@lru_cache(maxsize=1000)  # each load spells every key again
def plain_spelling(word: str) -> str:
    """A key or a choice without its letter case and punctuation, and with `color` for `colour`."""
    return squash(word).replace("colour", "color")


def validate(model: type[BaseModel], given: Mapping[str, Any]) -> Validated:
    """Build a model from values as people write them.

    A refused value is tried in each of its other readings, and then left out, so that one pass
    finds every bad value. What a plugin's validator raises, other than `ValueError`, gets through.
    """
    values = dict(given)
    readings = {key: _other_readings(model, key, value) for key, value in given.items()}
    first_errors: dict[str, Error] = {}
    faults: dict[str, str] = {}
    while True:
        built, errors = _try_to_build(model, values)
        if built is not None:
            return Validated(built, faults)
        refused = [key for key in errors if key in values]
        if not refused:
            # The errors are about defaults, or may only follow from a value that was left out.
            others = {key: _reason(model, key, None, error) for key, error in errors.items()}
            return Validated(None, faults or others)
        for key in refused:
            first_errors.setdefault(key, errors[key])
            try:
                values[key] = next(readings[key])
            except StopIteration:
                del values[key]
                faults[key] = _reason(model, key, given[key], first_errors[key])


def _try_to_build(
    model: type[BaseModel], values: Mapping[str, Any]
) -> tuple[BaseModel | None, dict[str, Error]]:
    """The model; or else None, and the first error of each field."""
    errors: dict[str, Error] = {}
    try:
        built = model.model_validate(values, by_name=True, by_alias=False)
    except ValidationError as refusal:
        for error in reversed(refusal.errors()):
            field = str(error["loc"][0]) if error["loc"] else ""
            errors[field] = error
        return None, errors
    if not isinstance(built, model):
        raise TypeError("a model validator must return `self`")
    for key, value in values.items():
        if _is_misread(value, getattr(built, key)):
            errors[key] = {}
    return (None if errors else built), errors


def _other_readings(model: type[BaseModel], key: str, value: object) -> Iterator[object]:
    """What else a value may mean: `--set` gives every value as text."""
    schema = field_schemas(model)[key]
    if isinstance(value, list):
        yield _respelt(schema, value)
    if not isinstance(value, str):
        return
    if value.strip().lower() in NONE_WORDS:
        yield None
    with suppress(ValueError, RecursionError):
        yield _respelt(schema, json.loads(value))
    text = _unquoted(value)
    yield _respelt(schema, text)
    items = [_unquoted(item) for item in text.strip("[]").split(",")]
    yield _respelt(schema, [item for item in items if item])


def _unquoted(text: str) -> str:
    return text.strip().strip("'\"")


def _respelt(schema: Schema, value: object) -> object:
    """A value in the spelling of the choice or card that it stands for, if it stands for one."""
    options = schema.get("anyOf", [schema])
    if isinstance(value, list):
        for option in options:
            if option.get("items"):
                return [_respelt(option["items"], item) for item in value]
    if not isinstance(value, str):
        return value
    if any(is_card(option) for option in options):
        with suppress(NotationError):
            return Card.parse(value)
    for choice in choices(schema):
        if _spells(value, choice):
            return choice
    return value


def _spells(text: str, choice: object) -> bool:
    # The sign counts in a number, although a hyphen does not count in a word.
    if isinstance(choice, str) and not text.startswith("-"):
        return plain_spelling(text) != "" and plain_spelling(text) == plain_spelling(choice)
    return text.strip() == str(choice)


def _is_misread(given: object, read: object) -> bool:
    """Whether pydantic's lax mode took true for 1, or 1 for true."""
    if isinstance(given, list | tuple) and isinstance(read, list | tuple):
        return any(map(_is_misread, given, read))
    if isinstance(given, list | tuple) and isinstance(read, set | frozenset):
        return any(_is_misread(item, other) for item in given for other in read if item == other)
    if isinstance(given, Mapping) and isinstance(read, Mapping):
        return any(map(_is_misread, given.values(), read.values()))
    return isinstance(given, int | float) and isinstance(given, bool) != isinstance(read, bool)


def _reason(model: type[BaseModel], key: str, value: object, error: Error) -> str:
    """Why a value is refused: in the words of the plugin's own validator, or else of the schema."""
    if error.get("type") in ("value_error", "assertion_error"):
        own_words = str(error["msg"]).partition(", ")[2]  # pydantic starts with "Value error, "
        if own_words and not _raised_by_an_enum(error.get("ctx", {}).get("error")):
            return own_words
    schema = field_schemas(model).get(key)
    if not schema:
        return str(error.get("msg", "is refused"))
    words = [choice for choice in reversed(choices(schema)) if isinstance(choice, str)]
    hint = did_you_mean(value, words) if isinstance(value, str) else ""
    return f"must be {allowed(schema)}{hint}"


def _raised_by_an_enum(error: BaseException | None) -> bool:
    if error is None:
        return False
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return bool(frames) and frames[-1].f_globals is vars(enum)
