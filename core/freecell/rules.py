"""One configured variant: its hooks' answers, its settings and its deals."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

from freecell.engine.position import Position, with_piles
from freecell.engine.tables import RuleTables
from freecell.engine.validity import position_faults
from freecell.english import clip
from freecell.errors import BoardError, ConfigError
from freecell.plugins.diagnostics.findings import plugin_name
from freecell.plugins.stack import Stack
from freecell.plugins.tabulation import check_opening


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
        return tuple(plugin_name(type(layer)) for layer in self._stack.layers)

    def deal(self, number: int) -> Position:
        """The opening position of a Microsoft deal."""
        opening = self._stack.deal(number)
        check_opening(self, opening, number)
        return opening

    @property
    def cards_in_cells(self) -> int:
        """How many cards are dealt to the cells."""
        return self._stack.table.cards_in_cells

    @property
    def deals_in_rows(self) -> bool:
        """Whether the deal is the engine's own, with no plugin's hand in it."""
        return self._stack.deals_in_rows

    @cached_property
    def fingerprint(self) -> str:
        """A short digest of how these rules play and deal, which shows that a plugin changed."""
        from freecell.engine.fingerprint import SAMPLE_DEALS, fingerprint

        return fingerprint(self, [self.deal(number) for number in SAMPLE_DEALS])

    @cached_property
    def _openings(self) -> list[Position]:
        return [] if self.deals_in_rows else [self.deal(number) for number in range(1, 101)]

    def with_settings(self, **changes: Any) -> "Rules":
        """The same variant with some of the table's settings changed, as in `cells=2`."""
        name, settings, plugins = self._again.args
        changed = {
            key if key in settings else f"table.{key}": each for key, each in changes.items()
        }
        return self._again.func(name, settings | changed, plugins)

    def __repr__(self) -> str:
        return f"<Rules {self.name} {self._settings}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._again.func, self._again.args

    def __deepcopy__(self, memo: object) -> Self:
        return self


def check_rules(rules: object) -> None:
    if not isinstance(rules, RuleTables):
        raise ConfigError(f"{clip(repr(rules))} is not a Rules; get one from load_rules")


def check_position(rules: RuleTables, position: Position) -> Position:
    """The position, with the table's piles if nothing is home. Raises `BoardError` if unfit."""
    check_rules(rules)
    if not isinstance(position, Position):
        hint = "use rules.deal(number) or game.position"
        raise BoardError(f"{clip(repr(position))} is not a Position; {hint}")
    position = with_piles(position, rules.foundations)
    if faults := board_faults(rules, position):
        raise BoardError(*(f"the position cannot be played: {fault}" for fault in faults))
    return position


def board_faults(rules: RuleTables, position: Position) -> list[str]:
    """All that keeps a position from being played, allowing for what the deal puts home."""
    return position_faults(rules, position, lambda: getattr(rules, "_openings", ()))
