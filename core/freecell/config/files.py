"""Rule configs: TOML or JSON with the key `variant`, and settings beside it. Data, never code."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from freecell.config.given import Given
from freecell.errors import ConfigError
from freecell.public import public
from freecell.text.faults import Faults
from freecell.text.json_text import MAX_NESTING, TOO_DEEP, Document, given_twice, load_json
from freecell.text.source import Source, read_text, source_name, tidy
from freecell.wording import clip, squash

MAX_VALUES = 1000
#: The keys that describe a game, each with the most characters that it may have.
TEXT_KEYS = {"title": 100, "description": 1000}
#: The endings that make a variant's name a config's path.
SUFFIXES = (".toml", ".json")
_JOINERS = "\u200c\u200d\ufe0e\ufe0f"
_NONCHARACTERS = "\ufdd0\ufdd1\ufdd2\ufdd3"  # which Unicode keeps for a program's own use
_HIDE_JOINERS = str.maketrans(_JOINERS, _NONCHARACTERS)
_RESTORE_JOINERS = str.maketrans(_NONCHARACTERS, _JOINERS)


@public("freecell")
@dataclass(frozen=True)
class Config:
    """A variant and its settings, as one file or option states them.

    Whatever is wrong in it is reported when it is loaded, together with the other faults.
    """

    #: The file or option, to name in a message.
    name: str = ""
    title: str = ""
    description: str = ""
    #: The key `variant`, if it is there, and the settings.
    given_variant: Given | None = None
    given: tuple[Given, ...] = ()
    #: Where a config that `variant` names is looked for.
    folder: Path = Path()
    faults: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    #: False if a fault, such as bad syntax, hides what the config says.
    understood: bool = True

    @property
    def variant(self) -> str | None:
        """The name, stack or config that it builds on, if it names one."""
        return self.given_variant.value if self.given_variant else None

    @property
    def settings(self) -> dict[str, Any]:
        """The settings as they were written."""
        return {setting.key: setting.value for setting in self.given}

    @classmethod
    def read(cls, source: Source) -> Self:
        """The config in a file, or "-" for standard input. Raises `ConfigError` if unreadable."""
        text = read_text(source, ConfigError)
        path = Path(source)
        if path.is_symlink():  # the paths in it were written for the folder where it really lies
            path = path.resolve()
        return cls.parse(text, source_name(source), path.parent)

    @classmethod
    def parse(cls, text: str, name: str = "config", folder: Path = Path()) -> Self:
        """The config in a text. Its content says whether it is TOML or JSON, whatever its name."""
        faults = Faults(name, ConfigError)
        try:
            data, lines = _read_document(text, faults)
            given = [Given(key, value, name, lines.get((key,))) for key, value in data.items()]
            own_keys, settings = _split_own_keys(given, faults)
            variant = _checked_variant(own_keys.get("variant"), faults)
        except ConfigError as error:
            return cls(name, faults=error.faults, understood=False)
        title = _checked_text(own_keys, "title", faults)
        description = _checked_text(own_keys, "description", faults)
        is_empty = not tidy(text, name, ConfigError).strip()
        return cls(
            name,
            title,
            description,
            variant,
            tuple(settings),
            folder,
            faults=tuple(faults.messages()),
            warnings=(f"{name}: it is empty, so it changes no rule",) if is_empty else (),
        )

    @classmethod
    def from_assignments(cls, assignments: Iterable[str], name: str = "--set") -> Self:
        """Settings written as `cells=3`. Of two for one setting, the later wins."""
        given, faults = [], []
        for text in assignments:
            key, equals, value = text.partition("=")
            if equals:
                given.append(Given(key.strip(), value.strip(), name, may_repeat=True))
            else:
                faults.append(f"{name} {clip(text)}: write KEY=VALUE, as in cells=3")
        return cls(name, given=tuple(given), faults=tuple(faults))

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any] | None, name: str = "") -> Self:
        """Settings as Python values, or as text."""
        given = [Given(str(key), value, name) for key, value in (settings or {}).items()]
        return cls(name, given=tuple(given))


def is_config_path(name: str) -> bool:
    """Whether a variant's name is the path of a config."""
    return name.lower().endswith(SUFFIXES)


