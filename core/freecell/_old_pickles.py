"""Opening pickles that name private modules, as those of commits 3f3ebd7 and f5b6f27 do.

Today's pickles name only public classes (see `public.py`), so these lists will not grow.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from freecell.errors import ConfigError
from freecell.game import Game
from freecell.registry import Registry
from freecell.rules import Rules

#: Each module that such a pickle may name, and the public package that now has its classes.
_OLD_MODULES = {
    "freecell.autoplay": "freecell",
    "freecell.cards": "freecell",
    "freecell.formats.solutions.replay": "freecell",
    "freecell.moves": "freecell",
    "freecell.plugins.diagnostics.findings": "freecell",
    "freecell.plugins.registry": "freecell",
    "freecell.plugins.settings": "freecell",
    "freecell.plugins.settings.routing": "freecell",
    "freecell.plugins.stack": "freecell",
    "freecell.position": "freecell",
    "freecell.reviewing": "freecell",
    "freecell.saves.database": "freecell.saves",
    "freecell.saves.dealer": "freecell.saves",
    "freecell.saves.records": "freecell.saves",
    "freecell.saves.saved_game": "freecell.saves",
    "freecell.solver.hints": "freecell",
    "freecell.solver.levels": "freecell",
    "freecell.solver.rating": "freecell",
    "freecell.surveying.tally": "freecell",
    "freecell.tables": "freecell",
    "freecell.testing.reports": "freecell.testing",
}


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
    "TableRefused": ConfigError,
}


class _OldModule(ModuleType):
    """A module that is gone. It finds each of its names where that is now."""

    def __getattr__(self, name: str) -> Any:
        if name in _PRIVATE_NAMES:
            return _PRIVATE_NAMES[name]
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(import_module(_OLD_MODULES[self.__name__]), name)


class _OldModuleImporter:
    """Python asks it last, so it serves only the modules that no longer exist."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in _OLD_MODULES:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def _restore_old_rules(rules: Rules, state: dict[str, Any]) -> None:
    """3f3ebd7 pickled the insides of `Rules`. Load them again from their name and settings."""
    classes = [type(layer) for layer in state["_stack"]]
    loaded = Registry.restore(state["name"], state["_settings"], classes)
    vars(rules).update(vars(loaded))


_restore_game = Game.__setstate__


def _restore_old_game(game: Game, state: dict[str, Any]) -> None:
    """3f3ebd7 pickled each step of a `Game`. The player's moves are enough to play it again."""
    if "_steps" in state:
        steps = state.pop("_steps")[1:]  # the first is the opening's auto-play
        state["moves"] = [step.moves[0] for step in steps]
        state["played"] = state.pop("_cursor")
    _restore_game(game, state)


import_module("freecell.registry").load_again = Registry.restore  # type: ignore[attr-defined]
sys.meta_path.append(_OldModuleImporter())
Rules.__setstate__ = _restore_old_rules  # type: ignore[attr-defined]
Game.__setstate__ = _restore_old_game  # type: ignore[method-assign, assignment]
