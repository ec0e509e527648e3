"""One configured variant: its hooks' answers, its settings and its deals."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from freecell.config.files import Config
from freecell.config.setting import Setting
from freecell.config.table import SIZES, TABLE, TableSettings, every_size
from freecell.engine.cards import Suit
from freecell.engine.faults import position_faults
from freecell.engine.position import MAX_DECKS, Position, with_piles
from freecell.engine.tables import AnyDealTables, RuleTables
from freecell.errors import BoardError, ConfigError, FreeCellError
from freecell.plugins import dealing
from freecell.plugins.configured import describe_settings, winners_of
from freecell.plugins.diagnostics.findings import TableRefused
from freecell.plugins.discovery import is_shipped
from freecell.plugins.hooks import Hooks
from freecell.plugins.naming import Naming
from freecell.plugins.settling import fewest_settings
from freecell.plugins.variant import Variant
from freecell.public import public
from freecell.wording import clip
from freecell.wording.faults import describe_fault


@public("freecell")
@dataclass(frozen=True, eq=False, repr=False)
class Rules(AnyDealTables):
    """The rules in force. Get them from `load_rules` or `Registry.load`.

    `Registry(rules.plugins).load(rules.stack, settings=rules.settings)` gives rules that play the
    same, and reads no config.
    """

    #: The layers that were found by name, and are not shipped.
    plugins: tuple[type[Variant], ...]
    _naming: Naming
    _hooks: Hooks
    #: Loads the same plugins with other settings.
    _load_again: Callable[[Sequence[Config]], "Rules"]

    # Names

    @property
    def name(self) -> str:
        """As `--variant` takes it: "bakers", "bakers+relaxed" or "house.toml"."""
        return self._naming.name

    @property
    def title(self) -> str:
        """What players see."""
        return self._naming.title

    @property
    def description(self) -> str:
        """A line about the game, from its top layer."""
        return self._naming.description

    @property
    def from_config(self) -> bool:
        """Whether a config gives these rules their name or their title."""
        return self._naming.from_config

    @property
    def stack(self) -> str:
        """The name of the plugins alone: `name`, with each config replaced by what it builds on."""
        return self._hooks.configured.layers.stack

    @property
    def layers(self) -> tuple[str, ...]:
        """The names of the plugins and configs in use, from the bottom up."""
        return tuple(self._naming.layers)

    def layer_summaries(self) -> dict[str, str]:
        """The description of each of `layers`."""
        return dict(self._naming.layers)

    @property
    def is_shipped(self) -> bool:
        """Whether every plugin in use comes with this package."""
        return all(is_shipped(layer) for layer in self._hooks.configured.layers.bases)

    def renamed(
        self, *, name: str | None = None, title: str | None = None, description: str | None = None
    ) -> Self:
        """The same rules under another name, title or description, as a config would give them."""
        naming = self._naming._replace(
            name=self.name if name is None else name,
            title=self.title if title is None else title,
            description=self.description if description is None else description,
        )
        if (naming.name, naming.title) != (self.name, self.title):
            naming = naming._replace(from_config=True)
        return replace(self, _naming=naming)

    # Deals

    def deal(self, number: int) -> Position:
        """The opening position of a Microsoft deal."""
        try:
            return dealing.opening(self._hooks, self, number)
        except TableRefused as refusal:
            raise ConfigError(*refusal.faults) from refusal

    def deal_ignoring_cells(self, number: int) -> Position:
        """A deal before its cells are given cards that they take, as old saved games hold it."""
        return dealing.deal(self._hooks, number)

    @property
    def cards_in_cells(self) -> int:
        """How many cards are dealt to the cells."""
        return self._hooks.table.cards_in_cells

    @property
    def deals_in_rows(self) -> bool:
        """Whether the deal is the engine's own, with no plugin's hand in it."""
        return dealing.deals_in_rows(self._hooks)

    @cached_property
    def sample_deals(self) -> list[Position]:
        """Enough openings to show what holds for every deal. Any that fails is left out."""
        openings = []
        for number in range(1, 21 if self.deals_in_rows else 301):
            with suppress(FreeCellError):
                openings.append(self.deal(number))
        return openings

    def dealable_sizes(self) -> dict[str, list[int]]:
        """The columns, cells and cards in cells with which the `deal` hooks deal some table.

        It is empty where there is no such hook, or one whose settings may open other tables.
        """
        dealers = [type(each.plugin) for each in self._hooks.implementations["deal"].of_layers]
        if not dealers or any(getattr(dealer, "model_fields", None) for dealer in dealers):
            return {}
        found: dict[str, set[int]] = {key: set() for key in SIZES}
        for table in every_size(self._hooks.table):
            if all(getattr(table, key) in found[key] for key in SIZES):
                continue  # dealing it would tell nothing new
            with suppress(FreeCellError):
                dealing.deal(self._hooks.at_table(table), 1)
                for key in SIZES:
                    found[key].add(getattr(table, key))
        return {key: sorted(sizes) for key, sizes in found.items()}

    @cached_property
    def fingerprint(self) -> str:
        """A short digest of how these rules play and deal, which shows that a plugin changed."""
        from freecell.engine.fingerprint import SAMPLE_DEALS, fingerprint

        return fingerprint(self, [self.deal(number) for number in SAMPLE_DEALS])

    # Hooks

    def has_hook(self, hook: str) -> bool:
        """Whether any layer implements a hook."""
        return self._hooks.has(hook)

    def answers(self, hook: str) -> list[tuple[dict[str, Any], Any]]:
        """Each question that a hook may be asked in deal 1, with its answer."""
        questions = [dict(each) for each in self._hooks.questions(hook, self, self.deal(1))]
        return list(zip(questions, self._hooks.ask(hook, questions), strict=True))

    def answered_by(self, hook: str) -> list[str]:
        """The layers whose answer to a hook counts, from the top down. The engine is "table"."""
        return self._hooks.answered_by(hook, self._hooks.questions(hook, self, self.deal(1)))

    # Settings

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting as JSON data: the table's by their own names, the rest as `layer.key`."""
        return deepcopy(self._hooks.configured.stored)

    def own_settings(self) -> dict[str, Any]:
        """The fewest of `settings` that give these rules when loaded on `stack`."""
        configured = self._hooks.configured
        stored_key = configured.layers.keys.stored_key
        fewest = fewest_settings(configured)
        return {stored_key(slot): deepcopy(value) for slot, value in fewest.items()}

    def changed_settings(self) -> dict[str, Any]:
        """The settings that the player or a layer has moved from the default of their field."""
        configured = self._hooks.configured
        changed = {}
        for slot, instance in configured.slots():
            default = slot.model.model_fields[slot.field].default
            if slot.field in instance.model_fields_set and getattr(instance, slot.field) != default:
                changed[configured.layers.keys.stored_key(slot)] = deepcopy(configured.value(slot))
        return changed

    def describe_settings(self) -> Iterator[Setting]:
        """Every setting, the table's first."""
        configured = self._hooks.configured
        values = {slot: configured.value(slot) for slot, _ in configured.slots()}
        return describe_settings(configured.layers.keys, values)

    def with_settings(self, **changes: Any) -> "Rules":
        """The same variant with some settings changed, as in `cells=2`.

        The name of one of the table's settings always means the table's.
        """
        qualified = {}
        for key, value in changes.items():
            qualified[f"{TABLE}.{key}" if key in TableSettings.model_fields else key] = value
        foundations_follow_decks = self.foundations == len(Suit) * self.decks
        if foundations_follow_decks and changes.get("decks") in range(1, MAX_DECKS + 1):
            qualified.setdefault(f"{TABLE}.foundations", len(Suit) * changes["decks"])
        current = Config.from_settings(self._restated(), self.name)
        changed = self._load_again([current, Config.from_settings(qualified)])
        return replace(changed, _naming=self._naming)

    def _restated(self) -> dict[str, Any]:
        """`settings`, less any plugin's default that must stay free to yield to a higher layer."""
        configured = self._hooks.configured
        settings = self.settings
        for slot, winner in winners_of(configured.routed_values).items():
            if winner.default_of and winner.yields_to:
                del settings[configured.layers.keys.stored_key(slot)]
        return settings

    def __repr__(self) -> str:
        return f"<Rules {self.name} {self.settings}>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def check_rules(rules: object) -> None:
    """Raise `ConfigError` if a caller has passed something else for `Rules`."""
    if not isinstance(rules, RuleTables):
        raise ConfigError(f"{clip(repr(rules))} is not a Rules; get one from load_rules")


def check_position(rules: RuleTables, position: Position) -> Position:
    """The position, with the table's piles if nothing is home. Raises `BoardError` if unfit."""
    check_rules(rules)
    if not isinstance(position, Position):
        hint = "use rules.deal(number) or game.position"
        raise BoardError(f"{clip(repr(position))} is not a Position; {hint}")
    position = with_piles(position, rules.foundations)
    faults = board_faults(rules, position)
    if faults:
        raise BoardError(*[f"the position cannot be played: {fault}" for fault in faults])
    return position


def board_faults(rules: RuleTables, position: Position) -> list[str]:
    """All that keeps a position from being played, allowing for what the deal puts home."""
    faults = position_faults(rules, position, lambda: getattr(rules, "sample_deals", ()))
    return [describe_fault(fault) for fault in faults]