def _read_document(text: str, faults: Faults) -> Document:
    """A config's keys and values. Raises `ConfigError` for bad syntax, or past a limit."""
    text = _tidy_keeping_joiners(text, faults.name)
    if text.lstrip().startswith("```"):  # copied from a page of Markdown, fence and all
        text = re.sub(r"(?m)^```\w* *$", "", text)
    if _is_json(text, faults.name):
        without_comments = re.sub(r"(?m)^[ \t]*+//.*", "", text)
        document = load_json(without_comments, faults)
    else:
        from freecell.text.toml_text import load_toml  # most commands read no config

        document = load_toml(text, faults)
    if not isinstance(document.value, dict):
        raise faults.fatal('a JSON config is an object, such as {"variant": "bakers"}', 1)
    _check_size(document.value, faults)
    return document


def _tidy_keeping_joiners(text: str, name: str) -> str:
    """`tidy` drops invisible marks, but a title needs those that join its letters or emoji."""
    hidden = re.sub(
        rf"(?<=[^\x00-\x7f\ufeff])[{_JOINERS}]", lambda mark: mark[0].translate(_HIDE_JOINERS), text
    )
    return tidy(hidden, name, ConfigError).translate(_RESTORE_JOINERS)


def _is_json(text: str, name: str) -> bool:
    if re.match(r"(?:\s|//.*|#.*)*+(\{|/\*)", text):  # an object, after any comments
        return True
    has_assignment = re.search(r"(?m)^[^\n=\"]*+=", text)
    if has_assignment or not text.strip():
        return False
    starts_a_list = re.match(r"\s*\[\s*[]\[{\d]", text)
    return bool(starts_a_list) or name.lower().endswith(".json")


def _check_size(data: dict[str, object], faults: Faults) -> None:
    """Keep what reaches the settings, and so their messages, small."""
    values = [(key, value, 0) for key, value in data.items()]
    for key, value, depth in values:  # the list grows as we go
        if len(values) > MAX_VALUES:
            raise faults.fatal(f"too many values; the limit is {MAX_VALUES:,}")
        if depth > MAX_NESTING:
            raise faults.fatal(TOO_DEEP)
        if isinstance(value, int) and value.bit_length() > 1000:
            raise faults.fatal(f"the number given for '{clip(key)}' is too long")
        if isinstance(value, dict | list):
            inner = value.values() if isinstance(value, dict) else value
            values += [(key, each, depth + 1) for each in inner]


def _split_own_keys(given: list[Given], faults: Faults) -> tuple[dict[str, Given], list[Given]]:
    """The config's own keys (`variant`, `title` and `description`), and the settings."""
    own_keys: dict[str, Given] = {}
    settings = []
    for each in given:
        key = squash(each.key)
        if each.key == "$schema":  # for editors
            continue
        if key != "variant" and key not in TEXT_KEYS:
            settings.append(each)
        elif key in own_keys:
            faults.add(given_twice(each.key, own_keys[key].line or 1), each.line)
        else:
            own_keys[key] = each
    return own_keys, settings


def _checked_variant(variant: Given | None, faults: Faults) -> Given | None:
    if variant and not (isinstance(variant.value, str) and variant.value.strip()):
        reason = 'must be a variant\'s name, such as "bakers" or "bakers+relaxed"'
        raise faults.fatal(f"{variant}: {reason}", variant.line)
    return variant


def _checked_text(own_keys: Mapping[str, Given], key: str, faults: Faults) -> str:
    """A title or a description, on one line, since it stands in headings and tables."""
    given = own_keys.get(key)
    if given is None:
        return ""
    if not isinstance(given.value, str) or len(given.value) > TEXT_KEYS[key]:
        faults.add(f"{given}: must be text of at most {TEXT_KEYS[key]:,} characters", given.line)
        return ""
    return " ".join(given.value.split())
