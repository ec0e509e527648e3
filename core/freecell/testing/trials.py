"""Asking the hooks what one load does not: every question, other deals and other tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from freecell.config.allowed import show
from freecell.config.table import TableSettings, every_size
from freecell.engine.deals import LAST_DEAL
from freecell.engine.position import MAX_CELLS, MAX_COLUMNS
from freecell.errors import Finding, PluginError
from freecell.plugins.dealing import deal
from freecell.plugins.diagnostics.findings import TableRefused
from freecell.plugins.hooks import Hooks
from freecell.plugins.hookspecs import HOOKS
from freecell.plugins.tabulation import tabulate
from freecell.rules import Rules

DEALS = (*range(2, 1001), 32_000, 1_000_000, 2**31, 2**32, LAST_DEAL)
#: A hook with few questions is asked them again and again, to catch a rare change of answer.
_FEWEST_QUESTIONS = 1000
_MOST_QUESTIONS = 10_000

#: Is told the stage that a check is at.
Tick = Callable[[str], object]


def faults_of(error: PluginError | TableRefused) -> Sequence[Finding]:
    return [error.finding] if isinstance(error, TableRefused) else error.findings


def ask_everything(hooks: Hooks, rules: Rules, tick: Tick) -> None:
    """Ask what loading leaves for later: each base, and each place on the foundations.

    Raises `PluginError`.
    """
    opening_for_each_start = {each.foundations: each for each in rules.sample_deals[:100]}
    for opening in opening_for_each_start.values():
        tick("asking every question")
        rules.at(opening).homes.futures(opening.foundations)
    for hook in HOOKS:
        # Loading has asked `can_build` its thousands of questions, and `other_deals` tries `deal`.
        if hook in ("can_build", "deal") or not rules.has_hook(hook):
            continue
        questions = list(islice(hooks.questions(hook, rules, rules.deal(1)), _MOST_QUESTIONS))
        if questions:
            rounds = max(1, _FEWEST_QUESTIONS // len(questions))
            hooks.ask_twice(hook, questions * rounds)


def other_deals(hooks: Hooks, tick: Tick) -> Sequence[Finding]:
    """The first fault in a later deal, unless deal 1 has one, which loading reports."""
    if not hooks.has("deal"):
        return []
    for number in (1, *DEALS):
        tick("trying other deals")
        try:
            deal(hooks, number, twice=number <= 100)
        except (PluginError, TableRefused) as error:
            return [] if number == 1 else faults_of(error)
    return []


def other_tables(hooks: Hooks, tick: Tick) -> list[Finding]:
    """Warn of a table that breaks a hook. Loading refuses such a table, so play stays right."""
    first_at_each_line: dict[object, Finding] = {}
    for table, finding in _faults_on_other_tables(hooks, tick):
        changes = {key: size for key, size in table if size != getattr(hooks.table, key)}
        warning = with_settings_named(changes, finding, warning=True)
        first_at_each_line.setdefault((finding.file, finding.line), warning)
    return list(first_at_each_line.values())


def _faults_on_other_tables(hooks: Hooks, tick: Tick) -> Iterator[tuple[TableSettings, Finding]]:
    # The largest table has every question that a smaller one has.
    largest = hooks.table.model_copy(update={"columns": MAX_COLUMNS, "cells": MAX_CELLS})
    try:
        tabulate(hooks.at_table(largest))
    except PluginError as error:
        for finding in error.findings:
            yield largest, finding
    if not hooks.has("deal"):
        return
    for table in every_size(hooks.table):
        tick("trying other tables")
        try:
            deal(hooks.at_table(table), 1)
        except TableRefused:
            continue
        except PluginError as error:
            crashed = error.__cause__ is not None  # that finding already says how to refuse
            advice = "" if crashed else ", or raise ValueError to refuse"
            for finding in error.findings:
                yield table, replace(finding, fix=finding.fix + advice)


def with_settings_named(changes: Mapping[str, object], finding: Finding, warning: bool) -> Finding:
    """The finding, as one that shows only with these settings."""
    settings = ", ".join(f"{key} = {show(value)}" for key, value in changes.items())
    return replace(finding, problem=f"with {settings}, {finding.problem}", warning=warning)
