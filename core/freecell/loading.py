"""Loading: from a variant's name and some settings to `Rules`."""

import warnings
from collections.abc import Sequence
from dataclasses import fields
from functools import partial
from itertools import islice

from freecell.config.files import Config
from freecell.engine.places import places
from freecell.engine.position import Position
from freecell.engine.tables import RuleTables
from freecell.errors import FreeCellError, FreeCellWarning
from freecell.plugins import dealing
from freecell.plugins.catalog import Catalog
from freecell.plugins.configured import Configured
from freecell.plugins.diagnostics.findings import TableRefused
from freecell.plugins.discovery import is_shipped
from freecell.plugins.hooks import Hooks
from freecell.plugins.layers import find_layers
from freecell.plugins.naming import naming_of
from freecell.plugins.problems import ConfigProblem, Problems
from freecell.plugins.settling import settle_settings, without_choices
from freecell.plugins.tabulation import tabulate
from freecell.rules import Rules

#: The places on the foundations that loading asks about: a pile's whole height, in most games.
_PLACES_AT_LOAD = 56


def load(
    catalog: Catalog, variant: str | None, configs: Sequence[Config], *, warn: bool = False
) -> Rules:
    """The rules of a name, a config's path or a stack, under the player's `configs`.

    Each step adds what it finds wrong to `problems`, and goes on if it can. The faults are raised
    together: a plugin's as a `PluginError`, or else the others as a `ConfigError`. With `warn`,
    whatever is only doubtful becomes a `FreeCellWarning`.
    """
    problems = Problems()
    layers = find_layers(catalog, variant, configs, problems)
    configured = settle_settings(layers, configs, problems, catalog.variant_with)
    hooks = Hooks(configured)
    tables = ask_hooks(hooks, problems)
    opening = check_first_deal(hooks, tables, problems)
    if problems.faults or tables is None or opening is None:
        raise problems.error()
    if warn:
        _warn(problems, hooks, tables, opening)
    return make_rules(catalog, hooks, tables, configs, variant)


def ask_hooks(hooks: Hooks, problems: Problems) -> RuleTables | None:
    """The rule hooks' answers; None if any is faulty."""
    with problems.catching():
        return tabulate(hooks)
    return None


def check_first_deal(
    hooks: Hooks, tables: RuleTables | None, problems: Problems
) -> Position | None:
    """Deal 1, with the start of its foundations tried; None if either is faulty."""
    with problems.catching():
        try:
            opening = dealing.first_deal(hooks)
            if tables is not None:
                opening = dealing.opening(hooks, tables, 1)
        except TableRefused as refusal:
            problems.add(_blame_for_refusal(refusal, hooks.configured))
            return None
        if tables is not None and hooks.has("can_go_home"):
            list(islice(places(tables.at(opening), opening.foundations), _PLACES_AT_LOAD))
        return opening
    return None


def check_briefly(configured: Configured, problems: Problems) -> None:
    """Find the faults that `load` would, without the questions to which our own hooks cannot fail.

    Listing a thousand of the player's games would otherwise take many seconds.
    """
    hooks = Hooks(configured)
    all_shipped = all(is_shipped(layer) for layer in configured.layers.bases)
    if all_shipped and not dealing.needs_tables(hooks):
        check_first_deal(hooks, None, problems)
    else:
        check_first_deal(hooks, ask_hooks(hooks, problems), problems)


def make_rules(
    catalog: Catalog,
    hooks: Hooks,
    tables: RuleTables,
    configs: Sequence[Config] = (),
    variant: str | None = None,
) -> Rules:
    """The tables together with all else that `Rules` know."""
    layers = hooks.configured.layers
    answers = {field.name: getattr(tables, field.name) for field in fields(RuleTables)}
    return Rules(
        **answers,
        plugins=catalog.needed_for(layers.bases),
        _naming=naming_of(layers, configs, variant),
        _hooks=hooks,
        _load_again=partial(load, catalog, layers.stack),
    )


def _blame_for_refusal(refusal: TableRefused, configured: Configured) -> ConfigProblem:
    """A refused table as the fault of the setting without which it works, or else of the plugin."""
    chosen = configured.chosen
    if not chosen or _cannot_be_dealt(without_choices(configured, chosen)):
        return ConfigProblem(str(refusal), finding=refusal.finding)
    for slot, given in chosen.items():
        if not _cannot_be_dealt(without_choices(configured, [slot])):
            return ConfigProblem(given.message(str(refusal)))
    first = next(iter(chosen.values()))
    return ConfigProblem(first.message(str(refusal)))


def _cannot_be_dealt(configured: Configured | None) -> bool:
    if configured is None:  # a plugin may have no table until it is given a setting
        return False
    try:
        dealing.first_deal(Hooks(configured))
    except FreeCellError:
        return True
    return False


def _warn(problems: Problems, hooks: Hooks, tables: RuleTables, opening: Position) -> None:
    if hooks.configured.chosen:
        from freecell.plugins.overrides import overridden_settings  # start-up time counts

        problems.add_warnings(*overridden_settings(hooks, tables, opening))
    for message in problems.warnings():
        warnings.warn(message, FreeCellWarning, stacklevel=4)  # at the caller of `Registry.load`
