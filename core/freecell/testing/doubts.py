"""Warnings: what plays soundly, but probably not as its author meant."""

import inspect
import re
import sys
from collections.abc import Iterator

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
from freecell.plugins.variant import Variant
from freecell.rules import Rules
from freecell.wording import listing, plural


def about_class(variant: type[Variant], hooks: Hooks) -> Iterator[Finding]:
    def warning(problem: str, fix: str, attribute: str = "") -> Finding:
        return in_class(variant, problem, fix, attribute=attribute, warning=True)

    layers = hooks.configured.layers
    if variant.name and not re.fullmatch(r"\w[\w-]*", variant.name):
        problem = "its name is hard to use in `a+b` and `layer.key`"
        yield warning(problem, "use letters, digits and hyphens, and `title` for the rest", "name")
    below = layers.keys_below(variant)
    for field in (*variant.model_fields, *sorted(variant.__class_vars__)):
        if field in below.slots:
            hidden = f"{below.layers[below.slots[field][0]]}.{field}"
            kind = "setting" if field in variant.model_fields else "class variable"
            problem = f"the {kind} `{field}` hides {hidden}, and does not change it"
            fix = f'to change that default, write `defaults = {{"{field}": ...}}` instead'
            yield warning(problem, fix, field)
    defaults = variant.defaults or {}
    cards, cells = defaults.get("cards_in_cells"), defaults.get("cells")
    if isinstance(cards, int) and cards > (cells if isinstance(cells, int) else hooks.table.cells):
        problem = "`defaults` deals more cards to the cells than there are cells, so it is capped"
        yield warning(problem, "lower cards_in_cells, or raise cells", "defaults")
    for hook in _defined_twice(variant):
        problem = f"`{hook}` is defined twice, and the second replaces the first"
        fix = f'merge them, or rename one and mark it `@hookimpl(specname="{hook}")`'
        yield warning(problem, fix, hook)
    bases = layers.bases[variant]
    if variant in layers.named and len(bases) == 1 and not _says_something(variant):
        problem = (
            f"it has no hook and no `defaults`, so it plays just as {layers.names[bases[0]]} does"
        )
        name, meant = next(_public_methods(variant), ("", None))
        fix = f"mark a method with @hookimpl, and name it {meant or listing(HOOKS)}"
        yield warning(problem, fix, name)


def _says_something(variant: type[Variant]) -> bool:
    return bool(variant.defaults) or any(map(is_marked, members(variant).values()))


def _defined_twice(variant: type) -> list[str]:
    try:
        names = re.findall(r"(?m)^\s+def (\w+)\(", inspect.getsource(variant))
    except (OSError, TypeError, SyntaxError):
        return []
    return [hook for hook in HOOKS if names.count(hook) > 1]


def _public_methods(variant: type) -> Iterator[tuple[str, str | None]]:
    """Each with the hook that it may be meant for."""
    for name, member in members(variant).items():
        if inspect.isroutine(member) and not name.startswith(("_", "model_")):
            yield name, meant_hook(name, member)


def nameless_neighbours(variant: type[Variant]) -> Iterator[Finding]:
    """The classes in a variant's module that state rules, and that no game can come to use."""
    module = sys.modules.get(variant.__module__)
    for each in variants_in(module) if module else ():
        if not each.name and _says_something(each) and not is_built_on(each):
            problem = f"{each.__name__} has no name and no variant extends it, so it is never used"
            fix = (
                f'give it one, as in `name = "{each.__name__.lower()}"`, or put it in an `extends`'
            )
            yield in_class(each, problem, fix, warning=True)


def is_built_on(layer: type[Variant]) -> bool:
    """Whether any class that has been imported subclasses this one, or extends it."""
    classes = Variant.__subclasses__()
    for each in classes:
        classes += each.__subclasses__()
        parts = each.extends if isinstance(each.extends, tuple) else [each.extends]
        if layer in each.__bases__ or any(part is layer for part in parts):
            return True
    return False


def about_rules(hooks: Hooks, rules: Rules) -> Iterator[Finding]:
    yield from _falling_limit(hooks, rules.at(rules.deal(1)))
    if rules.has_hook("deal") and rules.deal(1) == rules.deal(2) == rules.deal(3):
        problem = "`deal` lays out the same position whatever the deal number"
        fix = "take the cards from `deck`, in its order"
        yield in_hook(hooks.implementations["deal"].all[-1], problem, fix, warning=True)


def _falling_limit(hooks: Hooks, tables: RuleTables) -> Iterator[Finding]:
    if not tables.falling_limit:
        return
    tight, roomy = tables.falling_limit
    limits = hooks.implementations["sequence_limit"]
    fills = all(map(tables.can_fill_empty_column, DECK))
    traces = (hooks.trace("sequence_limit", limit_question(at, fills)) for at in (tight, roomy))
    culprits = (
        limits.higher(one, other)  # of two plain hooks, the higher chose which answers
        for (one, before), (other, after) in zip(*traces, strict=False)
        if isinstance(before, int) and isinstance(after, int) and after < before
    )
    problem = (
        f"`sequence_limit` falls as empty columns rise: {_limit_at(tables, tight)}, but "
        f"{_limit_at(tables, roomy)}. Sending a card home can then lose a game, so safe auto-play "
        "is off and the solver cannot prune"
    )
    fix = "unless that is the game, never let another empty column lower the limit"
    yield in_hook(next(culprits, limits.all[-1]), problem, fix, warning=True)


def _limit_at(tables: RuleTables, space: Space) -> str:
    return (
        f"{tables.sequence_limit(*space)} with {plural(space.free_cells, 'free cell')} and "
        f"{plural(space.empty_columns, 'empty column')}"
        f"{' (moving to one)' if space.to_empty_column else ''}"
    )
