"""The rules of a saved game, as data: telling them from others, naming them, loading them again."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from freecell.config.files import is_config_path
from freecell.errors import FreeCellError
from freecell.plugins.catalog import ConfigFile
from freecell.plugins.layers import name_of
from freecell.plugins.problems import Problems
from freecell.public import public
from freecell.registry import Registry
from freecell.rules import Rules
from freecell.saves.database import SaveError


@public("freecell.saves")
@dataclass(frozen=True)
class SavedConfig:
    """What a game keeps of the config that named it, so that it never needs that file again."""

    #: The plugins under the config, as `--variant` takes them.
    stack: str
    description: str
    #: The settings that the player gave on top of the config.
    overrides: dict[str, Any]


@public("freecell.saves")
@dataclass(frozen=True)
class SavedRules:
    """All that the save file keeps of some rules. It holds names and settings, and never code."""

    #: The name as `--variant` takes it, in any folder, and as it is shown.
    variant: str
    title: str
    #: Every setting.
    settings: dict[str, Any]
    #: The settings that differ from the plugins' defaults. Records go by these and not by
    #: `settings`, so that a variant can gain a setting without splitting its record in two.
    custom: dict[str, Any]
    config: SavedConfig | None = None

    @classmethod
    def of(cls, rules: Rules, registry: Registry | None = None) -> Self:
        """What would be kept of `rules`. `registry` is where they came from."""
        registry = registry or Registry()
        plugins_alone = _try_to_load(registry, rules.stack)
        # Those that have a setting with no default cannot be loaded alone.
        defaults = plugins_alone.settings if plugins_alone else {}
        return cls(
            variant=_storable(_with_full_paths(rules, registry)),
            title=_on_one_line(_storable(rules.title)),
            settings=rules.settings,
            custom=_differences(rules.settings, defaults),
            config=_saved_config(rules, registry) if rules.from_config else None,
        )

    @property
    def name(self) -> str:
        """What its records go by: a config's title, however the config was reached."""
        return self.title if self.config else self.variant

    @property
    def stack(self) -> str:
        """The plugins that play it, as `--variant` takes them."""
        return self.config.stack if self.config else self.variant

    @property
    def setting_words(self) -> list[str]:
        """The settings that state these rules on `stack`, as `--set` takes them."""
        return _as_words(self.custom)

    @property
    def label(self) -> str:
        """The title, with the settings that it does not imply: "Baker's Game (cells=5)"."""
        shown = self.config.overrides if self.config else self.custom
        if not shown:
            return _on_one_line(self.title)
        return _on_one_line(f"{self.title} ({', '.join(_as_words(shown))})")

    def same_as(self, other: "SavedRules") -> bool:
        """Whether the two have the same name, plugins and settings."""
        return (self.name, self.stack, self.custom) == (other.name, other.stack, other.custom)

    def load(self, registry: Registry | None = None) -> Rules:
        """The rules again. Raises `SaveError` if their plugin is gone, or refuses the settings."""
        registry = registry or Registry()
        try:
            rules = registry.load(self.stack, settings=self.settings, quiet=True)
        except FreeCellError as error:
            if registry.knows(self.stack) or registry.catalog.broken:
                problem = f"has changed or is broken ({error.faults[0]})"
            else:
                problem = "is gone; install it, or give its file with --plugin"
            raise SaveError(f"the plugin for '{self.stack}' {problem}") from error
        if self.config is None:
            return rules
        description = self.config.description
        return rules.renamed(name=self.variant, title=self.title, description=description)


def _with_full_paths(rules: Rules, registry: Registry) -> str:
    """The rules' name, made the same however the path of a config in it was typed."""
    if not rules.from_config:
        return rules.name
    try:
        parts = registry.catalog.find(rules.name, Problems())
    except FreeCellError:  # they come from a saved game, whose config is gone
        return rules.name
    names = []
    for part in parts:
        if isinstance(part, ConfigFile) and is_config_path(part.name):
            names.append(os.path.realpath(part.path))
        else:
            names.append(name_of(part))
    return "+".join(names)


def _saved_config(rules: Rules, registry: Registry) -> SavedConfig:
    config_alone = _try_to_load(registry, rules.name)
    # If the rules come from a saved game, the config may by now be gone, or another game.
    if config_alone is None or config_alone.stack != rules.stack:
        overrides = {}
    else:
        overrides = _differences(rules.settings, config_alone.settings)
    return SavedConfig(rules.stack, _storable(rules.description), overrides)


def _try_to_load(registry: Registry, variant: str) -> Rules | None:
    try:
        return registry.load(variant, quiet=True)
    except FreeCellError:
        return None


def _differences(settings: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if (key, value) not in defaults.items()}


def _as_words(settings: Mapping[str, Any]) -> list[str]:
    words = []
    for key, value in settings.items():
        text = value if isinstance(value, str) else json.dumps(value)
        words.append(f"{key}={text}")
    return words


def _storable(text: str) -> str:
    """SQLite cannot store half of a surrogate pair, which a title or a file's name may hold."""
    return text.encode(errors="replace").decode()


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
