"""Loading a variant under other settings than those that it is checked with."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random
from typing import Any, NamedTuple

from freecell.config.allowed import Schema, choices, is_rank
from freecell.config.files import Config
from freecell.config.keys import Slot
from freecell.engine.cards import DECK, Rank
from freecell.engine.fingerprint import fingerprint
from freecell.errors import ConfigError, Finding, FreeCellError, PluginError
from freecell.loading import ask_hooks, check_first_deal, make_rules
from freecell.plugins.catalog import Catalog
from freecell.plugins.configured import setting_schemas
from freecell.plugins.diagnostics.blame import in_hook
from freecell.plugins.diagnostics.findings import in_class
from freecell.plugins.hooks import Hooks
from freecell.plugins.problems import Problems
from freecell.plugins.settling import settle_settings
from freecell.plugins.variant import Variant
from freecell.rules import Rules
from freecell.testing.doubts import about_rules
from freecell.testing.trials import DEALS, Tick, under

#: The most values of one setting, and the most combinations of several, that are tried.
_MOST_VALUES = 14
_MOST_COMBINATIONS = 12


class _Value(NamedTuple):
    slot: Slot
    value: Any
    #: Whether the plugin said that it takes the value, rather than merely setting no bound.
    promised: bool


class SettingTrials:
    def __init__(
        self, catalog: Catalog, configs: Sequence[Config], hooks: Hooks, rules: Rules
    ) -> None:
        self._catalog = catalog
        self._configs = configs
        self._layers = layers = hooks.configured.layers
        self._configured = hooks.configured
        self._rules = rules
        self._digest = _digest(rules)
        self._loaded = [(hooks, rules)]
        #: The layers that the check is about: those named, and any that cannot be named.
        self.own = [each for each in layers.bases if each in layers.named or not each.name]
        #: The settings that were seen to change the rules, and those given another value at all.
        self._effective: set[Slot] = set()
        self._varied: set[Slot] = set()

    def findings(self, known: Sequence[Finding], tick: Tick) -> list[Finding]:
        """What goes wrong with other values. Each slip is told once, and not if it is `known`."""
        values = {
            Slot(layer, field): list(self._other_values(Slot(layer, field), schema))
            for layer in self._layers.bases
            for field, schema in setting_schemas(layer).items()
        }
        own = [each for slot, each in values.items() if slot[0] in self.own]
        trials = [*((value,) for each in values.values() for value in each), *_combinations(own)]
        told = {(each.file, each.line, each.fix, each.warning) for each in known}
        found = []
        for number, trial in enumerate(trials, 1):
            tick(f"trying other settings, {number} of {len(trials)}")
            for each in self._try(trial):
                finding = self._under(trial, each)
                slip = each.file, each.line, each.fix
                if told.isdisjoint([(*slip, False), (*slip, finding.warning)]):
                    told.add((*slip, finding.warning))
                    found.append(finding)
        return [*found, *self._stored_settings()]

    def unused(self) -> Iterator[Finding]:
        """After `findings`: the settings and hooks that no trial showed to do anything."""
        top = self._layers.named[-1]  # a lower one may be overridden on purpose
        for field in top.model_fields:
            if (top, field) in self._varied - self._effective:
                problem = f"no value tried for the setting `{field}` changes the rules"
                fix = f"use `self.{field}` in a hook, or remove the setting"
                yield in_class(top, problem, fix, attribute=field, warning=True)
        for hook, implementations in self._loaded[0][0].implementations.items():
            for each in implementations.of_layers:
                if type(each.plugin) is top and not each.wrapper and not self._answers(hook, top):
                    problem = (
                        f"`{hook}` always returns None, which leaves the rule to the layer below"
                    )
                    yield in_hook(each, problem, "`return` the answer", warning=True)

    def _other_values(self, slot: Slot, schema: Schema) -> Iterator[_Value]:
        own, current = slot[0] in self.own, self._configured.value(slot)
        values = [each for each in _candidates(schema, current) if each[0] != current]
        if not own:  # a lower layer has had its own check; try only the ends of its range
            values = values[:1] + values[1:][-1:]
        for value, promised in values[:_MOST_VALUES]:
            yield _Value(slot, value, promised and own)

    def _load(self, configs: Sequence[Config]) -> tuple[Hooks, Rules]:
        """The same layers with other settings. Their classes' faults are not raised again."""
        problems = Problems()
        hooks = Hooks(settle_settings(self._layers, configs, problems, self._catalog.variant_with))
        tables = ask_hooks(hooks, problems)
        opening = check_first_deal(hooks, tables, problems)
        if tables is None or opening is None:
            raise problems.error()
        return hooks, make_rules(self._catalog, hooks, tables)

    def _try(self, trial: Sequence[_Value]) -> Sequence[Finding]:
        key = self._layers.keys.stored_key
        extra = Config.from_settings({key(each.slot): each.value for each in trial}, "trial")
        slots = {each.slot for each in trial}
        try:
            hooks, rules = self._load([*self._configs, extra])
            for number in DEALS[:20] if rules.has_hook("deal") else ():
                rules.deal(number)
            alike = _digest(rules) == self._digest
        except (ConfigError, PluginError) as error:  # to refuse a value is the plugin's right
            self._effective |= slots
            return error.findings if isinstance(error, PluginError) else ()
        self._loaded.append((hooks, rules))
        slots = {s for s in slots if hooks.configured.value(s) != self._configured.value(s)}
        self._varied |= slots
        if not alike:
            self._effective |= slots
        return list(about_rules(hooks, rules))

    def _under(self, trial: Sequence[_Value], finding: Finding) -> Finding:
        if not finding.warning and trial[0].slot[0] in self.own:
            fix = f"{finding.fix}; or refuse the value, with a bound such as `Field(ge=1)`"
            finding = replace(finding, fix=fix)
        changes = {each.slot[1]: each.value for each in trial}
        return under(changes, finding, finding.warning or not all(each.promised for each in trial))

    def _stored_settings(self) -> Iterator[Finding]:
        """Saved games and survey workers load the rules again from their settings."""
        try:
            _, again = self._load([Config.from_settings(self._rules.settings)])
            if _digest(again) == self._digest:
                return
            problem = "it answers differently when loaded twice with the same settings"
        except (ConfigError, PluginError) as error:
            problem = f"it cannot be loaded again from its stored settings: {error.faults[0]}"
        fix = (
            "let hooks depend only on their arguments and the settings, "
            "and let each validator accept its own result unchanged"
        )
        yield in_class(self._layers.named[-1], problem.rstrip("."), fix)

    def _answers(self, hook: str, layer: type[Variant]) -> bool:
        for hooks, rules in self._loaded:
            questions = list(hooks.questions(hook, rules, rules.deal(1)))
            if hook == "sequence_limit":  # another layer may let every card fill a column, or not
                questions += [{**each, "spare_columns": n} for each in questions for n in (0, 1)]
            steps = (each for question in questions for each, _ in hooks.trace(hook, question))
            if not questions or any(type(e.plugin) is layer and not e.wrapper for e in steps):
                return True
        return False


