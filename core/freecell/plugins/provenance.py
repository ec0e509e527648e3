"""Which layers shape each rule, and which settings come to nothing."""

from collections.abc import Iterator

from freecell.engine.cards import DECK
from freecell.engine.tables import RuleTables
from freecell.english import listing
from freecell.errors import FreeCellError
from freecell.plugins.hookspecs import HOOKS
from freecell.plugins.layers import Layers
from freecell.plugins.settings.routing import Configured, Given, Slot, TableSettings, configure
from freecell.plugins.stack import Stack


def answered_by(stack: Stack, tables: RuleTables, hook: str) -> list[str]:
    """The layers whose answer to a hook counts somewhere, from the top down.

    A wrapper counts only if it changes an answer. The engine's own deal is called "table".
    """
    names = set()
    for question in stack.questions(hook, all(map(tables.can_fill_empty_column, DECK))):
        below: object = None
        for each, answer in stack.trace(hook, question):
            if answer != below:
                names.add(each.plugin_name)
            below = answer
    order = [layer.name for layer in reversed(stack.layers)]
    return [name for name in order if name in names] + sorted(names.difference(order))


def overridden_settings(layers: Layers, configured: Configured, stack: Stack) -> Iterator[str]:
    """A note for each chosen setting that changes its layer, but not the rules in force."""
    chosen = configured.chosen
    fixed = [s for s in chosen if s[0] is TableSettings or s[0].model_fields[s[1]].is_required()]
    if len(fixed) == len(chosen):
        return
    try:
        plain = configure(layers, [chosen[slot] for slot in fixed])
    except FreeCellError:  # the defaults alone give no rules to compare with
        return

    def matters(slot: Slot, others: list[Slot], height: int | None = None) -> bool:
        """Whether the lowest `height` layers answer differently with the setting than without."""
        trials = [[*fixed, *others], [*fixed, *others, slot]]
        hooks = [hook for hook in HOOKS if slot[0] in _answering(stack, hook)]
        one, other = (_answers(layers, [chosen[s] for s in t], hooks, height) for t in trials)
        return one != other

    order: list[type] = list(layers.bases)
    changed = [slot for slot in chosen if configured.value(slot) != plain.value(slot)]
    for slot in changed:
        height = order.index(slot[0]) + 1
        teams = (_answering(stack, hook) for hook in HOOKS)
        rivals = {each for team in teams if slot[0] in team for each in team} - {slot[0]}
        causes = [layer.name for layer in stack.layers[height:] if type(layer) in rivals]
        causes += [chosen[each].key for each in changed if each[0] in rivals - {*order[height:]}]
        others = [each for each in changed if each != slot]
        if causes and not matters(slot, others) and matters(slot, [], height):
            reason = f"has no effect, since {listing(causes)} overrides that rule"
            yield str(chosen[slot].fault(reason))


def _answering(stack: Stack, hook: str) -> set[type]:
    return {type(each.plugin) for each in stack.implementations(hook)}


def _answers(layers: Layers, given: list[Given], hooks: list[str], height: int | None) -> object:
    try:
        configured = configure(layers, given)
        stack = Stack(configured.table, configured.layers[:height])
        fills = all(
            stack.ask("can_fill_empty_column", stack.questions("can_fill_empty_column", False))
        )
        return [stack.ask(hook, stack.questions(hook, fills)) for hook in hooks]
    except FreeCellError as error:
        return str(error)
