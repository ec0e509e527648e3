"""The rules of a saved game, as data: telling them from others, naming them, loading them again."""

import json
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from freecell.errors import FreeCellError, FreeCellWarning
from freecell.public import public
from freecell.registry import Registry
from freecell.rules import Rules
from freecell.saves.database import SaveError


@public("freecell.saves")
@dataclass(frozen=True)
class SavedRules:
    """All that the save file keeps of some rules. It holds names and settings, and never code."""

    #: The name as `--variant` takes it, and as it is shown.
    variant: str
    title: str
    #: Every setting.
    settings: dict[str, Any]
    #: The settings that differ from the variant's defaults. Records are kept by these, so that
    #: a variant can gain a setting without splitting its record in two.
    custom: dict[str, Any]

    @classmethod
    def of(cls, rules: Rules, registry: Registry | None = None) -> Self:
        """What would be kept of `rules`. `registry` is where they came from."""
        settings = rules.settings
        defaults = _default_settings(registry or Registry(), rules.name)
        return cls(
            variant=rules.name,
            # SQLite cannot store half of a surrogate pair.
            title=_on_one_line(rules.title.encode(errors="replace").decode()),
            settings=settings,
            custom=_differences(settings, defaults),
        )

    @property
    def stack(self) -> str:
        """The plugins that play it, as `--variant` takes them."""
        return self.variant

    @property
    def setting_words(self) -> list[str]:
        """Each setting that differs from the variant's default, as `--set` takes it."""
        return _as_words(self.custom)

    @property
    def label(self) -> str:
        """The rules' name for a heading or a list: "Baker's Game (cells=5)"."""
        if not self.custom:
            return _on_one_line(self.title)
        return _on_one_line(f"{self.title} ({', '.join(self.setting_words)})")

    def same_as(self, other: "SavedRules") -> bool:
        """Whether games under the two belong to one record."""
        return self.variant == other.variant and self.custom == other.custom

    def load(self, registry: Registry | None = None) -> Rules:
        """The rules again. Raises `SaveError` if their plugin is gone, or refuses the settings."""
        registry = registry or Registry()
        try:
            return _load_quietly(registry, self.variant, self.settings)
        except FreeCellError as error:
            if _is_gone(registry, self.variant):
                problem = "is gone; install it, or give its file with --plugin"
            else:
                problem = f"has changed or is broken ({error.faults[0]})"
            raise SaveError(f"the plugin for '{self.variant}' {problem}") from error


def _load_quietly(registry: Registry, variant: str, settings: Mapping[str, Any]) -> Rules:
    """Load rules a second time. Whatever there was to warn of was said the first time."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FreeCellWarning)
        return registry.load(variant, settings=settings)


def _default_settings(registry: Registry, variant: str) -> dict[str, Any]:
    try:
        return _load_quietly(registry, variant, {}).settings
    except FreeCellError:  # it has a setting with no default
        return {}


def _is_gone(registry: Registry, variant: str) -> bool:
    """Whether some layer is not to be found, not even in a plugin file that fails to load."""
    known = {entry.name for entry in registry.catalog}
    found = variant in known or known.issuperset(variant.split("+"))
    return not found and not registry.catalog.broken


def _differences(settings: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if (key, value) not in defaults.items()}


def _as_words(settings: Mapping[str, Any]) -> list[str]:
    words = []
    for key, value in settings.items():
        text = value if isinstance(value, str) else json.dumps(value)
        words.append(f"{key}={text}")
    return words


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
