"""A layer's setting against a higher layer's hook, where both state the same rule.

`supermoves = false` is such a setting: it is marked `YieldsTo("sequence_limit")`. Where a layer
has set it, the layers above that one decide what becomes of it:

- They answer no question to that hook. The value holds.
- They answer every question. The value is dropped, and the setting has its own default.
- They answer some. The value is dropped, but kept as a `Fallback` for the other questions.

The player's own value stands above every layer, and always holds.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from freecell.errors import FreeCellError
from freecell.plugins.configured import Configured, Fallback, RoutedValue, winners_of
from freecell.plugins.dealing import deal
from freecell.plugins.hooks import Hooks
from freecell.plugins.tabulation import tabulate


def yield_to_higher_layers(
    configured: Configured, rebuild: Callable[[Sequence[RoutedValue]], Configured]
) -> Configured:
    """The same layers, without the values that a higher layer's hook overrules. Most have none.

    `rebuild` makes the layers again from other values.
    """
    overruled = []
    overruled_in_part = []
    for winner in winners_of(configured.routed_values).values():
        answered = _answered_above(winner, configured)
        if any(answered):
            overruled.append(winner.slot)
            if not all(answered):
                overruled_in_part.append(winner)
    if not overruled:
        return configured

    kept = [each for each in configured.routed_values if each.slot not in overruled]
    fallbacks = [Fallback(winner, rebuild([*kept, winner])) for winner in overruled_in_part]
    return replace(
        rebuild(kept), routed_values=configured.routed_values, fallbacks=tuple(fallbacks)
    )


def _answered_above(routed: RoutedValue, configured: Configured) -> list[bool]:
    """For each question to the hook that a value yields to, whether a higher layer answers it."""
    hook, level = routed.yields_to, routed.level
    if hook is None or level is None or level == len(configured.variants):
        return []
    higher_layers = [type(variant) for variant in configured.variants[level:]]
    try:
        hooks = Hooks(configured)
        implementers = [type(each.plugin) for each in hooks.implementations[hook].plain]
        if not any(layer in implementers for layer in higher_layers):
            return []
        questions = hooks.questions(hook, tabulate(hooks), deal(hooks, 1))
        return [hooks.is_answered_above(level, hook, question) for question in questions]
    except FreeCellError:  # loading meets the same fault, and reports it
        return []
