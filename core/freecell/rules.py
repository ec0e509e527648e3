"""One configured variant: its hooks' answers, its settings and its deals."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

from freecell.engine.cards import DECK
from freecell.engine.position import Position, position_faults
from freecell.engine.tables import RuleTables
from freecell.english import clip
from freecell.errors import BoardError, ConfigError
from freecell.plugins.stack import Stack

#: Deals that stand for all of a plugin's deals in the fingerprint.
_SAMPLE_DEALS = (1, 2, 617)


@dataclass(frozen=True, eq=False, repr=False)
class Rules(RuleTables):
    """The rules in force. Get them from `load_rules` or `Registry.load`.

    `Registry.load(rules.name, settings=rules.settings)` gives the same rules again.
    """

    #: The variant as `--variant` takes it: "bakers", or "bakers+relaxed" for a stack.
    name: str
    title: str
    _settings: Mapping[str, Any]
    _stack: Stack
    #: The call that loads these rules from their public facts.
    _again: partial["Rules"]

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting as JSON data: the table's by their own names, the rest as `layer.key`."""
        return deepcopy(dict(self._settings))

    @property
    def layers(self) -> tuple[str, ...]:
        """The names of the plugins in use, from the bottom up."""
        return tuple(layer.name for layer in self._stack.layers)

    def deal(self, number: int) -> Position:
        """The opening position of a Microsoft deal."""
        return self._stack.deal(number)

    @cached_property
    def fingerprint(self) -> str:
        """A short digest of how these rules play and deal, which shows that a plugin changed.

        Saved games and survey files store it, so what goes into it must stay the same.
        """
        from hashlib import sha256

        parts = [f"{self.columns} {self.cells}"]
        parts += ("".join(map(str, sorted(self.takes(onto)))) for onto in DECK)
        parts.append("".join(map(str, sorted(self._fills))))
        parts += (str(min(self._limits[space], len(DECK))) for space in sorted(self._limits))
        for position in map(self.deal, _SAMPLE_DEALS):
            parts += ("".join(map(str, pile)) for pile in (*position.columns, position.cells))
        return sha256("|".join(parts).encode()).hexdigest()[:16]

    def __repr__(self) -> str:
        return f"<Rules {self.name} {self._settings}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._again.func, self._again.args

    def __deepcopy__(self, memo: object) -> Self:
        return self


def check_rules(rules: object) -> None:
    if not isinstance(rules, RuleTables):
        raise ConfigError(f"{clip(repr(rules))} is not a Rules; get one from load_rules")


def check_position(rules: RuleTables, position: Position) -> None:
    """Raise `BoardError` unless the position is one whole deck on these rules' table."""
    check_rules(rules)
    if not isinstance(position, Position):
        hint = "use rules.deal(number) or game.position"
        raise BoardError(f"{clip(repr(position))} is not a Position; {hint}")
    if faults := position_faults(position, rules.columns, rules.cells):
        raise BoardError(*(f"the position cannot be played: {fault}" for fault in faults))
