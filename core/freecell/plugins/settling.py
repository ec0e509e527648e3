"""Settling the settings: which value reaches each layer, and building the layers from them."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import partial

from pydantic import BaseModel, PydanticUserError

from freecell.config.files import TEXT_KEYS, Config
from freecell.config.given import Given
from freecell.config.keys import Keys, Slot
from freecell.config.table import TableSettings
from freecell.config.values import validate
from freecell.engine.cards import Suit
from freecell.errors import Finding, FreeCellError
from freecell.plugins.configured import Configured, RoutedValue, read_stored, winners_of
from freecell.plugins.diagnostics.findings import PLUGIN_FAILURES, explain, in_class
from freecell.plugins.layers import Layers
from freecell.plugins.precedence import yield_to_higher_layers
from freecell.plugins.printing import divert_printing
from freecell.plugins.problems import ConfigProblem, Problem, Problems
from freecell.plugins.variant import Variant
from freecell.wording import clip, plural, squash

_CELLS = Slot(TableSettings, "cells")
_CARDS_IN_CELLS = Slot(TableSettings, "cards_in_cells")


def settle_settings(
    layers: Layers,
    configs: Sequence[Config],
    problems: Problems,
    variant_with: Callable[[str], str | None] = lambda key: None,
) -> Configured:
    """Apply what each layer sets, from the bottom up, and then the player's `configs` in order.

    A plugin's bad default is added to `problems` and left out. Any other fault leaves no rules to
    go on with, so the faults so far are raised. `variant_with` names some variant that has a
    setting, for a hint.
    """
    router = _Router(layers, problems, variant_with)
    for level, variant in enumerate(layers.bases, 1):
        router.route(_defaults_of(variant, problems), layers.keys_below(variant), level, variant)
        for layer in layers.configs:
            if layer.level == level:
                router.route_config(layer.config, layers.keys_up_to(level), level)
    for config in configs:
        router.route_config(config, layers.keys, None)
    return _configure(layers, router.routed_values, problems)


def without_choices(configured: Configured, slots: Container[Slot]) -> Configured | None:
    """The layers as they would be had nobody chosen these settings; None if that gives none."""
    kept = [each for each in configured.routed_values if each.default_of or each.slot not in slots]
    try:
        return _configure(configured.layers, kept, Problems())
    except FreeCellError:
        return None


def fewest_settings(configured: Configured) -> dict[Slot, object]:
    """The settings that give the same values again on the plugins alone, with none to spare."""
    defaults = [each for each in configured.routed_values if each.default_of]
    needed = {slot: configured.value(slot) for slot, _ in configured.slots()}

    def is_spare(slot: Slot) -> bool:
        others = [RoutedValue(each, Given("", needed[each])) for each in needed if each != slot]
        try:
            without = _configure(configured.layers, [*defaults, *others], Problems())
        except FreeCellError:
            return False
        return without.stored == configured.stored

    for slot in reversed(list(needed)):
        if is_spare(slot):
            del needed[slot]
    return needed


def _defaults_of(variant: type[Variant], problems: Problems) -> list[Given]:
    defaults: object = variant.defaults or {}
    if isinstance(defaults, Mapping):
        return [Given(str(key), value) for key, value in defaults.items()]
    problem, fix = f"`defaults` is {clip(repr(defaults))}", 'write it as in `{"cells": 3}`'
    problems.add(in_class(variant, problem, fix, attribute="defaults"))
    return []


def _refusal(given: Given, default_of: type[Variant] | None, reason: str) -> Problem:
    """A refused value, as the fault of the plugin whose default it is, or else of the config."""
    if default_of is None:
        return ConfigProblem(given.message(reason))
    fix = "give the table or a layer below a default that it allows"
    return in_class(default_of, f"`defaults` has {given}: {reason}", fix, attribute="defaults")


class _Router:
    """Finds the setting that each key means, and lists the values in order."""

    def __init__(
        self, layers: Layers, problems: Problems, variant_with: Callable[[str], str | None]
    ) -> None:
        self._layers = layers
        self._problems = problems
        self._variant_with = variant_with
        self.routed_values: list[RoutedValue] = []

    def route_config(self, config: Config, keys: Keys, level: int | None) -> None:
        self.route(config.given, keys, level)
        chosen = {each.slot for each in self.routed_values if not each.default_of}
        for key in TEXT_KEYS:
            slot = keys.find(key)
            if getattr(config, key) and slot and slot not in chosen:
                self._problems.add_warnings(
                    f"{config.name}: `{key}` describes the game; "
                    f"the setting of that name is written {keys.stored_key(slot)}"
                )

    def route(
        self,
        settings: Iterable[Given],
        keys: Keys,
        level: int | None,
        default_of: type[Variant] | None = None,
    ) -> None:
        """Route the settings of one config or plugin, which can reach only `keys`."""
        routed: dict[Slot, Given] = {}
        for setting in settings:
            for given in keys.flatten(setting):
                slot = keys.find(given.key)
                if slot is None:
                    self._refuse_unknown(given, keys, default_of)
                    continue
                if slot in routed:
                    self._report_repeat(given, routed[slot], default_of)
                routed[slot] = given
        for slot, given in routed.items():
            self.routed_values.append(RoutedValue(slot, given, level, default_of))

    def _refuse_unknown(self, given: Given, keys: Keys, default_of: type[Variant] | None) -> None:
        if not self._layers.complete:  # the key may belong to the layer that is missing
            return
        if squash(given.key) == "variant":
            way = "use `extends`" if default_of else "choose it with --variant"
            reason = f"the variant is not a setting; {way}"
        elif default_of and given.key in default_of.model_fields:
            reason = "that is the variant's own setting, whose default stands where it is declared"
        else:
            reason = keys.why_unknown(given.key, self._variant_with)
        self._problems.add(_refusal(given, default_of, reason))

    def _report_repeat(self, given: Given, first: Given, default_of: type[Variant] | None) -> None:
        if not given.may_repeat:
            reason = f"given twice, the first time as {first}"
            self._problems.add(_refusal(given, default_of, reason))
        elif given.value != first.value:
            self._problems.add_warnings(given.message(f"replaces {first}"))


def _configure(
    layers: Layers, routed_values: Sequence[RoutedValue], problems: Problems
) -> Configured:
    routed_values = [read_stored(each, layers) for each in routed_values]
    configured = _build_layers(layers, routed_values, problems)
    return yield_to_higher_layers(configured, partial(_build_layers, layers, problems=problems))


def _build_layers(
    layers: Layers, routed_values: Sequence[RoutedValue], problems: Problems
) -> Configured:
    """Validate the table and each plugin with its values. Raises the faults if there are no rules.

    A plugin's bad default does not stop this, so that its hooks are still checked.
    """
    winners = winners_of(routed_values)
    with divert_printing():
        table = _build(TableSettings, winners, layers, problems)
        variants = []
        for plugin in layers.bases:
            variant = _build(plugin, winners, layers, problems)
            if isinstance(variant, Variant):
                variants.append(variant)
    if not isinstance(table, TableSettings):
        raise problems.error()
    table = _complete_table(table, winners, problems)
    config_is_faulty = any(not problem.warning for problem in problems.config_problems)
    if config_is_faulty or len(variants) < len(layers.bases):
        raise problems.error()
    with divert_printing(), problems.catching():
        return Configured.of(layers, table, variants, routed_values)
    raise problems.error()


def _build(
    model: type[BaseModel], winners: Mapping[Slot, RoutedValue], layers: Layers, problems: Problems
) -> BaseModel | None:
    """One layer with those of its values that are good; None if even those give no layer."""
    own = {slot.field: each for slot, each in winners.items() if slot.model is model}
    try:
        built, reasons = validate(model, {field: each.given.value for field, each in own.items()})
    except PLUGIN_FAILURES as error:
        problems.add(_crashed_validation(model, error))
        return None
    for field, reason in reasons.items():
        is_about_the_whole = field not in model.model_fields
        if field in own:
            problems.add(_refusal(own[field].given, own[field].default_of, reason))
        elif is_about_the_whole and own:
            problems.add(*[_refusal(each.given, each.default_of, reason) for each in own.values()])
        elif is_about_the_whole:
            problems.add(in_class(model, f"it refuses its own defaults: {reason}", "change them"))
        elif model.model_fields[field].is_required():
            problems.add(_missing_setting(Slot(model, field), reason, layers))
        else:
            problem = f"the default of `{field}` is refused: {reason}"
            problems.add(in_class(model, problem, "change the default", attribute=field))
    return built


def _crashed_validation(model: type[BaseModel], error: BaseException) -> Finding:
    fix = "mend the validator, default or bound; only ValueError refuses a value"
    if isinstance(error, PydanticUserError):
        fix = "import or define the type of each setting before the class"
    return in_class(model, f"checking its settings ended in {explain(error)}", fix, error=error)


def _missing_setting(slot: Slot, reason: str, layers: Layers) -> ConfigProblem:
    message = f"{layers.keys.stored_key(slot)} has no default, so it needs a value; it {reason}"
    fix = "give the setting a default, or check the variant with a value for it"
    finding = in_class(slot.model, message, fix, attribute=slot.field)
    return ConfigProblem(message, finding=finding, missing_setting=slot)


def _complete_table(
    table: TableSettings, winners: Mapping[Slot, RoutedValue], problems: Problems
) -> TableSettings:
    """Fill in what follows from the table's other settings."""
    update = {}
    if "foundations" not in table.model_fields_set:
        update["foundations"] = len(Suit) * table.decks
    if table.cards_in_cells > table.cells:
        update["cards_in_cells"] = table.cells
        if not _may_cap_cards_in_cells(table, winners):
            reason = f"must be from 0 to the table's {plural(table.cells, 'cell')}"
            problems.add_faults(winners[_CARDS_IN_CELLS].given.message(reason))
    return table.model_copy(update=update)


def _may_cap_cards_in_cells(table: TableSettings, winners: Mapping[Slot, RoutedValue]) -> bool:
    """Whether more cards than cells are no fault of whoever gave `cards_in_cells`."""
    cards, cells = winners[_CARDS_IN_CELLS], winners.get(_CELLS)
    if cards.default_of:  # a plugin's default follows any number of cells
        return True
    if cells is None:
        return False
    if "cells" not in table.model_fields_set:  # it was refused, which is fault enough
        return True
    # A config could not foresee that the player, or a higher layer, would take cells away.
    if cards.level is None:
        return False
    return cells.level is None or cells.level > cards.level
