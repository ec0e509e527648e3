"""One configured variant: its hooks' answers, its settings and its deals."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple, Self

from freecell.engine.cards import Suit
from freecell.engine.position import MAX_DECKS, Position, with_piles
from freecell.engine.tables import RuleTables
from freecell.engine.validity import position_faults
from freecell.english import clip
from freecell.errors import BoardError, ConfigError, FreeCellError
from freecell.plugins import dealing
from freecell.plugins.hooks import Hooks
from freecell.plugins.loading import Load
from freecell.plugins.questions import questions_in_play
from freecell.plugins.settings.allowed import field_schemas
from freecell.plugins.settings.given import given_in_python
from freecell.plugins.settings.table import SIZES, TABLE, TableSettings, every_size
from freecell.plugins.variant import Variant, summary_of, title_of
from freecell.public import public


class Setting(NamedTuple):
    """What there is to know about one setting of some rules."""

    #: Its key in `Rules.settings`, the layer that has it, and its name there.
    key: str
    layer: str
    name: str
    #: Whether its bare name reaches it, and not a higher layer's.
    bare: bool
    required: bool
    #: Its JSON Schema.
    schema: dict[str, Any]


@public("freecell")
@dataclass(frozen=True, eq=False, repr=False)
class Rules(RuleTables):
    """The rules in force. Get them from `load_rules` or `Registry.load`.

    `Registry(rules.plugins).load(rules.name, settings=rules.settings)` gives the same rules again,
    and is how they are pickled.
    """

    #: The variant as `--variant` takes it: "bakers", or "bakers+relaxed" for a stack.
    name: str
    title: str
    #: The layers that were found by name, and are not shipped.
    plugins: tuple[type[Variant], ...]
    _hooks: Hooks

    @classmethod
    def of(cls, load: Load, plugins: tuple[type[Variant], ...] = ()) -> Self:
        """The rules of a load that gave tables."""
        assert load.hooks
        assert load.tables
        return cls(
            **{field.name: getattr(load.tables, field.name) for field in fields(RuleTables)},
            name=load.layers.name,
            title=" + ".join(map(title_of, load.layers.named)),
            plugins=plugins,
            _hooks=load.hooks,
        )

    def deal(self, number: int) -> Position:
        """The opening position of a Microsoft deal."""
        opening = dealing.deal(self._hooks, number)
        dealing.check_base(self._hooks, self, opening, number)
        return opening

    @property
    def cards_in_cells(self) -> int:
        """How many cards are dealt to the cells."""
        return self._hooks.table.cards_in_cells

    @property
    def deals_in_rows(self) -> bool:
        """Whether the deal is the engine's own, with no plugin's hand in it."""
        return not self.has_hook("deal")

    @cached_property
    def sample_deals(self) -> list[Position]:
        """Enough openings to show what holds for every deal. Any that fails is left out."""
        openings = []
        for number in range(1, 21 if self.deals_in_rows else 301):
            with suppress(FreeCellError):
                openings.append(self.deal(number))
        return openings

    @cached_property
    def fingerprint(self) -> str:
        """A short digest of how these rules play and deal, which shows that a plugin changed."""
        from freecell.engine.fingerprint import SAMPLE_DEALS, fingerprint

        return fingerprint(self, [self.deal(number) for number in SAMPLE_DEALS])

    @property
    def layers(self) -> tuple[str, ...]:
        """The names of the plugins in use, from the bottom up."""
        return tuple(self._hooks.configured.layers.names.values())

    def layer_summaries(self) -> dict[str, str]:
        names = self._hooks.configured.layers.names
        return {name: summary_of(layer) for layer, name in names.items()}

    def has_hook(self, hook: str) -> bool:
        """Whether any layer implements a hook."""
        return bool(self._hooks.teams[hook].plugins)

    def answered_by(self, hook: str) -> list[str]:
        """The layers whose answer to a hook counts, from the top down. The engine is "table"."""
        from freecell.plugins.provenance import answered_by

        questions = questions_in_play(self._hooks, self, self.deal(1), hook)
        return answered_by(self._hooks.teams[hook], questions)

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting as JSON data: the table's by their own names, the rest as `layer.key`."""
        return deepcopy(self._hooks.configured.stored)

    def changed_settings(self) -> dict[str, Any]:
        """The settings that the user or a variant has moved from the default of their field."""
        configured = self._hooks.configured
        return {
            configured.layers.keys.stored(slot): deepcopy(configured.value(slot))
            for slot, model in configured.slots()
            if slot[1] in model.model_fields_set
            and getattr(model, slot[1]) != slot[0].model_fields[slot[1]].default
        }

    def describe_settings(self) -> Iterator[Setting]:
        keys = self._hooks.configured.layers.keys
        for model, layer in keys.layers.items():
            for name, schema in field_schemas(model).items():
                bare = keys.slots.get(name) == (model, name)
                required = model.model_fields[name].is_required()
                yield Setting(keys.stored((model, name)), layer, name, bare, required, schema)

    def dealable_sizes(self) -> dict[str, list[int]]:
        """The columns, cells and cards in cells with which the `deal` hooks deal some table.

        It is empty where there is no such hook, or one whose settings may open other tables.
        """
        dealers = [each.plugin for each in self._hooks.teams["deal"].plugins]
        if not dealers or any(getattr(type(each), "model_fields", None) for each in dealers):
            return {}
        found: set[tuple[str, int]] = set()
        for table in every_size(self._hooks.table):
            sizes = {(key, getattr(table, key)) for key in SIZES}
            with suppress(FreeCellError):
                if not sizes <= found and dealing.deal(self._hooks.at(table), 1):
                    found |= sizes
        return {key: sorted(size for each, size in found if each == key) for key in SIZES}

    def with_settings(self, **changes: Any) -> "Rules":
        """The same variant with some settings changed, as in `cells=2`.

        The name of one of the table's settings always means the table's.
        """
        own = {
            f"{TABLE}.{k}" if k in TableSettings.model_fields else k: v for k, v in changes.items()
        }
        if self.foundations == len(Suit) * self.decks and changes.get("decks") in range(
            1, MAX_DECKS + 1
        ):
            own.setdefault(f"{TABLE}.foundations", len(Suit) * changes["decks"])
        given = [*given_in_python(self.settings, self.name), *given_in_python(own)]
        load = Load(self._hooks.configured.layers, given)
        load.check()
        return Rules.of(load, self.plugins)

    def __repr__(self) -> str:
        return f"<Rules {self.name} {self.settings}>"

    def __copy__(self) -> Self:
        return self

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
    return position_faults(rules, position, lambda: getattr(rules, "sample_deals", ()))
