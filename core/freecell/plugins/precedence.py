"""Settling a layer's default against a higher layer's hook, where both state the same rule."""

from freecell.config.keys import Slot
from freecell.errors import FreeCellError
from freecell.plugins.configured import Configured
from freecell.plugins.dealing import deal
from freecell.plugins.hooks import Hooks
from freecell.plugins.tabulation import tabulate
from freecell.plugins.variant import YieldsTo


def outranked_settings(configured: Configured) -> set[Slot]:
    """The `YieldsTo` settings that a layer has set, where a higher layer answers their hook.

    The player's own settings stand above every layer, and so are never among them.
    """
    outranked = set()
    winners = {assignment.slot: assignment for assignment in configured.assignments}
    for slot, assignment in winners.items():
        if assignment.height is None:
            continue
        for mark in slot.model.model_fields[slot.field].metadata:
            if isinstance(mark, YieldsTo) and _is_answered_above(
                assignment.height, mark.hook, configured
            ):
                outranked.add(slot)
    return outranked


def _is_answered_above(height: int, hook: str, configured: Configured) -> bool:
    """Whether the plain hook of a layer above the lowest `height` gives an answer anywhere."""
    higher_layers = {type(variant) for variant in configured.variants[height:]}
    if not higher_layers:
        return False
    try:
        hooks = Hooks(configured)
        plain = hooks.implementations[hook].plain
        higher = [each for each in plain if type(each.plugin) in higher_layers]
        questions = hooks.questions(hook, tabulate(hooks), deal(hooks, 1)) if higher else ()
        for question in questions:
            if any(step.implementation in higher for step in hooks.trace(hook, question)):
                return True
    except FreeCellError:  # loading meets the same fault, and reports it
        pass
    return False
