"""Warnings about what plays soundly, but probably not as its author meant."""

import inspect
import re
import sys
from collections.abc import Iterator

from pluggy import HookImpl

from freecell.engine.cards import DECK
from freecell.engine.tables import RuleTables, Space
from freecell.errors import Finding
from freecell.plugins.diagnostics.blame import in_hook
from freecell.plugins.diagnostics.findings import in_class
from freecell.plugins.diagnostics.methods import is_marked, members
from freecell.plugins.diagnostics.misspellings import meant_hook
from freecell.plugins.discovery import variants_in
from freecell.plugins.hooks import Hooks
from freecell.plugins.hookspecs import HOOKS, limit_question
from freecell.plugins.layers import Layers
from freecell.plugins.variant import Variant
from freecell.rules import Rules
from freecell.wording import listing, plural


def in_variant(variant: type[Variant], hooks: Hooks) -> Iterator[Finding]:
    """The warnings about one class."""
    layers = hooks.configured.layers
    yield from _awkward_name(variant)
    yield from _hidden_settings(variant, layers)
    yield from _too_many_cards_in_cells(variant, hooks.table.cells)
    yield from _hooks_defined_twice(variant)
    yield from _changes_nothing(variant, layers)


def _awkward_name(variant: type[Variant]) -> Iterator[Finding]:
    if variant.name and not re.fullmatch(r"\w[\w-]*", variant.name):
        problem = "its name is hard to use in `a+b` and `layer.key`"
        fix = "use letters, digits and hyphens, and `title` for the rest"
        yield in_class(variant, problem, fix, attribute="name", warning=True)


def _hidden_settings(variant: type[Variant], layers: Layers) -> Iterator[Finding]:
    below = layers.keys_below(variant)
    for name in (*variant.model_fields, *sorted(variant.__class_vars__)):
        if name in below.slots:
            owner = below.layers[below.slots[name].model]
            kind = "setting" if name in variant.model_fields else "class variable"
            problem = f"the {kind} `{name}` hides {owner}.{name}, and does not change it"
            fix = f'to change that default, write `defaults = {{"{name}": ...}}` instead'
            yield in_class(variant, problem, fix, attribute=name, warning=True)


def _too_many_cards_in_cells(variant: type[Variant], cells_in_force: int) -> Iterator[Finding]:
    defaults = variant.defaults or {}
    cards, cells = defaults.get("cards_in_cells"), defaults.get("cells")
    if not isinstance(cells, int):
        cells = cells_in_force
    if isinstance(cards, int) and cards > cells:
        problem = "`defaults` deals more cards to the cells than there are cells, so it is capped"
        fix = "lower cards_in_cells, or raise cells"
        yield in_class(variant, problem, fix, attribute="defaults", warning=True)


def _hooks_defined_twice(variant: type[Variant]) -> Iterator[Finding]:
    try:
        methods = re.findall(r"(?m)^\s+def (\w+)\(", inspect.getsource(variant))
    except (OSError, TypeError, SyntaxError):  # made at a prompt or by a call, or since changed
        return
    for hook in HOOKS:
        if methods.count(hook) > 1:
            problem = f"`{hook}` is defined twice, and the second replaces the first"
            fix = f'merge them, or rename one and mark it `@hookimpl(specname="{hook}")`'
            yield in_class(variant, problem, fix, attribute=hook, warning=True)


def _changes_nothing(variant: type[Variant], layers: Layers) -> Iterator[Finding]:
    bases = layers.bases[variant]
    if variant not in layers.named or len(bases) != 1 or _states_a_rule(variant):
        return
    base = layers.names[bases[0]]
    problem = f"it has no hook and no `defaults`, so it plays just as {base} does"
    for name, member in members(variant).items():
        if inspect.isroutine(member) and not name.startswith(("_", "model_")):
            meant = meant_hook(name, member)
            if meant:
                fix = f"mark a method with @hookimpl, and name it {meant}"
                yield in_class(variant, problem, fix, attribute=name, warning=True)
                return
            problem += f"; `{name}` is no hook, and the engine never calls it"
    fix = f"state a rule that a hook can answer; the hooks are {listing(HOOKS, 'and')}"
    yield in_class(variant, problem, fix, warning=True)


def _states_a_rule(variant: type[Variant]) -> bool:
    return bool(variant.defaults) or any(is_marked(each) for each in members(variant).values())


def unused_classes_beside(variant: type[Variant]) -> Iterator[Finding]:
    """A warning for each class in a variant's module that states rules which no game can use."""
    module = sys.modules.get(variant.__module__)
    if module is None:
        return
    for other in variants_in(module):
        if not other.name and _states_a_rule(other) and not is_built_on(other):
            problem = f"{other.__name__} has no name and no variant extends it, so it is never used"
            example = f'name = "{other.__name__.lower()}"'
            fix = f"give it one, as in `{example}`, or put it in an `extends`"
            yield in_class(other, problem, fix, warning=True)


def is_built_on(layer: type[Variant]) -> bool:
    """Whether any class that has been imported subclasses this one, or extends it."""
    waiting = Variant.__subclasses__()
    while waiting:
        other = waiting.pop()
        waiting += other.__subclasses__()
        extended = other.extends if isinstance(other.extends, tuple) else [other.extends]
        if layer in other.__bases__ or any(each is layer for each in extended):
            return True
    return False


def in_rules(hooks: Hooks, rules: Rules) -> Iterator[Finding]:
    """The warnings about what the hooks answer."""
    yield from _falling_limit(hooks, rules.at(rules.deal(1)))
    if rules.has_hook("deal") and rules.deal(1) == rules.deal(2) == rules.deal(3):
        problem = "`deal` lays out the same position whatever the deal number"
        fix = "take the cards from `deck`, in its order"
        yield in_hook(hooks.implementations["deal"].all[-1], problem, fix, warning=True)


def _falling_limit(hooks: Hooks, tables: RuleTables) -> Iterator[Finding]:
    if not tables.falling_limit:
        return
    tight, roomy = tables.falling_limit
    problem = (
        f"`sequence_limit` falls as empty columns rise: {_limit_at(tables, tight)}, but "
        f"{_limit_at(tables, roomy)}. Sending a card home can then lose a game, so safe auto-play "
        "is off and the solver cannot prune"
    )
    fix = "unless that is the game, never let another empty column lower the limit"
    yield in_hook(_lowers_the_limit(hooks, tables, tight, roomy), problem, fix, warning=True)


def _lowers_the_limit(hooks: Hooks, tables: RuleTables, tight: Space, roomy: Space) -> HookImpl:
    """The first implementation whose answer falls between the two spaces, or else the topmost."""
    implementations = hooks.implementations["sequence_limit"]
    any_card_fills = all(tables.can_fill_empty_column(card) for card in DECK)
    when_tight = hooks.trace("sequence_limit", limit_question(tight, any_card_fills))
    when_roomy = hooks.trace("sequence_limit", limit_question(roomy, any_card_fills))
    for (one, before), (other, after) in zip(when_tight, when_roomy, strict=False):
        if isinstance(before, int) and isinstance(after, int) and after < before:
            return implementations.higher(one, other)  # the higher chose which of them answers
    return implementations.all[-1]


def _limit_at(tables: RuleTables, space: Space) -> str:
    cells = plural(space.free_cells, "free cell")
    columns = plural(space.empty_columns, "empty column")
    destination = " (moving to one)" if space.to_empty_column else ""
    return f"{tables.sequence_limit(*space)} with {cells} and {columns}{destination}"
