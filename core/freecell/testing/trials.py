"""Asking the hooks what one load does not: other deals, other tables and other settings."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from random import Random
from typing import Any, NamedTuple

from freecell.engine.cards import DECK, Rank
from freecell.engine.deals import LAST_DEAL
from freecell.engine.position import MAX_CELLS, MAX_COLUMNS
from freecell.errors import ConfigError, Finding, PluginError
from freecell.plugins.diagnostics.findings import in_class, in_function
from freecell.plugins.hookspecs import HOOKS
from freecell.plugins.layers import Layers
from freecell.plugins.settings.allowed import Schema, choices, field_schemas, show
from freecell.plugins.settings.routing import (
    Configured,
    Given,
    Slot,
    TableSettings,
    configure,
    every_table,
    layer_name,
)
from freecell.plugins.settings.spellings import integer_bounds
from freecell.plugins.stack import DealRefused, Stack
from freecell.plugins.tabulation import tabulate
from freecell.registry import build_rules
from freecell.rules import Rules
from freecell.testing.advice import about_rules

DEALS = (*range(2, 1001), 32_000, 1_000_000, 2**31, 2**32, LAST_DEAL)
#: The most values of one setting, and the most combinations of several, that are tried.
_MOST_VALUES = 14
_MOST_COMBINATIONS = 12


#: The methods that are already known to be faulty, and so are not asked.
Skip = Collection[tuple[type, str]]


class _Value(NamedTuple):
    slot: Slot
    value: Any
    #: Whether the plugin said that it takes the value, rather than merely setting no bound.
    promised: bool


def faults_of(error: PluginError | DealRefused) -> Sequence[Finding]:
    return [error.finding] if isinstance(error, DealRefused) else error.findings


def repeated_questions(rules: Rules) -> Iterator[Finding]:
    """Ask the hooks that have few questions many times over, to catch a rare change of answer."""
    for hook in ("can_fill_empty_column", "sequence_limit"):
        questions = rules._stack.questions(hook, all(map(rules.can_fill_empty_column, DECK)))
        try:
            rules._stack.ask_twice(hook, questions * (1000 // len(questions)))
        except PluginError as error:
            yield from error.findings


def other_deals(stack: Stack) -> Iterator[Finding]:
    """The first fault in a later deal, unless deal 1 has one, which loading reports."""
    number = 1
    try:
        for number in () if stack.deals_in_rows else (1, *DEALS):
            stack.deal(number, twice=number <= 100)
    except (PluginError, DealRefused) as error:
        if number != 1:
            yield from faults_of(error)


def other_tables(stack: Stack) -> Iterator[Finding]:
    """Warn of a table that breaks a hook. Loading refuses such a table, so play stays right."""
    largest = {"columns": MAX_COLUMNS, "cells": MAX_CELLS, "cards_in_cells": 0}
    tables = [stack.table.model_copy(update=largest)]
    if not stack.deals_in_rows:
        tables += sorted(every_table(stack.table), key=lambda table: _distance(table, stack.table))
    for index, table in enumerate(tables):
        try:
            # Only the limit depends on the table, and the largest asks it every question.
            if index:
                stack.at(table).deal(1)
            else:
                tabulate(stack.at(table))
        except DealRefused:
            continue
        except PluginError as error:
            changes = {key: size for key, size in table if size != getattr(stack.table, key)}
            for finding in error.findings:
                refuse = (
                    ""
                    if "ValueError" in finding.fix
                    else "; `deal` may refuse a table by raising ValueError"
                )
                yield _under(changes, replace(finding, fix=finding.fix + refuse), warning=True)


def _distance(table: TableSettings, other: TableSettings) -> int:
    return sum(abs(size - getattr(other, key)) for key, size in table if key != "base_rank")


class SettingTrials:
    """Loads a variant under other settings than those it is checked with."""

    def __init__(self, layers: Layers, given: Sequence[Given], rules: Rules, skip: Skip) -> None:
        self._layers = layers
        self._given = given
        self._rules = rules
        self._skip = skip
        self._configured = configure(layers, given, tolerated=[])
        self._stacks = [rules._stack]
        #: The settings that were seen to change the rules, and those given another value at all.
        self._effective: set[Slot] = set()
        self._varied: set[Slot] = set()

    def findings(self) -> Iterator[Finding]:
        values = {
            (layer, field): list(self._other_values((layer, field), schema))
            for layer in self._layers.bases
            for field, schema in field_schemas(layer).items()
        }
        own = [each for slot, each in values.items() if slot[0] in self._layers.named]
        trials = [(value,) for each in values.values() for value in each]
        for trial in (*trials, *_combinations(own)):
            yield from self._try(trial)
        yield from self._stored_settings()

    def unused(self) -> Iterator[Finding]:
        """After `findings`: the settings and hooks that no trial showed to do anything."""
        yield from self._idle_settings()
        yield from self._silent_hooks()

    def _load(self, given: Sequence[Given]) -> tuple[Configured, Rules]:
        configured = configure(self._layers, given, tolerated=[])
        stack = Stack(configured.table, configured.layers, self._skip)
        return configured, build_rules(self._layers, configured, stack)

    def _other_values(self, slot: Slot, schema: Schema) -> Iterator[_Value]:
        own = slot[0] in self._layers.named
        current = self._rules.settings[f"{layer_name(slot[0])}.{slot[1]}"]
        values = [each for each in _candidates(schema, current) if each[0] != current]
        if not own:  # a lower layer has had its own check; try only the ends of its range
            values = values[:1] + values[1:][-1:]
        for value, promised in values[:_MOST_VALUES]:
            yield _Value(slot, value, promised and own)

    def _try(self, trial: Sequence[_Value]) -> Iterator[Finding]:
        extra = [
            Given(f"{layer_name(m)}.{field}", value, "trial") for (m, field), value, _ in trial
        ]
        findings: Sequence[Finding]
        try:
            configured, rules = self._load([*self._given, *extra])
            for number in () if rules._stack.deals_in_rows else DEALS[:20]:
                rules.deal(number)
        except ConfigError:  # the plugin refuses the value, which is its right
            self._effective.update(value.slot for value in trial)
            return
        except PluginError as error:
            findings = error.findings
            self._effective.update(value.slot for value in trial)
        else:
            findings = list(about_rules(rules))
            self._stacks.append(rules._stack)
            slots = {s for s, _, _ in trial if configured.value(s) != self._configured.value(s)}
            self._varied |= slots
            if not _play_alike(rules, self._rules):
                self._effective |= slots
        changes = {value.slot[1]: value.value for value in trial}
        promised = all(value.promised for value in trial)
        for finding in findings:
            if not finding.warning and trial[0].slot[0] in self._layers.named:
                fix = f"{finding.fix}; or refuse the value, with a bound such as `Field(ge=1)`"
                finding = replace(finding, fix=fix)
            yield _under(changes, finding, finding.warning or not promised)

    def _stored_settings(self) -> Iterator[Finding]:
        """Saved games and survey workers load the rules again from their settings."""
        stored = [Given(key, value) for key, value in self._rules.settings.items()]
        try:
            if _play_alike(self._load(stored)[1], self._rules):
                return
            problem = "it answers differently when loaded twice with the same settings"
        except (ConfigError, PluginError) as error:
            problem = f"it cannot be loaded again from its stored settings: {error.faults[0]}"
        fix = (
            "let hooks depend only on their arguments and the settings, "
            "and let each validator accept its own result unchanged"
        )
        yield in_class(self._layers.named[-1], problem.rstrip("."), fix)

    def _idle_settings(self) -> Iterator[Finding]:
        for layer in self._layers.named[-1:]:  # a lower one may be overridden on purpose
            for field in layer.model_fields:
                if (layer, field) in self._varied - self._effective:
                    problem = f"no value tried for the setting `{field}` changes the rules"
                    fix = f"use `self.{field}` in a hook, or remove the setting"
                    yield in_class(layer, problem, fix, attribute=field, warning=True)

    def _silent_hooks(self) -> Iterator[Finding]:
        top = self._layers.named[-1]
        for hook in HOOKS:
            for each in self._rules._stack.implementations(hook):
                if type(each.plugin) is top and not each.wrapper and not self._answers(hook, top):
                    problem = (
                        f"`{hook}` always returns None, which leaves the rule to the layer below"
                    )
                    fix = "`return` the answer"
                    yield in_function(top, each.function, problem, fix, warning=True)

    def _answers(self, hook: str, layer: type) -> bool:
        return any(
            type(each.plugin) is layer and not each.wrapper
            for stack in self._stacks
            for any_card_fills in (True, False)
            for question in stack.questions(hook, any_card_fills)
            for each, _ in stack.trace(hook, question)
        )


def _play_alike(one: Rules, other: Rules) -> bool:
    return one.fingerprint == other.fingerprint


def _candidates(schema: Schema, current: object) -> list[tuple[Any, bool]]:
    """Values to try, the ends of a range first and last, each with whether it is promised."""
    if "anyOf" in schema:
        return [each for option in schema["anyOf"] for each in _candidates(option, current)]
    if listed := choices(schema):
        if "x-allowed" in schema and Rank.KING in listed:  # a rank lists all of its spellings
            listed = [rank.name.lower() for rank in Rank]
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
            return _whole_numbers(*integer_bounds(schema), current)
    return []


def _whole_numbers(low: int | None, high: int | None, current: object) -> list[tuple[int, bool]]:
    middle = current if isinstance(current, int) else low or 1
    first = min(0, middle - 1) if low is None else low
    last = max(len(DECK), middle + 1) if high is None else high
    numbers = {first, first + 1, middle - 1, middle + 1, last - 1, last}
    if last - first < _MOST_VALUES:
        numbers = set(range(first, last + 1))
    return [
        (number, (low if number < middle else high) is not None)
        for number in sorted(numbers)
        if first <= number <= last
    ]


def _combinations(settings: Sequence[Sequence[_Value]]) -> list[tuple[_Value, ...]]:
    """Ways to change several settings at once: all if they are few, or else a seeded choice."""
    options: list[list[_Value | None]] = [[*values, None] for values in settings if values]
    if prod(map(len, options)) <= 1000:
        ways = list(product(*options))
    else:
        random = Random(0)
        ways = [tuple(map(random.choice, options)) for _ in range(1000)]
    several = [chosen for way in ways if len(chosen := tuple(filter(None, way))) > 1]
    return Random(0).sample(several, min(len(several), _MOST_COMBINATIONS))


def _under(changes: Mapping[str, object], finding: Finding, warning: bool) -> Finding:
    settings = ", ".join(f"{key} = {show(value)}" for key, value in changes.items())
    return replace(finding, problem=f"with {settings}, {finding.problem}", warning=warning)
