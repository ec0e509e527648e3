"""Loading a variant under other settings than those that it is checked with."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random
from typing import Any, NamedTuple

from freecell.config.allowed import Schema
from freecell.config.files import Config
from freecell.config.keys import Slot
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
from freecell.testing import likely_mistakes
from freecell.testing.other_values import MOST_VALUES, candidates
from freecell.testing.trials import DEALS, Tick, with_settings_named

#: The most trials that change several settings at once, and the most that they are chosen from.
_MOST_COMBINATIONS = 12
_MOST_LISTED = 1000


class _Change(NamedTuple):
    """Another value for one setting."""

    slot: Slot
    value: Any
    #: Whether a plugin under test said that it takes the value, so that a failure is a fault.
    promised: bool


_Trial = tuple[_Change, ...]


class SettingTrials:
    """Tries other values of the settings. `subjects` are the layers that the check is about."""

    def __init__(
        self,
        catalog: Catalog,
        configs: Sequence[Config],
        hooks: Hooks,
        rules: Rules,
        subjects: Sequence[type[Variant]],
    ) -> None:
        self._catalog = catalog
        self._configs = configs
        self._hooks = hooks
        self._layers = hooks.configured.layers
        self._rules = rules
        self._subjects = subjects
        self._fingerprint = _fingerprint(rules)
        self._loaded = [(hooks, rules)]
        #: The settings that were given another value, and those that were seen to change the rules.
        self._varied: set[Slot] = set()
        self._effective: set[Slot] = set()

    def findings(self, known: Sequence[Finding], tick: Tick) -> list[Finding]:
        """What goes wrong with other values. Each mistake is told once, unless it is `known`."""
        trials = self._trials() if self._subjects else []
        found: list[Finding] = []
        # For each mistake told so far, whether it was only ever a warning.
        only_warned: dict[object, bool] = {}
        for finding in known:
            mistake = (finding.file, finding.line, finding.fix)
            only_warned[mistake] = only_warned.get(mistake, True) and finding.warning
        for number, trial in enumerate(trials, 1):
            tick(f"trying other settings, {number} of {len(trials)}")
            for bare in self._try(trial):
                finding = self._naming_the_trial(trial, bare)
                mistake = (bare.file, bare.line, bare.fix)
                if mistake not in only_warned or (only_warned[mistake] and not finding.warning):
                    only_warned[mistake] = finding.warning
                    found.append(finding)
        return [*found, *self._reload_faults()]

    def unused(self) -> Iterator[Finding]:
        """After `findings`: the top layer's settings and hooks that no trial showed to matter."""
        top = self._layers.named[-1]  # a lower one may be overridden on purpose
        if top not in self._subjects:
            return
        for field in top.model_fields:
            if Slot(top, field) in self._varied - self._effective:
                problem = f"no value tried for the setting `{field}` changes the rules"
                fix = f"use `self.{field}` in a hook, or remove the setting"
                yield in_class(top, problem, fix, attribute=field, warning=True)
        for hook, implementations in self._hooks.implementations.items():
            problem = f"`{hook}` always returns None, which leaves the rule to the layer below"
            for each in implementations.of_layers:
                if type(each.plugin) is top and not each.wrapper and not self._answers(hook, top):
                    yield in_hook(each, problem, "`return` the answer", warning=True)

    def _trials(self) -> list[_Trial]:
        """Each other value by itself, and then some combinations of the subjects' settings."""
        trials: list[_Trial] = []
        to_combine = []
        for layer in self._layers.bases:
            for field, schema in setting_schemas(layer).items():
                changes = self._changes(Slot(layer, field), schema)
                trials += [(change,) for change in changes]
                if changes and layer in self._subjects:
                    to_combine.append(changes)
        return trials + _combinations(to_combine)

    def _changes(self, slot: Slot, schema: Schema) -> list[_Change]:
        current = self._hooks.configured.value(slot)
        others = [each for each in candidates(schema, current) if each.value != current]
        if slot.model in self._subjects:
            return [_Change(slot, each.value, each.promised) for each in others[:MOST_VALUES]]
        # A lower layer has had its own check, so only the ends of its range are tried.
        ends = others if len(others) <= 2 else [others[0], others[-1]]
        return [_Change(slot, each.value, promised=False) for each in ends]

    def _load(self, configs: Sequence[Config]) -> tuple[Hooks, Rules]:
        """The same layers with other settings. Their classes' faults are not raised again."""
        problems = Problems()
        hooks = Hooks(settle_settings(self._layers, configs, problems, self._catalog.variant_with))
        tables = ask_hooks(hooks, problems)
        opening = check_first_deal(hooks, tables, problems)
        if tables is None or opening is None:
            raise problems.error()
        return hooks, make_rules(self._catalog, hooks, tables)

    def _try(self, trial: _Trial) -> Sequence[Finding]:
        """Load and deal with the trial's values, and record whether they changed the rules."""
        values = {self._layers.keys.stored_key(change.slot): change.value for change in trial}
        slots = {change.slot for change in trial}
        try:
            hooks, rules = self._load([*self._configs, Config.from_settings(values, "trial")])
            if rules.has_hook("deal"):
                for number in DEALS[:20]:
                    rules.deal(number)
            plays_alike = _fingerprint(rules) == self._fingerprint
        except (ConfigError, PluginError) as error:
            self._effective |= slots
            # To refuse a value is the plugin's right.
            return error.findings if isinstance(error, PluginError) else ()
        self._loaded.append((hooks, rules))
        for slot in slots:  # a validator may have turned the value back
            if hooks.configured.value(slot) != self._hooks.configured.value(slot):
                self._varied.add(slot)
                if not plays_alike:
                    self._effective.add(slot)
        return list(likely_mistakes.in_rules(hooks, rules))

    def _naming_the_trial(self, trial: _Trial, finding: Finding) -> Finding:
        if not finding.warning and trial[0].slot.model in self._subjects:
            fix = f"{finding.fix}; or refuse the value, with a bound such as `Field(ge=1)`"
            finding = replace(finding, fix=fix)
        is_fault = not finding.warning and all(change.promised for change in trial)
        values = {change.slot.field: change.value for change in trial}
        return with_settings_named(values, finding, warning=not is_fault)

    def _reload_faults(self) -> Iterator[Finding]:
        """Saved games and a survey's workers load the rules again from their settings."""
        try:
            _, again = self._load([Config.from_settings(self._rules.settings)])
            if _fingerprint(again) == self._fingerprint:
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
        """Whether the layer answers any question of the hook, under any settings tried."""
        for hooks, rules in self._loaded:
            questions = list(hooks.questions(hook, rules, rules.deal(1)))
            if not questions:
                return True
            if hook == "sequence_limit":  # another layer may let every card fill a column, or not
                questions += [{**each, "spare_columns": n} for each in questions for n in (0, 1)]
            for question in questions:
                for implementation, _ in hooks.trace(hook, question):
                    if type(implementation.plugin) is layer and not implementation.wrapper:
                        return True
        return False


def _fingerprint(rules: Rules) -> str:
    """A fingerprint that passes over a deal that fails, which is reported on its own."""
    openings = []
    for number in range(1, 6):
        with suppress(FreeCellError):
            openings.append(rules.deal(number))
    return fingerprint(rules, openings)


def _combinations(settings: Sequence[Sequence[_Change]]) -> list[_Trial]:
    """A seeded choice of the ways to change several settings at once."""
    # None leaves a setting as it is.
    options: list[list[_Change | None]] = [[*changes, None] for changes in settings]
    if math.prod(map(len, options)) <= _MOST_LISTED:
        ways = list(product(*options))
    else:
        random = Random(0)
        ways = [tuple(random.choice(each) for each in options) for _ in range(_MOST_LISTED)]
    trials = [tuple(change for change in way if change) for way in ways]
    several = [trial for trial in trials if len(trial) > 1]
    return Random(0).sample(several, min(len(several), _MOST_COMBINATIONS))
