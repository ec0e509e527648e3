"""All that serves pickles made by commit 3f3ebd7, which name its private modules and classes.

A module that has since moved gets a stand-in, which imports the new one when it is asked for a
name. `Rules` and `Game` were pickled with their insides, and are made again from their facts.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from freecell.game import Game
from freecell.plugins import settings
from freecell.plugins.diagnostics.findings import TableRefused
from freecell.plugins.settings.table import TableSettings
from freecell.registry import load_again
from freecell.rules import Rules

_MOVED = {
    "freecell.autoplay": "freecell.engine.autoplay",
    "freecell.cards": "freecell.engine.cards",
    "freecell.moves": "freecell.engine.moves",
    "freecell.position": "freecell.engine.position",
    "freecell.tables": "freecell.engine.tables",
    "freecell.plugins.registry": "freecell.registry",
}


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(_MOVED[self.__name__]), name)


def _revive_rules(rules: Rules, state: dict[str, Any]) -> None:
    classes = [type(layer) for layer in state["_stack"]]
    vars(rules).update(vars(load_again(state["name"], state["_settings"], classes)))


def _revive_game(game: Game, state: dict[str, Any], restore: Any = Game.__setstate__) -> None:
    if "_steps" in state:
        moves = [step.moves[0] for step in state.pop("_steps")[1:]]
        state["moves"], state["played"] = moves, state.pop("_cursor")
    restore(game, state)


sys.modules.update({old: _StandIn(old) for old in _MOVED})
_stack = sys.modules["freecell.plugins.stack"] = ModuleType("freecell.plugins.stack")
vars(_stack).update(Stack=lambda table, layers: layers, DealRefused=TableRefused)
vars(settings)["Table"] = TableSettings
Rules.__setstate__ = _revive_rules  # type: ignore[attr-defined]
Game.__setstate__ = _revive_game  # type: ignore[method-assign, assignment]
