"""Warnings: what plays soundly, but probably not as its author meant."""

import inspect
import re
from collections.abc import Iterator

from freecell.engine.cards import DECK
from freecell.engine.tables import Space
from freecell.english import plural
from freecell.errors import Finding
from freecell.plugins.diagnostics.findings import in_class, in_function
from freecell.plugins.diagnostics.methods import members
from freecell.plugins.hookspecs import HOOKS
from freecell.plugins.layers import Layers
from freecell.plugins.settings.routing import TableSettings, layer_name, routes
from freecell.plugins.stack import limit_question
from freecell.plugins.variant import Variant
from freecell.rules import Rules


def about_class(variant: type[Variant], layers: Layers, rules: Rules) -> Iterator[Finding]:
    def warning(problem: str, fix: str, attribute: str = "") -> Finding:
        return in_class(variant, problem, fix, attribute=attribute, warning=True)

    if not re.fullmatch(r"\w[\w-]*", variant.name):
        problem = "its name is hard to use in `a+b` and `layer.key`"
        yield warning(problem, "use letters, digits and hyphens, and `title` for the rest", "name")
    below = routes(layers.bases[variant])
    for field in (*variant.model_fields, *sorted(variant.__class_vars__)):
        if field in below and "." not in field:
            hidden = f"{layer_name(below[field][0])}.{field}"
            kind = "setting" if field in variant.model_fields else "class variable"
            problem = f"the {kind} `{field}` hides {hidden}, and does not change it"
            fix = f'to change that default, write `defaults = {{"{field}": ...}}` instead'
            yield warning(problem, fix, field)
    defaults = variant.defaults or {}
    own = {field: defaults.get(field) for field in TableSettings.model_fields}
    cards, cells = own["cards_in_cells"], own["cells"]
    if isinstance(cards, int) and cards > (cells if isinstance(cells, int) else rules.cells):
        problem = "`defaults` deals more cards to the cells than there are cells, so it is capped"
        yield warning(problem, "lower cards_in_cells, or raise cells", "defaults")
    for hook in _defined_twice(variant):
        problem = f"`{hook}` is defined twice, and the second replaces the first"
        fix = f'merge them, or rename one and mark it `@hookimpl(specname="{hook}")`'
        yield warning(problem, fix, hook)
    hooks = (each for hook in HOOKS for each in rules._stack.implementations(hook))
    answers = any(type(each.plugin) is variant for each in hooks)
    if not (answers or defaults) and len(layers.bases[variant]) == 1:
        methods = [name for name, member in members(variant).items() if _is_method(name, member)]
        problem = f"it has no hook and no `defaults`, so it plays just as {variant.extends} does"
        fix = f"mark a method with @hookimpl, and name it after a hook: {', '.join(HOOKS)}"
        yield warning(problem, fix, methods[0] if methods else "")


def _defined_twice(variant: type) -> list[str]:
    try:
        names = re.findall(r"(?m)^\s+def (\w+)\(", inspect.getsource(variant))
    except (OSError, TypeError, SyntaxError):
        return []
    return [hook for hook in HOOKS if names.count(hook) > 1]


def _is_method(name: str, member: object) -> bool:
    return callable(member) and not name.startswith(("_", "model_"))


def about_rules(rules: Rules) -> Iterator[Finding]:
    yield from _falling_limit(rules)
    if not rules._stack.deals_in_rows and rules.deal(1) == rules.deal(2) == rules.deal(3):
        hook = rules._stack.topmost("deal")
        problem = "`deal` lays out the same position whatever the deal number"
        fix = "take the cards from `deck`, in its order"
        yield in_function(type(hook.plugin), hook.function, problem, fix, warning=True)


def _falling_limit(rules: Rules) -> Iterator[Finding]:
    if not rules.falling_limit:
        return
    tight, roomy = rules.falling_limit
    stack, fills = rules._stack, all(map(rules.can_fill_empty_column, DECK))
    traces = (stack.trace("sequence_limit", limit_question(at, fills)) for at in (tight, roomy))
    hooks = stack.implementations("sequence_limit")
    culprits = (
        max(one, other, key=hooks.index)  # of two plain hooks, the higher chose which answers
        for (one, before), (other, after) in zip(*traces, strict=False)
        if isinstance(before, int) and isinstance(after, int) and after < before
    )
    hook = next(culprits, None) or stack.topmost("sequence_limit")
    problem = (
        f"`sequence_limit` falls as empty columns rise: {_limit_at(rules, tight)}, but "
        f"{_limit_at(rules, roomy)}. Sending a card home can then lose a game, so safe auto-play "
        "is off and the solver cannot prune"
    )
    fix = "unless that is the game, never let another empty column lower the limit"
    yield in_function(type(hook.plugin), hook.function, problem, fix, warning=True)


def _limit_at(rules: Rules, space: Space) -> str:
    return (
        f"{rules.sequence_limit(*space)} with {plural(space.free_cells, 'free cell')} and "
        f"{plural(space.empty_columns, 'empty column')}"
        f"{' (moving to one)' if space.to_empty_column else ''}"
    )
