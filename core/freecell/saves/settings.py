"""The settings that a game was played with: finding them, loading them again, and naming them."""

import json
import warnings
from collections.abc import Mapping
from typing import Any

from freecell.errors import FreeCellError, FreeCellWarning
from freecell.registry import Registry
from freecell.rules import Rules


def load_quietly(
    registry: Registry, variant: str, settings: Mapping[str, Any] | None = None
) -> Rules:
    """Load rules a second time. Whatever there was to warn of was said the first time."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FreeCellWarning)
        return registry.load(variant, settings=settings)


def custom_settings(registry: Registry, rules: Rules) -> dict[str, Any]:
    """The settings that differ from the variant's defaults."""
    try:
        defaults = load_quietly(registry, rules.name).settings
    except FreeCellError:  # it has a setting with no default
        defaults = {}
    return dict(item for item in rules.settings.items() if item not in defaults.items())


def setting_words(settings: Mapping[str, Any]) -> list[str]:
    """Each setting as `--set` takes it."""
    return [
        f"{key}={value if isinstance(value, str) else json.dumps(value)}"
        for key, value in settings.items()
    ]


def rules_label(title: str, custom: Mapping[str, Any]) -> str:
    """A variant with its settings, on one line: "Baker's Game (cells=5)"."""
    label = f"{title} ({', '.join(setting_words(custom))})" if custom else title
    return " ".join(label.split())
