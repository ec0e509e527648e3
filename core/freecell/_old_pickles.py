"""Opening pickles that name private modules, as those of commits 3f3ebd7 and f5b6f27 do.

Today's pickles name only public classes (see `public.py`), and need nothing here.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from freecell.errors import ConfigError
from freecell.registry import Registry
from freecell.rules import Rules

#: The modules that such a pickle may name, and that are gone.
_OLD_MODULES = (
    "freecell.autoplay",
    "freecell.cards",
    "freecell.moves",
    "freecell.plugins.registry",
    "freecell.plugins.settings",
    "freecell.plugins.settings.routing",
    "freecell.plugins.stack",
    "freecell.position",
    "freecell.reviewing",
    "freecell.solver.hints",
    "freecell.solver.levels",
    "freecell.solver.rating",
    "freecell.tables",
)


class _Discarded:
    """Takes the place of a private value that nothing needs any more."""

    def __new__(cls, *fields: object) -> "_Discarded":
        return super().__new__(cls)

    def __setstate__(self, state: object) -> None:
        pass


def _layers_of_stack(table: object, layers: Sequence[object]) -> Sequence[object]:
    return layers


#: What stands for each private name of those modules.
_PRIVATE_NAMES = {
    "DealRefused": ConfigError,
    "MissingSetting": ConfigError,
    "Space": _Discarded,
    "Stack": _layers_of_stack,
    "Table": _Discarded,
}


class _OldModule(ModuleType):
    """A module that is gone. Its public classes are in `freecell` itself."""

    def __getattr__(self, name: str) -> Any:
        if name in _PRIVATE_NAMES:
            return _PRIVATE_NAMES[name]
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(import_module("freecell"), name)


def _restore_old_rules(rules: Rules, state: dict[str, Any]) -> None:
    """3f3ebd7 pickled the insides of `Rules`. Load them again from their name and settings."""
    classes = [type(layer) for layer in state["_stack"]]
    loaded = Registry.restore(state["name"], state["_settings"], classes)
    vars(rules).update(vars(loaded))


for _name in _OLD_MODULES:
    sys.modules[_name] = _OldModule(_name)
import_module("freecell.registry").load_again = Registry.restore  # type: ignore[attr-defined]
Rules.__setstate__ = _restore_old_rules  # type: ignore[attr-defined]
