"""Rule configs: TOML or JSON with the key `variant` and settings beside it. Data, never code."""

import re
import warnings
from dataclasses import dataclass

from freecell.english import clip, squash
from freecell.errors import ConfigError, FreeCellWarning
from freecell.plugins.settings.given import Given
from freecell.text.faults import Faults
from freecell.text.json_text import MAX_NESTING
from freecell.text.source import Source, read_text, source_name, tidy

MAX_VALUES = 1000


@dataclass(frozen=True)
class Config:
    variant: Given | None = None
    settings: tuple[Given, ...] = ()
    #: What is wrong without making the rest unreadable; reported with the settings' faults.
    faults: tuple[str, ...] = ()


def read_config(source: Source) -> Config:
    return parse_config(read_text(source, ConfigError), source_name(source))


def parse_config(text: str, name: str) -> Config:
    """The config in a text. Its content says whether it is TOML or JSON, whatever its name."""
    from freecell.text.json_text import given_twice, load_json
    from freecell.text.toml_text import load_toml

    faults = Faults(name, ConfigError)
    text = tidy(text, name, ConfigError)
    if text.lstrip().startswith("```"):  # copied from a page of Markdown, fence and all
        text = re.sub(r"(?m)^```\w* *$", "", text)
    if _is_json(text, name):
        data, lines = load_json(re.sub(r"(?m)^[ \t]*+//.*", "", text), faults)
    else:
        data, lines = load_toml(text, faults)
    if not text.strip():
        warnings.warn(f"{name}: it is empty, so it changes no rule", FreeCellWarning, stacklevel=2)
    if not isinstance(data, dict):
        raise faults.fatal('a JSON config is an object, such as {"variant": "bakers"}', 1)
    _check_size(data, faults)
    variant, settings = None, []
    for key, value in data.items():
        given = Given(key, value, name, lines.get((key,)))
        if squash(key) != "variant":
            settings += [] if key == "$schema" else [given]
        elif variant:
            faults.add(given_twice(key, variant.line or 1), given.line)
        else:
            variant = given
    if variant and not (isinstance(variant.value, str) and variant.value.strip()):
        fault = variant.fault('must be a variant\'s name, such as "bakers" or "bakers+relaxed"')
        raise ConfigError(fault, *faults.messages())
    return Config(variant, tuple(settings), tuple(faults.messages()))


def _is_json(text: str, name: str) -> bool:
    if re.match(r"(?:\s|//.*|#.*)*+(\{|/\*)", text):
        return True
    looks_like_toml = re.search(r"(?m)^[^\n=\"]*+=", text) or not text.strip()
    return not looks_like_toml and (
        name.lower().endswith(".json") or bool(re.match(r"\s*\[\s*[]\[{\d]", text))
    )


def _check_size(data: dict[str, object], faults: Faults) -> None:
    """Keep what reaches the settings, and so their messages, small."""
    waiting = [(key, value, 1) for key, value in data.items()]
    for key, value, depth in waiting:
        if len(waiting) > MAX_VALUES:
            raise faults.fatal(f"too many values; the limit is {MAX_VALUES:,}")
        if depth > MAX_NESTING + 1:
            raise faults.fatal(f"nested too deeply; the limit is {MAX_NESTING} levels")
        if isinstance(value, int) and value.bit_length() > 1000:
            raise faults.fatal(f"the number given for '{clip(key)}' is too long")
        if isinstance(value, dict | list):
            inner = value.values() if isinstance(value, dict) else value
            waiting += ((key, each, depth + 1) for each in inner)