def _digest(rules: Rules) -> str:
    """A fingerprint that passes over a deal that fails, which is reported on its own."""
    openings = []
    for number in range(1, 6):
        with suppress(FreeCellError):
            openings.append(rules.deal(number))
    return fingerprint(rules, openings)


def _candidates(schema: Schema, current: object) -> list[tuple[Any, bool]]:
    """Values to try, the ends of a range first and last, each with whether it is promised."""
    if "anyOf" in schema:
        return [each for option in schema["anyOf"] for each in _candidates(option, current)]
    if listed := [rank.name.lower() for rank in Rank] if is_rank(schema) else choices(schema):
        return [(value, True) for value in listed]
    match schema.get("type"):
        case "boolean":
            return [(False, True), (True, True)]
        case "null":
            return [(None, True)]
        case "array":
            items = _candidates(schema.get("items") or {}, None)
            return [([], False), *(([item], promised) for item, promised in items[:3])]
        case "integer":
            return _whole_numbers(schema, current)
    return []


def _whole_numbers(schema: Schema, current: object) -> list[tuple[int, bool]]:
    lows = [math.ceil(schema["minimum"])] if "minimum" in schema else []
    lows += [math.floor(schema["exclusiveMinimum"]) + 1] if "exclusiveMinimum" in schema else []
    highs = [math.floor(schema["maximum"])] if "maximum" in schema else []
    highs += [math.ceil(schema["exclusiveMaximum"]) - 1] if "exclusiveMaximum" in schema else []
    middle = current if isinstance(current, int) else max(lows, default=0) or 1
    first = max(lows, default=min(0, middle - 1))
    last = min(highs, default=max(len(DECK), middle + 1))
    numbers = {first, first + 1, middle - 1, middle + 1, last - 1, last}
    if last - first < _MOST_VALUES:
        numbers = set(range(first, last + 1))
    return [(n, bool(lows if n < middle else highs)) for n in sorted(numbers) if first <= n <= last]


def _combinations(settings: Sequence[Sequence[_Value]]) -> list[tuple[_Value, ...]]:
    """Ways to change several settings at once: all if they are few, or else a seeded choice."""
    options: list[list[_Value | None]] = [[*values, None] for values in settings if values]
    if math.prod(map(len, options)) <= 1000:
        ways = list(product(*options))
    else:
        random = Random(0)
        ways = [tuple(map(random.choice, options)) for _ in range(1000)]
    several = [chosen for way in ways if len(chosen := tuple(filter(None, way))) > 1]
    return Random(0).sample(several, min(len(several), _MOST_COMBINATIONS))
